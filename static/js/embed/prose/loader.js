// Fetches prose.js for a page that has dice in its text or tables to roll on, and for no other.
import { commonStyles } from "../styles.js";
import { explain, fetchOnIntent, startPython } from "../python.js";
import { importOurs, isChecking, settings, site } from "../site.js";
import { onThemeChange, themeOf } from "../theme.js";

function selectors(usual, setting) {
  const own = settings.get(setting);
  if (!own) return usual;
  if (CSS.supports(`selector(:is(${own}))`)) return `${usual}, :is(${own})`;
  console.error(`Wherewithal: ${setting}=${own} is not a CSS selector.`);
  return usual;
}

let marks;

export async function activateProse() {
  marks ??= {
    rolls: `wherewithal-roll, .wherewithal-roll${settings.has("links") ? `, a[href^="${site}embed.html#roll"]` : ""}`,
    regions: selectors(".wherewithal-dice", "dice"),
    tables: selectors(".wherewithal-table", "tables"),
  };
  if (!document.querySelector(Object.values(marks).join())) return;
  // If this fails, the page stays as the plain text that its author wrote.
  const prose = await importOurs("prose").catch((error) => console.error(`Wherewithal: ${error.message}`));
  prose?.activate(marks, { commonStyles, explain, fetchOnIntent, isChecking, onThemeChange, startPython, themeOf });
}
