// What makes a new result an event. Nothing waits for it: the page is whole before any of it starts.
import { afterPaint } from "./after-paint.js";

const WATCHED = ".value, .pips, .flag, button .bar, [data-watched]";
const MOST_TUMBLING = 16;
const STRIP_MS = 2400;
const SETTLE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const shown = new WeakMap();
const resultsIn = (root) => [...root.querySelectorAll(".result")];
const wordsOf = (results) => results.map((each) => each.id || each.textContent).join();
const flagOf = (flag) => `${flag.closest("[data-who]")?.dataset.who} ${flag.textContent}`;

function tumble(result) {
  [...result.querySelectorAll(".die")].slice(0, MOST_TUMBLING).forEach((die, index) => {
    const turn = index % 2 ? 1 : -1;
    const transform = [
      `translate(-14px, -16px) rotate(${turn * 300}deg) scale(0.6)`,
      `translate(-3px, 2px) rotate(${turn * 50}deg) scale(1.1)`,
      `translate(1px, -3px) rotate(${turn * -12}deg)`,
      "none",
    ];
    die.animate({ transform }, { duration: 380 + 45 * (index % 5), easing: SETTLE });
  });
}

function showStrip(root, { dataset }) {
  document.querySelector(".alert-strip")?.remove();
  const band = Object.assign(document.createElement("div"), { className: "alert-strip" });
  band.setAttribute("aria-hidden", "true");
  Object.assign(band.dataset, root.firstElementChild.dataset, dataset);
  band.style.setProperty("--letters", dataset.strip.length + 0.7 * (dataset.whose ?? "").length + 1);
  root.after(band);
  const away = "translateY(-100%)";
  const slide = band.animate({ transform: [away, "none", "none", away], offset: [0, 0.06, 0.9, 1] }, STRIP_MS);
  slide.onfinish = () => band.remove();
}

/** Call before patching `root`. Afterwards, call what it gives with the nodes that differed. */
export function watch(root) {
  const before = resultsIn(root);
  const said = wordsOf(before);
  const isNewPage = !root.firstElementChild;
  const { seen, marked } = shown.get(root) ?? { seen: new Set(), marked: [] };
  for (const { id } of before) seen.add(id);
  // Python's HTML has no marks, so a marked element would always seem to have changed.
  for (const each of marked) each.removeAttribute("data-changed");
  // One more flag moves the others along, and those have not changed.
  const flags = new Set([...root.querySelectorAll(".flag")].map(flagOf));
  const isKnown = (each) => each.matches(".flag") && flags.has(flagOf(each));

  return (changed) => {
    const results = resultsIn(root);
    const isNews = !isNewPage && wordsOf(results) !== said;
    const marks = (isNews ? changed : marked).filter((each) => each.isConnected && each.matches?.(WATCHED) && !each.closest("dialog") && !(isNews && isKnown(each)));
    for (const each of marks) each.setAttribute("data-changed", "");
    shown.set(root, { seen, marked: marks });
    // A widget has only its own box to speak in.
    const isApp = root.getRootNode() === document;
    if (isApp && (isNews || isNewPage)) document.querySelector(".alert-strip")?.remove();
    if (!isNews || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const each of marks.filter((mark) => !mark.matches("button"))) {
      each.animate({ transform: ["scale(1.35)", "none"] }, { duration: 350, easing: SETTLE });
    }
    for (const result of results.filter(({ id }) => id && !seen.has(id))) {
      tumble(result);
      // It starts off the screen, so the result's first frame need not wait for its large letters.
      if (isApp && result.dataset.strip) afterPaint(() => result.isConnected && showStrip(root, result));
    }
  };
}
