// Taps on a preview. It may be a stranger's, or an older version's, so what its controls carry is
// never used: a tap is kept by the control's name, and made again on the live control of that name.

const DOUBLE_TAP_MS = 300;

function spoken(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.getAttribute("aria-hidden")) return "";
  return node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join("");
}

const nameOf = (control) => spoken(control.labels?.[0] ?? control).replace(/\s/g, "") || control.name;
const namesakes = (root, { tag, name }) => [...root.querySelectorAll(tag)].filter((each) => nameOf(each) === name);

/** Whether `event` is the second half of a double tap that began with `last`. Fast taps on − and + count. */
export function isEcho(last, event) {
  const button = event.type === "click" && event.detail && event.target.closest("button");
  return button && event.timeStamp - last?.at < DOUBLE_TAP_MS && nameOf(button) === last.name && !button.closest(".stepper");
}

/** Adds to `kept` what a click or an input event in `root` did. True if it did anything. */
export function keep(kept, root, event) {
  const isTyping = event.type === "input";
  const control = event.target.closest(isTyping ? "input" : "button");
  if (!control) return false;
  event.preventDefault();
  if (control.getAttribute("aria-disabled")) return false;

  const tap = { tag: control.localName, name: nameOf(control), at: event.timeStamp };
  tap.index = namesakes(root, tap).indexOf(control);
  if (isTyping) {
    if (kept.at(-1)?.field === control.name) kept.pop();
    Object.assign(tap, { field: control.name, text: control.value });
  } else control.classList.add("waiting");
  kept.push(tap);
  return true;
}

/** Makes a kept tap in `root`, if the control is still there. */
export function replay(root, tap) {
  const control = namesakes(root, tap)[tap.index];
  if (tap.tag === "button") return control?.click();
  const field = control ?? [...root.querySelectorAll("input")].find(({ name }) => name === tap.field);
  if (!field) return;
  field.value = tap.text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
