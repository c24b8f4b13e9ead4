// Gives a table or a numbered list its button, hands its cells to Python, and lights the rolled ones.
// What the cells mean is decided in Python, by wherewithal.books.
import { LIVE, diceIn, isLeftAlone } from "./dice.js";

const LIT = "wherewithal-lit";
// A table's dice may stand under a title row or an empty one.
const HEADING_ROWS = 3;
const BLOCKS = "br, p, div, li, dt, dd, tr, h1, h2, h3, h4, h5, h6";
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const tables = new WeakMap();
const bars = new WeakMap();

/** An element's text, with its line breaks and superscripts, and without links to footnotes. */
function textOf(element) {
  const copy = element.cloneNode(true);
  const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) walker.currentNode.data = walker.currentNode.data.replace(/\s+/g, " ");
  for (const each of copy.querySelectorAll("style, script")) each.remove();
  for (const each of copy.querySelectorAll("sup")) {
    if (each.querySelector("a") || each.closest("a")) each.remove();
    else each.textContent = each.textContent.replace(/\d/g, (digit) => SUPERSCRIPTS[digit]);
  }
  for (const each of copy.querySelectorAll(BLOCKS)) {
    each.before("\n");
    each.after("\n");
  }
  return copy.textContent.trim();
}

const firstCells = (table) => [...(table.rows ?? [])].map((row) => row.cells[0]).filter(Boolean);
const headingCells = (table) => firstCells(table).slice(0, HEADING_ROWS);
const holdsOnlyDice = (cell) => Boolean(textOf(cell)) && diceIn(textOf(cell)) === textOf(cell);

/**
 * Returns the table that has these dice in its heading. Where a wiki allows no classes, that is how a table is marked.
 */
function headedBy(dice) {
  const table = dice.closest("table");
  const cell = table && headingCells(table).find((each) => each.contains(dice));
  const isMarkedInFirstCell = cell && cell === firstCells(table)[0] && !("found" in dice.dataset);
  return cell && (isMarkedInFirstCell || holdsOnlyDice(cell)) ? table : undefined;
}

export const tableOf = (control) => tables.get(control) ?? (bars.has(headedBy(control)) ? headedBy(control) : undefined);

/** The dice that the author gave in an attribute, or marked in the table's first cell. */
function givenDice(table) {
  const marked = firstCells(table)[0]?.querySelector(`${LIVE}:not([data-found])`);
  return (table.closest("[data-dice]") ?? marked)?.dataset.dice ?? "";
}

const itemsOf = (list) => [...list.children].filter((each) => each.localName === "li");

/** Rows of cells, each as its text and how many rows and columns it spans. A list's numbers are its first column. */
function cellsOf(table) {
  if (table.rows) {
    const spans = (cell) => [cell.rowSpan || table.rows.length, cell.colSpan];
    const isFooter = (row) => row.parentNode.localName === "tfoot";
    return [...table.rows].map((row) => (isFooter(row) ? [] : [...row.cells].map((cell) => [textOf(cell), ...spans(cell)])));
  }
  const items = itemsOf(table);
  const step = table.reversed ? -1 : 1;
  let number = (table.reversed && !table.hasAttribute("start") ? items.length : table.start) - step;
  return items.map((item) => {
    number = item.hasAttribute("value") ? item.value : number + step;
    return [[String(number)], [textOf(item)]];
  });
}

export const readTable = (table) => ({ dice: givenDice(table), rows: cellsOf(table), caption: table.caption ? textOf(table.caption) : "" });

function setLit(element, isLit) {
  element.classList.toggle(LIT, isLit);
  if (isLit) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

/** `places` are pairs of a row's and a cell's index. A row whose cells are all among them is lit as one. */
export function light(table, places) {
  const lit = new Set(places.map(String));
  if (!table.rows) return itemsOf(table).forEach((item, row) => setLit(item, lit.has(`${row},1`)));
  [...table.rows].forEach((row, index) => {
    const cells = [...row.cells];
    const isLit = (cell) => lit.has(`${index},${cell.cellIndex}`);
    const isWhole = cells.some(isLit) && cells.every((cell) => isLit(cell) || !cell.textContent.trim());
    setLit(row, isWhole);
    for (const cell of cells) setLit(cell, !isWhole && isLit(cell));
  });
}

/** The label names the dice only if the table has just one roll, since Python has not yet read the table. */
function labelOf(table) {
  const headings = [...(table.rows ?? [])].slice(0, HEADING_ROWS).filter((row) => row.cells[0] && holdsOnlyDice(row.cells[0]));
  const [first, second] = headings.length === 1 ? headings[0].cells : [];
  const isTwoDice = second && (holdsOnlyDice(second) || /^\d/.test(textOf(second))) && !/(\d)\1$/.test(textOf(first));
  const dice = givenDice(table) || (first && !isTwoDice && textOf(first));
  return dice ? `Roll ${dice}` : `Roll on this ${table.rows ? "table" : "list"}`;
}

function addButton(table) {
  if (bars.get(table)?.isConnected || isLeftAlone(table)) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: labelOf(table) });
  // A page that was restored from a saved copy still has its old button, which no longer works.
  if (table.previousElementSibling?.matches(".wherewithal-table-roll")) table.previousElementSibling.remove();
  const bar = Object.assign(document.createElement("div"), { className: "wherewithal-table-roll" });
  bar.append(button);
  table.before(bar);
  tables.set(button, table);
  bars.set(table, bar);
}

/** A table can be rolled on if it has dice near the top of its first column, and numbers under or beside them. */
function isCandidate(table) {
  const isNumber = (cell) => Boolean(cell) && /^\D{0,6}\d/.test(textOf(cell)) && !diceIn(textOf(cell));
  const heading = headingCells(table).find((cell) => cell.querySelector(LIVE) || diceIn(textOf(cell)));
  if (!heading) return false;
  const beside = [...heading.parentNode.cells].slice(1);
  return firstCells(table).some(isNumber) || (beside.length > 1 && beside.every(isNumber));
}

/** Adds buttons to the tables that are `marked` or lie in something marked, and to the candidates in `regions`. */
export function findTables(marked, regions) {
  for (const each of marked) {
    const found = each.matches("table, ol") ? [each] : [...each.querySelectorAll("table, ol")];
    found.filter((table) => !found.some((outer) => outer !== table && outer.contains(table))).forEach(addButton);
  }
  const others = [
    ...regions.flatMap((region) => [...region.querySelectorAll("table")]),
    ...[...document.querySelectorAll(`table ${LIVE}`)].map(headedBy),
  ];
  [...new Set(others)].filter((table) => table && !bars.get(table)?.isConnected && isCandidate(table)).forEach(addButton);
}
