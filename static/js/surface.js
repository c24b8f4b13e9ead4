// The thin layer between Python's HTML and the screen. It is JavaScript because taps must be
// heard, and the last view painted, before Python has started.
import { Idiomorph } from "idiomorph";

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "number") return control.value === "" ? null : control.valueAsNumber;
  if (control.type === "radio" || control.type === "select-one") return JSON.parse(control.value);
  // A length limit can cut an emoji in half, and a round trip through UTF-8 mends that.
  const text = new TextDecoder().decode(new TextEncoder().encode(control.value));
  if ("lines" in control.dataset) return text.split("\n").filter((line) => line.trim());
  return "optional" in control.dataset && !text.trim() ? null : text;
}

function isTouched(control) {
  if (control.type === "select-one") return !control.selectedOptions[0].defaultSelected;
  if ("checked" in control && /radio|checkbox/.test(control.type)) {
    return control.checked !== control.defaultChecked;
  }
  return control.value !== control.defaultValue;
}

function fieldsOf(form) {
  return [...form.elements]
    .filter((control) => control.name && (control.type !== "radio" || control.checked))
    .filter((control) => !("changes" in form.dataset) || isTouched(control))
    .map((control) => [control.name, valueOf(control)]);
}

function tapOn(element, action, fields = []) {
  const place = {};
  for (const key of ["who", "game"]) {
    const value = element.closest(`[data-${key}]`)?.dataset[key];
    if (value) place[key] = value;
  }
  return { action, fields, place };
}

const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

const DOUBLE_TAP = { ms: 300, px: 16 };
const HARMLESS = ["pick", "open", "close"];
let lastTap;

/** Whether this is the second half of a double tap, on a control that the first half put there. */
function isStray(event, button, action) {
  const before = lastTap;
  const label = labelOf(button);
  lastTap = event.detail ? { at: event.timeStamp, x: event.clientX, y: event.clientY, label, ui: action.ui } : null;
  // Faces are typed quickly, one after another, and each pad is meant to be tapped next.
  if (before?.ui === "answer" && action.ui === "answer") return false;
  if (!before || !lastTap || label === before.label || HARMLESS.includes(action.ui)) return false;
  const distance = Math.hypot(lastTap.x - before.x, lastTap.y - before.y);
  return lastTap.at - before.at < DOUBLE_TAP.ms && distance < DOUBLE_TAP.px;
}

/** Calls `send(tap, element)` for everything that the player does under `root`. */
export function listen(root, send) {
  const revise = (form) => form && "live" in form.dataset && send(tapOn(form, { ui: "revise" }, fieldsOf(form)), form);

  // Forms are sent from the click, as a sandboxed frame never fires `submit`.
  root.addEventListener("click", (event) => {
    const { target } = event;
    const button = target.closest("button");
    if (button?.dataset.step) {
      button.parentElement.querySelector("input").stepUp(button.dataset.step);
      revise(button.form);
    } else if (button?.dataset.do) {
      event.preventDefault();
      const form = button.type === "submit" && button.form;
      const action = JSON.parse(button.dataset.do);
      if (button.getAttribute("aria-disabled") || isStray(event, button, action)) return;
      if (form && !form.reportValidity()) return;
      send(tapOn(button, action, form ? fieldsOf(form) : []), button);
    } else if (target.matches("dialog") && !target.querySelector("form") && isOutside(event)) {
      send(tapOn(target, { ui: "close" }), target);
    }
  });
  root.addEventListener("input", (event) => {
    lastTap = null;
    if (!event.isComposing) revise(event.target.form);
  });
  root.addEventListener("compositionend", (event) => revise(event.target.form));
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && root.querySelector("dialog")) {
      event.preventDefault();
      send(tapOn(event.target, { ui: "close" }), event.target);
    }
  });
  // Android's Back gesture closes a modal dialog by itself.
  root.addEventListener("cancel", (event) => event.target.matches("dialog") && send(tapOn(event.target, { ui: "close" }), event.target), true);
}

function isOutside({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

const MORPH = {
  morphStyle: "innerHTML",
  callbacks: {
    // Skipping what is equal is fast, and leaves alone whatever has been typed there.
    // Notes being written are left alone too, even when another tab changes them.
    beforeNodeMorphed: (old, next) => !old.isEqualNode(next) && !(old.type === "textarea" && isTouched(old)),
    beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("dialog")),
  },
};

const openers = new WeakMap();

/** Has a screen reader say `text`, through the live `region` or the open dialog's own. */
export function announce(root, region, text) {
  const dialog = root.querySelector("dialog");
  // Such a dialog has already spoken for itself.
  if (dialog?.querySelector('.said:not(:empty), [role="status"]')) return;
  // A new element each time, so that the same words twice are said twice.
  const line = Object.assign(document.createElement("p"), { textContent: text });
  (dialog?.querySelector(".heard") ?? region).replaceChildren(line);
}

/** Makes `root` show `html`, keeping focus and scroll. */
export function paint(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const scope = root.getRootNode();
  const focused = root.contains(scope.activeElement) ? scope.activeElement : null;
  const before = root.querySelector("dialog");
  const region = focused?.closest("[data-key]")?.dataset.key;
  const was = focused?.dataset.do && { action: focused.dataset.do, label: labelOf(focused) };
  if (before && !template.content.getElementById(before.id)) before.close();

  Idiomorph.morph(root, template.content, MORPH);

  const dialog = root.querySelector("dialog");
  // Patching can turn the focused button into another, which a second press must not play.
  const isAnother = was && was.action !== focused.dataset.do && was.label !== labelOf(focused);
  if (dialog && dialog !== before) {
    if (!before) openers.set(root, focused);
    if (!dialog.open) dialog.showModal();
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus();
  } else if (focused && (isAnother || !root.contains(scope.activeElement))) {
    // What had the focus is gone: stay as near to it as possible.
    const opener = before && !dialog ? openers.get(root) : null;
    const near = region && (dialog ?? root).querySelector(`[data-key="${CSS.escape(region)}"] button`);
    const fallback = (dialog ?? root).querySelector("h2[tabindex], .dock") ?? root.querySelector("h1, button");
    (opener?.isConnected ? opener : near || fallback)?.focus({ preventScroll: true });
  }
}
