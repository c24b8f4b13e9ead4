// Puts Python's HTML on the screen. A widget fetches this only once Python draws it.
import { afterPaint } from "./after-paint.js";
import { morph } from "./morph.js";
import { watch } from "./motion.js";
import { labelOf } from "./events.js";

const openers = new WeakMap();

/** Has a screen reader say `text`, through the live `region` or the open dialog's own. */
export function announce(root, region, text) {
  const dialog = root.querySelector("dialog");
  // Such a dialog has already spoken for itself.
  if (dialog?.querySelector('.said:not(:empty), [role="status"]')) return;
  // A new element each time, so that the same words twice are said twice.
  const line = Object.assign(document.createElement("p"), { textContent: text });
  const heard = dialog?.querySelector(".heard") ?? region;
  afterPaint(() => heard.replaceChildren(line));
}

/** Typing replaces an old name, and adds to notes or to a draft. */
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

  const done = watch(root);
  done(morph(root, content));

  const dialog = root.querySelector("dialog");
  root.querySelector("[aria-invalid]")?.focus();
  root.querySelector(".said.bad:not(:empty)") && root.querySelector(".conflict")?.scrollIntoView({ block: "nearest" });
  // Patching can turn the focused button into another, which a second press must not play.
  const isAnother = was && was.action !== focused.dataset.do && was.label !== labelOf(focused);
  if (dialog && dialog !== before) {
    if (!before) openers.set(root, focused);
    if (!dialog.open) dialog.showModal();
    focusFirst(dialog);
  } else if (focused && (isAnother || !root.contains(scope.activeElement))) {
    // What had the focus is gone: stay as near to it as possible.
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
