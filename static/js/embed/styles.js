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

/** A game's `cover` and `previews`. "dice" has the tray's, and "extras" and "touched" only styles. */
export async function lookOf(name) {
  const { default: look } = await importOurs(`look-${name}`);
  sheets[name] ??= sheetOf(look.styles);
  return look;
}

/** With Python: a widget that nobody has touched shows no result or dialog. */
export const loadLooks = () => Promise.all([...GAMES, "extras", "touched"].map(lookOf));

/** The looks that the widget drawn in `content` needs. */
export function looksFor(content) {
  const { game, extras } = content.querySelector(".plate")?.dataset ?? {};
  return [GAMES.includes(game) && game, extras && "extras"].filter(Boolean);
}

export function dress(root) {
  const wanted = [commonStyles(), ...["touched", ...looksFor(root)].map((name) => sheets[name]).filter(Boolean)];
  const worn = root.adoptedStyleSheets;
  if (wanted.length !== worn.length || wanted.some((sheet, index) => sheet !== worn[index])) root.adoptedStyleSheets = wanted;
}
