// Following the host page's own switch between light and dark.

const followers = new Set();
let brush;

/** Whether a CSS colour is light, or undefined if it is no solid colour. */
function isLight(colour) {
  if (!colour) return undefined;
  // A canvas reads every way of writing a colour, and ignores what is not one.
  brush ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  brush.fillStyle = "transparent";
  brush.fillStyle = colour;
  brush.clearRect(0, 0, 1, 1);
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  return alpha < 128 ? undefined : 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}

/** "light", "dark", or "auto" to leave it to the reader's system. */
export function themeOf(element, wanted) {
  if (wanted === "light" || wanted === "dark") return wanted;
  const style = getComputedStyle(element);
  // The colours that the page leaves to us must suit those that it sets, whatever the system prefers.
  const background = style.getPropertyValue("--wherewithal-background");
  const hasLightGround = isLight(background);
  if (hasLightGround !== undefined) return hasLightGround ? "light" : "dark";
  const hasLightText = isLight(style.getPropertyValue("--wherewithal-text"));
  if (hasLightText !== undefined) return hasLightText ? "dark" : "light";
  if (wanted === "page" || background) return isLight(style.color) ? "dark" : "light";
  return style.colorScheme.replace(/ ?only ?/, "").match(/^(light|dark)$/)?.[0] ?? "auto";
}

let isWatching;

/** Calls `update` whenever the page may have switched. Gives the function that ends it. */
export function onThemeChange(update) {
  if (!isWatching) {
    isWatching = true;
    let frame;
    const tell = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => followers.forEach((each) => each()));
    };
    // Any change may be the switch: a class on a wrapper, or a stylesheet that is swapped or loaded.
    new MutationObserver(tell).observe(document, { attributes: true, childList: true, characterData: true, subtree: true });
    document.addEventListener("load", tell, true);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tell);
    // A switch may be a control that CSS alone looks at.
    addEventListener("change", tell);
    addEventListener("transitionend", (event) => event.propertyName === "color" && tell());
  }
  followers.add(update);
  return () => followers.delete(update);
}
