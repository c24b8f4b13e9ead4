// Remembers how far down each page of a book was read. Python remembers which page is open.
// Other tabs ignore changes to keys that start as the cached view's does.
const KEY = "wherewithal:view-scroll";
const PAGES_KEPT = 30;
// On a phone the whole window scrolls, under a bar of this height.
const TOP_BAR = 60;
const SAVE_AFTER_MS = 200;

// `turn` is the id of the last turn that was seen. `pages` holds [section, fraction of it], which suits any width.
let memory;
let shown = null;
let shownPlace = "";
let saving;

function load() {
  try {
    const { turn, pages } = JSON.parse(localStorage.getItem(KEY));
    return { turn, pages: new Map(pages) };
  } catch {
    return { turn: "", pages: new Map() }; // Nothing is stored, or storage is denied.
  }
}

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify({ turn: memory.turn, pages: [...memory.pages].slice(-PAGES_KEPT) }));
  } catch {
    // A full or denied storage only costs the reader some scrolling.
  }
}

const scrollsItself = (page) => getComputedStyle(page).overflowY === "auto";
const topEdge = (page) => (scrollsItself(page) ? page.getBoundingClientRect().top : TOP_BAR);
const sectionsOf = (page) => [...page.querySelectorAll(":scope > section")].map((each) => each.getBoundingClientRect());

function remember(page) {
  const [edge, sections] = [topEdge(page), sectionsOf(page)];
  const index = sections.findLastIndex((each) => each.top <= edge);
  memory.pages.delete(page.dataset.place);
  if (index >= 0) memory.pages.set(page.dataset.place, [index, (edge - sections[index].top) / sections[index].height]);
  clearTimeout(saving);
  saving = setTimeout(save, SAVE_AFTER_MS);
}

function restore(page) {
  const [index, fraction] = memory.pages.get(page.dataset.place) ?? [];
  const section = sectionsOf(page)[index];
  if (section) {
    (scrollsItself(page) ? page : window).scrollBy(0, section.top + fraction * section.height - topEdge(page));
  } else {
    page.scrollTop = 0;
    if (page.getBoundingClientRect().top < TOP_BAR) scrollTo(0, 0);
  }
}

/** Call it after each drawing. A page that was turned to starts at its top, and any other where it was left. */
export function scrollBook(root) {
  const [before, placeBefore] = [shown, shownPlace];
  const page = (shown = root.querySelector("[data-place]"));
  shownPlace = page?.dataset.place;
  if (!page) return;
  memory ??= load();
  const { turn } = page.closest(".book").dataset;
  const isTurned = Boolean(turn) && turn !== memory.turn;
  if (isTurned) {
    memory.turn = turn;
    memory.pages.delete(shownPlace);
    save();
  }
  // Renaming a page's first heading gives it another place, while the editor is open.
  const hasMoved = before === page && (isTurned || shownPlace !== placeBefore) && !root.querySelector("dialog");
  if (before !== page || hasMoved) restore(page);
  // The bar's arrows keep the focus, to be pressed again.
  if (hasMoved && !document.activeElement.matches(".book-bar > .step")) page.focus({ preventScroll: true });
}

addEventListener(
  "scroll",
  ({ target }) => {
    if (shown?.isConnected && target === (scrollsItself(shown) ? shown : document)) remember(shown);
  },
  { capture: true, passive: true },
);
addEventListener("pagehide", () => saving && save());
