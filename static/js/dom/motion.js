// Animates a new result: its dice tumble, changed values are highlighted, and a turning point slides in as a strip. The
// page is fully drawn before any animation starts.
import { afterPaint } from "./after-paint.js";

const WATCHED = ".value, .pips, .flag, button .bar, [data-watched]";
const MOST_TUMBLING = 16;
const STRIP_MS = 2400;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const stateByRoot = new WeakMap();
const resultsIn = (root) => [...root.querySelectorAll(".result")];
const signatureOf = (results) => results.map((each) => each.id || each.textContent).join();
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
    die.animate({ transform }, { duration: 380 + 45 * (index % 5), easing: EASING });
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

/** Call this before patching `root`. Afterwards, call the returned function with the nodes that changed. */
export function prepareMotion(root) {
  const before = resultsIn(root);
  const oldSignature = signatureOf(before);
  const isNewPage = !root.firstElementChild;
  const { seen, marked } = stateByRoot.get(root) ?? { seen: new Set(), marked: [] };
  for (const { id } of before) seen.add(id);
  // Python's HTML never has `data-changed`, so an element that kept it would always seem to have changed.
  for (const each of marked) each.removeAttribute("data-changed");
  // Adding a flag shifts the others, which the patch reports as changed although their text is not new.
  const flags = new Set([...root.querySelectorAll(".flag")].map(flagOf));
  const isKnown = (each) => each.matches(".flag") && flags.has(flagOf(each));

  return (changed) => {
    const results = resultsIn(root);
    const hasNewResult = !isNewPage && signatureOf(results) !== oldSignature;
    // Until there is a new result, the previous highlights stay.
    const candidates = hasNewResult ? changed : marked;
    let marks = candidates.filter((each) => each.isConnected && each.matches?.(WATCHED) && !each.closest("dialog"));
    if (hasNewResult) marks = marks.filter((each) => !isKnown(each));
    for (const each of marks) each.setAttribute("data-changed", "");
    stateByRoot.set(root, { seen, marked: marks });
    // A widget must not draw outside its own box, so only the app shows the strip.
    const isApp = root.getRootNode() === document;
    if (isApp && (hasNewResult || isNewPage)) document.querySelector(".alert-strip")?.remove();
    if (!hasNewResult || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const each of marks.filter((mark) => !mark.matches("button"))) {
      each.animate({ transform: ["scale(1.35)", "none"] }, { duration: 350, easing: EASING });
    }
    for (const result of results.filter(({ id }) => id && !seen.has(id))) {
      tumble(result);
      // The strip starts off the screen, so it can be laid out after the result's first frame.
      if (isApp && result.dataset.strip) afterPaint(() => result.isConnected && showStrip(root, result));
    }
  };
}
