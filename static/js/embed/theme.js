// Makes widgets follow the host page's own switch between light and dark.

const listeners = new Set();
let canvas;

/** Whether a CSS colour is light, or undefined if it is no solid colour. */
function isLight(colour) {
  if (!colour) return undefined;
  // A canvas reads every way of writing a colour, and ignores what is not one.
  canvas ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  canvas.fillStyle = "transparent";
  canvas.fillStyle = colour;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return alpha < 128 ? undefined : 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}

/** Returns "light", "dark", or "auto" to follow the reader's system. */
export function themeOf(element, wanted) {
  if (wanted === "light" || wanted === "dark") return wanted;
  const style = getComputedStyle(element);
  // The colours that the page leaves to us must suit those that it sets, whatever the system prefers.
  const background = style.getPropertyValue("--wherewithal-background");
  const hasLightBackground = isLight(background);
  if (hasLightBackground !== undefined) return hasLightBackground ? "light" : "dark";
  const hasLightText = isLight(style.getPropertyValue("--wherewithal-text"));
  if (hasLightText !== undefined) return hasLightText ? "dark" : "light";
  if (wanted === "page" || background) return isLight(style.color) ? "dark" : "light";
  return style.colorScheme.replace(/ ?only ?/, "").match(/^(light|dark)$/)?.[0] ?? "auto";
}

let isWatching;

/** Calls `update` whenever the page may have switched its theme. Returns a function that stops this. */
export function onThemeChange(update) {
  if (!isWatching) {
    isWatching = true;
    let frame;
    const notify = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => listeners.forEach((each) => each()));
    };
    // Any change may be the switch: a class on a wrapper, or a stylesheet that is swapped or loaded.
    new MutationObserver(notify).observe(document, { attributes: true, childList: true, characterData: true, subtree: true });
    document.addEventListener("load", notify, true);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", notify);
    // A page's switch may be a checkbox that only CSS reads, which changes nothing in the DOM.
    addEventListener("change", notify);
    addEventListener("transitionend", (event) => event.propertyName === "color" && notify());
  }
  listeners.add(update);
  return () => listeners.delete(update);
}
