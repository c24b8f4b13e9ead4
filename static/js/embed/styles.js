// Styles and previews come a game at a time, so that a page fetches only what it shows.
// The build defines STYLES, which every widget needs, and GAMES.
import { importOurs } from "./site.js";

const sheets = {};

function sheetOf(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export const commonStyles = () => (sheets.common ??= sheetOf(STYLES));

/**
 * Loads a bundle: a game's styles, `cover` and `previews`. "dice" is the tray's. "extras" and "touched" hold only
 * styles.
 */
export async function loadBundle(name) {
  const { default: bundle } = await importOurs(`look-${name}`);
  sheets[name] ??= sheetOf(bundle.styles);
  return bundle;
}

/** Loads every bundle. That waits until Python starts, since an untouched widget shows no result or dialog. */
export const loadAllBundles = () => Promise.all([...GAMES, "extras", "touched"].map(loadBundle));

/** Returns the names of the bundles that the widget in `content` needs. */
export function bundlesFor(content) {
  const { game, extras } = content.querySelector(".plate")?.dataset ?? {};
  return [GAMES.includes(game) && game, extras && "extras"].filter(Boolean);
}

export function applyStyles(root) {
  const wanted = [commonStyles(), ...["touched", ...bundlesFor(root)].map((name) => sheets[name]).filter(Boolean)];
  const applied = root.adoptedStyleSheets;
  if (wanted.length !== applied.length || wanted.some((sheet, index) => sheet !== applied[index])) root.adoptedStyleSheets = wanted;
}
