// Dice in a page's sentences, and its tables to roll on. This finds them; Python reads and rolls them.
// The build defines PAGE_STYLES.
import { Bubble } from "./bubble.js";
import { LIVE, findDice, isLeftAlone, markDice } from "./dice.js";
import { findTables, light, readTable, tableOf } from "./tables.js";

const DOUBLE_TAP_MS = 300;
const CONTROLS = `${LIVE}, .wherewithal-table-roll button`;

let services, bubble, lastTap;

/** Makes the dice and tables that match the selectors in `marks` tappable. Call it again when the page changes. */
export function activate(marks, given) {
  const isFirst = !services;
  if (isFirst) setUp(given);
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const marked of all(marks.rolls)) if (!isLeftAlone(marked.parentElement)) markDice(marked);
  findTables(all(marks.tables), all(marks.regions));
  all(marks.regions).forEach(findDice);
  bubble.attach();
  if (isFirst) check();
}

function setUp(given) {
  services = given;
  bubble = new Bubble(services);
  const styles = new CSSStyleSheet();
  styles.replaceSync(PAGE_STYLES);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];
  services.fetchOnIntent(document, CONTROLS);
  addEventListener("hashchange", check);
  const tapped = (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!control) return bubble.dismiss(event);
    const isSecondTap = event.detail && lastTap?.control === control && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
    lastTap = { control, at: event.timeStamp };
    if (!isSecondTap) roll(control);
  };
  document.addEventListener("click", tapped, true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") bubble.hide();
    if (!(["Enter", " "].includes(event.key) && event.target.matches?.(LIVE))) return;
    event.preventDefault();
    if (!event.repeat) roll(event.target);
  });
}

let rules;

/** Calls `work` once Python runs. Until then, or if it will not start, the bubble at `control` says so. */
async function withRules(control, work) {
  const view = bubble.openAt(control);
  if (!rules) {
    view.wait();
    try {
      const python = await services.startPython(view.progress);
      rules ??= python.pyimport("wherewithal.browser.prose");
    } catch (error) {
      const { text, isFinal } = await services.explain(error);
      return view.fail(text, !isFinal && (() => withRules(control, work)));
    }
  }
  work(view);
}

const warn = (problem, control) => console.warn(`Wherewithal: ${problem}`, tableOf(control) ?? control);

function describe(control) {
  const table = tableOf(control);
  return table ? readTable(table) : { dice: control.dataset.dice, is_exact: "exact" in control.dataset };
}

/** `otherReading` is notation that the bubble offered in place of the control's own. */
function roll(control, otherReading) {
  withRules(control, (view) => {
    const found = otherReading ? { dice: otherReading, is_exact: true } : describe(control);
    const { html, cells = [], problems, entry } = JSON.parse(rules.roll(JSON.stringify(found)));
    if (found.rows) light(tableOf(control), cells);
    for (const problem of problems) warn(problem, control);
    view.show(html, entry.message, (dice) => roll(control, dice));
    control.dispatchEvent(new CustomEvent("wherewithal:result", { detail: entry, bubbles: true }));
  });
}

/** Checks the page for its author. Each faulty roll or table is outlined, and the report is shown beside the first. */
function check() {
  // Dice in a table's heading roll that table, which is already checked through its button.
  const controls = [...document.querySelectorAll(CONTROLS)].filter((each) => !(each.matches(LIVE) && tableOf(each)));
  if (!services.isChecking() || !controls.length) return;
  controls[0].scrollIntoView({ block: "center" });
  withRules(controls[0], () => {
    const found = controls.map(describe);
    const { html, said, problems } = JSON.parse(rules.check(JSON.stringify(found)));
    const faulty = controls.filter((each, index) => each.classList.toggle("wherewithal-amiss", Boolean(problems[index])));
    problems.forEach((problem, index) => problem && warn(problem, controls[index]));
    const [first] = [...faulty, ...controls];
    first.scrollIntoView({ block: "center" });
    bubble.openAt(first).show(html, said);
  });
}
