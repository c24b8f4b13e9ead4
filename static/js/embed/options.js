// Checks a widget's options as far as that needs no rules, so that an author sees a mistake without starting Python.
// The build defines GAMES, MECHANICS ({widget: game}) and READERS (the widgets that take `text`).

export const OPTIONS = "game widget name sheet changes script share text picks dice odds size theme preview".split(" ");

const CHOICES = {
  game: GAMES,
  widget: ["sheet", ...Object.keys(MECHANICS), "dice", "example", "character"],
  odds: ["on", "off"],
  size: ["full", "compact"],
  theme: ["auto", "page", "light", "dark"],
};
const SOURCES = ["sheet", "changes", "script", "share", "text"];
const REQUIRED_OPTION = { example: "script", character: "share" };
const GLOBAL_ATTRIBUTE = /-|^(id|class|style|title|lang|dir|role|slot|part|hidden|tabindex|markdown)$/;

/** Reads options from a fragment. URLSearchParams would read the plus in `dice=2d6+3` as a space. */
export function fromFragment(fragment) {
  return fragment.replace(/^#/, "").split("&").filter(Boolean).map((pair) => {
    const [, key, value] = pair.match(/^([^=]*)=?(.*)$/s);
    const text = value.replace(/(%[0-9a-f]{2})+/gi, (bytes) => new URLSearchParams(`_=${bytes}`).get("_"));
    // A link must not be able to set just any attribute.
    return OPTIONS.includes(key) ? [key, text] : ["unknown", key];
  });
}

/** Returns the text between the element's tags, without the page's indentation. */
export function textInside(element) {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("noscript")) return "";
    return [...node.childNodes].map(read).join("") + (node.matches("br, p, div, li") ? "\n" : "");
  };
  return read(element).replace(/\s*\n\s*/g, "\n").trim();
}

/** Returns the options to pass to Python, or throws an error for the page's author. */
export function checkOptions(element) {
  const options = {};
  for (const { name, value } of element.attributes) {
    if (OPTIONS.includes(name)) options[name] = value;
    else if (!GLOBAL_ATTRIBUTE.test(name)) {
      throw new Error(`There is no option “${name === "unknown" ? value : name}”. The options are ${OPTIONS.join(", ")}.`);
    }
  }
  for (const [name, allowed] of Object.entries(CHOICES)) {
    if (!(name in options)) continue;
    const typed = options[name];
    options[name] = typed.trim().toLowerCase().replaceAll(/[ _]/g, "-");
    if (!allowed.includes(options[name])) throw new Error(`${name} must be one of ${allowed.join(", ")}, not “${typed}”.`);
  }
  for (const name of ["sheet", "changes", "script", "picks"]) {
    try {
      JSON.parse(options[name] ?? "{}");
    } catch (error) {
      throw new Error(`${name} must be JSON. ${error.message}`);
    }
  }
  const { widget, game } = options;
  if (READERS.includes(widget) && !SOURCES.some((name) => name in options) && textInside(element)) {
    options.text = textInside(element);
  }
  if (REQUIRED_OPTION[widget] && !options[REQUIRED_OPTION[widget]]) throw new Error(`The ${widget} widget needs the option ${REQUIRED_OPTION[widget]}.`);
  if (MECHANICS[widget] && game && game !== MECHANICS[widget]) {
    throw new Error(`The ${widget} widget is for ${MECHANICS[widget]}, not ${game}.`);
  }
  if (!(game || MECHANICS[widget] || widget === "dice" || options.script || options.share)) {
    throw new Error(`game is missing. Give one of ${GAMES.join(", ")}.`);
  }
  delete options.theme;
  delete options.preview;
  return options;
}
