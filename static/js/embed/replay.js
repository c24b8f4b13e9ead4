// Queues taps on a preview, and replays them once Python has drawn the widget. A preview may come from a stranger or an
// older version, so its `data-do` attributes are never trusted. A tap is queued by its control's accessible name, and
// is replayed on the live control with that name.

const DOUBLE_TAP_MS = 300;

function accessibleText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.getAttribute("aria-hidden")) return "";
  return node.getAttribute("aria-label") ?? [...node.childNodes].map(accessibleText).join("");
}

const nameOf = (control) => accessibleText(control.labels?.[0] ?? control).replace(/\s/g, "") || control.name;
const controlsNamed = (root, { tag, name }) => [...root.querySelectorAll(tag)].filter((each) => nameOf(each) === name);
// A button's name may end in small print, which a later version can word differently.
const headingOf = (control) => control.firstChild && accessibleText(control.firstChild).replace(/\s/g, "");

function onlyControlHeaded(root, { tag, heading }) {
  const found = [...root.querySelectorAll(tag)].filter((each) => heading && headingOf(each) === heading);
  return found.length === 1 ? found[0] : undefined;
}

/** Whether `event` is the second half of a double tap that began with `last`. Fast taps on − and + count. */
export function isSecondTap(last, event) {
  const button = event.type === "click" && event.detail && event.target.closest("button");
  return button && event.timeStamp - last?.at < DOUBLE_TAP_MS && nameOf(button) === last.name && !button.closest(".stepper");
}

/** Adds a click or an input event in `root` to `queue`. Returns whether it was on an enabled control. */
export function enqueue(queue, root, event) {
  const isTyping = event.type === "input";
  const control = event.target.closest(isTyping ? "input" : "button");
  if (!control) return false;
  event.preventDefault();
  if (control.getAttribute("aria-disabled")) return false;

  const tap = { tag: control.localName, name: nameOf(control), at: event.timeStamp };
  tap.index = controlsNamed(root, tap).indexOf(control);
  if (!control.hasAttribute("aria-label") && tap.index === 0) tap.heading = headingOf(control);
  if (isTyping) {
    if (queue.at(-1)?.field === control.name) queue.pop();
    Object.assign(tap, { field: control.name, text: control.value });
  } else control.classList.add("waiting");
  queue.push(tap);
  return true;
}

/** Replays a queued tap in `root`, if its control is still there. */
export function replay(root, tap) {
  const control = controlsNamed(root, tap)[tap.index] ?? onlyControlHeaded(root, tap);
  if (tap.tag === "button") return control?.click();
  const field = control ?? [...root.querySelectorAll("input")].find(({ name }) => name === tap.field);
  if (!field) return;
  field.value = tap.text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
