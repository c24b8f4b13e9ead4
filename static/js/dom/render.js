// Puts Python's HTML on the screen, and looks after focus. A widget fetches this only when Python starts.
import { afterPaint } from "./after-paint.js";
import { morph } from "./morph.js";
import { prepareMotion } from "./motion.js";
import { labelOf } from "./events.js";

const openers = new WeakMap();

/** Makes a screen reader say `text`, through the live `region` or through the open dialog's own. */
export function announce(root, region, text) {
  const dialog = root.querySelector("dialog");
  // A dialog with a notice or a status of its own has already been announced.
  if (dialog?.querySelector('.said:not(:empty), [role="status"]')) return;
  // A new element each time, so that the same words twice are said twice.
  const line = Object.assign(document.createElement("p"), { textContent: text });
  const heard = dialog?.querySelector(".heard") ?? region;
  afterPaint(() => heard.replaceChildren(line));
}

/**
 * Selects a short field's text, so that typing replaces it. In notes or a restored draft, the caret goes to the end.
 */
function focusFirst(dialog) {
  const field = dialog.querySelector("[autofocus]");
  (field ?? dialog.querySelector("h2")).focus();
  if (!field) return;
  if (field.matches("textarea, [data-restored] [type=text]")) field.setSelectionRange(field.value.length, field.value.length);
  else field.select();
}

/** Makes `root` show `html`, keeping focus and scroll. */
export function paint(root, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const scope = root.getRootNode();
  const focused = root.contains(scope.activeElement) ? scope.activeElement : null;
  const before = root.querySelector("dialog");
  const region = focused?.closest("[data-key]")?.dataset.key;
  const was = focused?.dataset.do && { action: focused.dataset.do, label: labelOf(focused) };
  if (before && !content.getElementById(before.id)) before.close();

  const animate = prepareMotion(root);
  animate(morph(root, content));

  const dialog = root.querySelector("dialog");
  root.querySelector("[aria-invalid]")?.focus();
  if (root.querySelector(".said.bad:not(:empty)")) root.querySelector(".conflict")?.scrollIntoView({ block: "nearest" });
  // Patching can turn the focused button into a different one, which a second key press must not trigger.
  const isAnother = was && was.action !== focused.dataset.do && was.label !== labelOf(focused);
  if (dialog && dialog !== before) {
    if (!before) openers.set(root, focused);
    if (!dialog.open) dialog.showModal();
    focusFirst(dialog);
  } else if (focused && (isAnother || !root.contains(scope.activeElement))) {
    // The focused control is gone, so the focus moves to the nearest thing that is left.
    const opener = before && !dialog ? openers.get(root) : null;
    const near = region && (dialog ?? root).querySelector(`[data-key="${CSS.escape(region)}"] button`);
    const fallback = (dialog ?? root).querySelector("h2[tabindex], .dock") ?? root.querySelector("h1, button");
    (opener?.isConnected ? opener : near || fallback)?.focus({ preventScroll: true });
  }
}

/** A widget's result sticks to the foot of the screen. This moves it off the button that was tapped. */
export function uncover(root, button) {
  const result = root.querySelector(".below");
  const lift = (pixels) => root.style.setProperty("--lift", `${pixels}px`);
  lift(0);
  if (!result || !root.contains(button) || button.closest(".below, dialog")) return;
  const [target, own] = [button, result].map((each) => each.getBoundingClientRect());
  if (own.top >= target.bottom || own.bottom <= target.top) return;
  const gap = 8;
  const roomAbove = target.top - Math.max(0, result.parentElement.getBoundingClientRect().top);
  lift(roomAbove >= own.height + gap ? own.bottom - target.top + gap : own.top - target.bottom - gap);
  addEventListener("scroll", () => lift(0), { once: true });
}
