// Turns clicks, keys and typing into messages for Python. It is JavaScript because it must work before Python starts.
import { handlePadKey } from "./number-pad.js";

function rawOf(control) {
  if (control.type === "checkbox") return String(control.checked);
  // `maxlength` can cut an emoji in half. A round trip through UTF-8 replaces the lone surrogate that this leaves.
  return new TextDecoder().decode(new TextEncoder().encode(control.value));
}

/** Builds Python's message: the action, and the card, form and embedded widget that the element is in. */
function tapOn(element, action) {
  const place = {};
  for (const key of ["who", "form", "guest"]) {
    const value = element.closest(`[data-${key}]`)?.dataset[key];
    if (value !== undefined) place[key] = value;
  }
  return { action, place };
}

export const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

const DOUBLE_TAP = { ms: 300, px: 16 };
let lastTap;
// When an input method last handled a key.
let composedAt = -Infinity;

/** Returns null for a click that the keyboard made, which is never part of a double tap. */
function describeTap(event, label) {
  if (!event.detail) return null;
  return { at: event.timeStamp, x: event.clientX, y: event.clientY, label, dialog: event.target.closest("dialog") };
}

/** Whether `tap` is the unintended second half of a double tap. A control that `repeats`, such as +, always counts. */
function isAccidental(tap, before, { repeats, harmless }) {
  if (!tap || !before) return false;
  if (Math.hypot(tap.x - before.x, tap.y - before.y) >= DOUBLE_TAP.px) return false;
  const isSameDialog = tap.dialog === before.dialog;
  if (isSameDialog && tap.label === before.label) return !repeats && tap.at - before.at < DOUBLE_TAP.ms;
  // Something else has taken the control's place. Nobody saw it until it was drawn, however long that took.
  if (tap.at - Math.max(before.at, before.drawnAt ?? 0) >= DOUBLE_TAP.ms) return false;
  return !(isSameDialog && harmless);
}

/** Records a tap and returns true, unless it is accidental. */
function acceptTap(event, label, action) {
  const tap = describeTap(event, label);
  if (isAccidental(tap, lastTap, action)) return false;
  lastTap = tap;
  return true;
}

/** Shows why a button is disabled in a tooltip, which leaves the last result on the screen. */
function sayWhy(root, button) {
  root.querySelector(".why")?.remove();
  const why = Object.assign(document.createElement("p"), { className: "why", role: "alert", textContent: button.title });
  (button.closest("dialog") ?? root.firstElementChild).append(why);
  // The position is corrected after measuring, because a dialog or a widget may be the containing block.
  const [target, own] = [button, why].map((each) => each.getBoundingClientRect());
  const left = Math.max(8, Math.min(target.left + (target.width - own.width) / 2, innerWidth - own.width - 8));
  const top = target.top > own.height + 70 ? target.top - own.height - 6 : target.bottom + 6;
  why.style.translate = `${left - own.left}px ${top - own.top}px`;
  setTimeout(() => why.remove(), 3000);
}

/** Calls `send(tap, element)` for everything that the player does under `root`. */
export function listen(root, send) {
  const typed = (control) => {
    if (control.name && control.form) send(tapOn(control, { typed: control.name, raw: rawOf(control) }), control);
  };
  const close = (dialog) => dialog.querySelector("header button").click();

  // Forms are sent from the click, as a sandboxed frame never fires `submit`.
  root.addEventListener("click", (event) => {
    const { target } = event;
    const button = target.closest("button");
    if (button?.dataset.step) {
      const box = button.parentElement.querySelector("input");
      box.stepUp(button.dataset.step);
      typed(box);
    } else if (button?.dataset.jump) {
      const part = root.querySelector(`[data-key="${button.dataset.jump}"]`);
      part.scrollIntoView();
      part.querySelector(":scope > :not(header) button")?.focus({ preventScroll: true });
    } else if (button?.dataset.do) {
      event.preventDefault();
      const action = JSON.parse(button.dataset.do);
      if (button.getAttribute("aria-disabled")) sayWhy(root, button);
      else if (acceptTap(event, labelOf(button), action)) send(tapOn(button, action), button);
    } else if (target.matches("dialog") && isOutside(event) && !target.querySelector("[data-enter]")) {
      if (acceptTap(event, "", {})) close(target);
    } else if (target.closest("a, label") && !target.matches("input, select, textarea") && !acceptTap(event, "", { repeats: true })) {
      // The first half of a double tap closed a dialog, and the second hit a link or a label behind it.
      event.preventDefault();
    }
    // Python draws before `send` returns.
    if (lastTap) lastTap.drawnAt ??= performance.now();
  });
  root.addEventListener("input", (event) => {
    lastTap = null;
    typed(event.target);
  });
  root.addEventListener("scanned", ({ target, detail }) =>
    send(tapOn(target, { ...JSON.parse(target.dataset.scanned), args: { text: detail } }), target));
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const dialog = root.querySelector("dialog");
    // Enter and Escape belong to the input method here. Safari sends them just after the composition ends.
    if (event.isComposing || event.keyCode === 229) {
      composedAt = event.timeStamp;
    } else if (key === "Escape" && dialog) {
      event.preventDefault();
      close(dialog);
    } else if (handlePadKey(event, dialog)) {
      event.preventDefault();
    } else if (key === "Enter" && target.form && (target.matches("input, select") || event.ctrlKey || event.metaKey)) {
      if (target.type === "file") return;
      event.preventDefault();
      if (target.form.dataset.enter && !event.repeat) send(tapOn(target, JSON.parse(target.form.dataset.enter)), target);
    } else if (key === "Enter" && event.repeat && target.dataset.do && !JSON.parse(target.dataset.do).repeats) {
      event.preventDefault();
    }
  });
  // Android's Back gesture closes a modal dialog by itself.
  root.addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog")) return;
      if (event.timeStamp - composedAt < 100) event.preventDefault();
      else close(event.target);
    },
    true,
  );
}

function isOutside({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
