// The number keys press the buttons of a dialog's number pad.

// How long a digit waits for the next one, if it could begin a larger number.
const NEXT_DIGIT_MS = 700;
// People end a number with Enter, also when the pad has already taken it.
const LATE_ENTER_MS = 2000;

let digits = "";
let timer;
let pressedAt = -Infinity;

const buttonsOf = (pad) => [...pad.querySelectorAll("button")];

function press(pad) {
  const button = buttonsOf(pad).find((each) => each.isConnected && each.textContent === digits);
  digits = "";
  button?.click();
}

function typeDigit(pad, digit) {
  digits += digit;
  const numbers = buttonsOf(pad).map((each) => each.textContent);
  // A field right below the pad takes the numbers that the pad does not have.
  const field = pad.nextElementSibling?.querySelector('input[type="number"]');
  const pressNow = () => {
    press(pad);
    pressedAt = performance.now();
  };
  if (field && !numbers.includes(digits)) {
    field.focus();
    field.value = digits;
    digits = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (field || numbers.some((each) => each !== digits && each.startsWith(digits))) {
    timer = setTimeout(pressNow, NEXT_DIGIT_MS);
  } else {
    pressNow();
  }
}

/** Returns whether the key was meant for a pad, and so must do nothing else. */
export function handlePadKey(event, dialog) {
  const { key, target } = event;
  const isLateEnter = key === "Enter" && !digits && performance.now() - pressedAt < LATE_ENTER_MS;
  pressedAt = -Infinity;
  if (isLateEnter) return true;
  const pad = dialog?.querySelector(".pad");
  if (!pad || target.matches("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (!(/^\d$/.test(key) || (key === "Enter" && digits))) return false;
  if (event.repeat) return true;
  clearTimeout(timer);
  if (key === "Enter") press(pad);
  else typeDigit(pad, key);
  return true;
}
