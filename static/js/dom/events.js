// Hears what the player does. It is JavaScript because taps must be heard before Python has started.
import { handlePadKey } from "./number-pad.js";

function rawOf(control) {
  if (control.type === "checkbox") return String(control.checked);
  // A length limit can cut an emoji in half, and a round trip through UTF-8 mends that.
  return new TextDecoder().decode(new TextEncoder().encode(control.value));
}

/** What Python is sent: the action, and whose card, which form and which widget it came from. */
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

/** Whether this is the second half of a double tap. A control that `repeats`, such as +, counts every time. */
function isStray(event, label, { repeats, harmless }) {
  const before = lastTap;
  const dialog = event.target.closest("dialog");
  const now = event.detail ? { at: event.timeStamp, x: event.clientX, y: event.clientY, label, dialog } : null;
  const isSecond =
    before && now && now.at - before.at < DOUBLE_TAP.ms && Math.hypot(now.x - before.x, now.y - before.y) < DOUBLE_TAP.px;
  if (isSecond) {
    // The first tap opened or closed a dialog, so the player has not seen what the second one hit.
    if (dialog !== before.dialog) return true;
    if (label === before.label ? !repeats : !harmless) return true;
  }
  lastTap = now;
  return false;
}

/** A control that is off says why, beside itself, so that the last result stays where it is. */
function sayWhy(root, button) {
  root.querySelector(".why")?.remove();
  const why = Object.assign(document.createElement("p"), { className: "why", role: "alert", textContent: button.title });
  (button.closest("dialog") ?? root.firstElementChild).append(why);
  // Measured where it landed, since a dialog or a widget may be what it is fixed to.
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
      else if (!isStray(event, labelOf(button), action)) send(tapOn(button, action), button);
    } else if (target.matches("dialog") && isOutside(event) && !target.querySelector("[data-enter]")) {
      if (!isStray(event, "", {})) close(target);
    } else if (target.closest("a, label") && !target.matches("input, select, textarea") && isStray(event, "", { repeats: true })) {
      // What a closing dialog uncovered.
      event.preventDefault();
    }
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
    // An input method's own Enter and Escape. Safari sends them just after the composition ends.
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

let composedAt = -Infinity;

function isOutside({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
