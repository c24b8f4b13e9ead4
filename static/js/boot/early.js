// Runs before Python starts. It shows the cached HTML of the last view, if storage has not changed since, and queues
// taps until Python can handle them. Afterwards it is Python's way to the DOM, as `window.wherewithal`.
import { database } from "../storage/database.js";
import { ownTab } from "../storage/own-tab.js";
import { announce, paint } from "../dom/render.js";
import { storage } from "../storage/local-storage.js";
import { listen } from "../dom/events.js";
import { scrollBook } from "../dom/book-scroll.js";
import { allowDragging } from "../dom/dragging.js";

const VIEW = "wherewithal:view";
const STATE = /^wherewithal:(record|setting|damaged):/;
const html = document.documentElement;
const root = document.querySelector("#app");
const frontPage = root.innerHTML;
// A sheet's address ends in a share code for the character, which does not identify the page.
const fragment = () => location.hash.slice(1).split(/&(?:amp;)?share=/)[0];
const queuedTaps = [];
let picks = null;
let python;

/** Returns a hash of everything stored that a view can depend on, or null if no record is stored. */
function fingerprint() {
  const keys = Object.keys(localStorage).filter((key) => STATE.test(key));
  if (!keys.some((key) => key.includes(":record:"))) return null;
  let hash = 0x811c9dc5;
  for (const key of keys.sort()) {
    const text = key + localStorage.getItem(key);
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return `${html.dataset.build}:${hash}`;
}

function cachedView() {
  try {
    const cached = JSON.parse(localStorage.getItem(VIEW));
    return cached.of === fingerprint() ? cached.pictures[fragment()] : null;
  } catch {
    return null; // Nothing is cached, or storage is denied.
  }
}

function showCachedView() {
  if (python) return;
  const view = cachedView();
  picks = view?.picks ?? null;
  root.innerHTML = view?.html ?? (fragment() ? "" : frontPage);
  scrollBook(root);
}

function send(tap, element) {
  if (python) return python(JSON.stringify(tap));
  if (html.dataset.state !== "loading") return;
  queuedTaps.push({ ...tap, fragment: fragment() });
  element.classList.add("waiting");
  html.toggleAttribute("data-tapped", true);
}

showCachedView();
addEventListener("hashchange", showCachedView);
addEventListener("storage", showCachedView);
listen(root, send);
root.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!python || !link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  send({ action: { go: link.hash.slice(1) }, place: {} });
});

window.wherewithal = {
  storage,
  database,
  ownTab,
  queued: () => JSON.stringify({ taps: queuedTaps, picks }),
  ready(onTap) {
    python = onTap;
    html.dataset.state = "ready";
  },
  paint(view, isNewPage) {
    if (isNewPage) root.replaceChildren();
    const kind = root.querySelector(".page")?.id;
    paint(root, view);
    allowDragging(root, send);
    const heading = root.querySelector("h1");
    const title = [...new Set([heading.textContent, "Wherewithal"])].join(" · ");
    if (document.title !== title) document.title = title;
    // A draft that is finished becomes a sheet at the same address.
    const isAnotherKind = kind && kind !== root.querySelector(".page")?.id;
    if ((isNewPage || isAnotherKind) && !root.querySelector("dialog")) {
      scrollTo(0, 0);
      heading.focus({ preventScroll: true });
    }
    scrollBook(root);
  },
  announce(text) {
    announce(root, document.querySelector("#announcer"), text);
  },
  /** `views` is JSON text, with a cached view for each fragment. */
  cacheViews(views) {
    try {
      const hash = fingerprint();
      if (hash) localStorage.setItem(VIEW, `{"of":"${hash}","pictures":${views}}`);
    } catch {
      // The cache only shortens the next start, so a full or denied storage is no error.
    }
  },
};
