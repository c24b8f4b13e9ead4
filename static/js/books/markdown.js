// Turns a web page's HTML into Markdown that keeps its headings, lists and tables.
import Turndown from "turndown";

const WIDEST_SPAN = 100;
const WIDEST_ICON = 64;
const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-", codeBlockStyle: "fenced" });

turndown.remove(["script", "style", "button", "nav", "template", "svg"]);
// A picture on the web becomes a link in the book. An icon, or one with no such address, leaves only its description.
turndown.addRule("picture", {
  filter: (node) => node.nodeName === "IMG" && (!/^https?:/i.test(node.getAttribute("src")) || isIcon(node)),
  replacement: (_, picture) => turndown.escape(picture.alt),
});
turndown.addRule("superscript", { filter: "sup", replacement: (text) => `<sup>${text}</sup>` });
turndown.addRule("tick box", {
  filter: (node) => node.type === "checkbox",
  replacement: (_, box) => (box.checked ? "[x] " : "[ ] "),
});
// Wikis put a link such as "#" or "¶" in each heading.
turndown.addRule("permalink", {
  filter: (node) => node.nodeName === "A" && !/[\p{L}\p{N}]/u.test(node.textContent) && !node.querySelector("img"),
  replacement: () => "",
});
// Google Docs wraps all that is copied in a <b> that is not bold.
turndown.addRule("not bold", {
  filter: (node) => node.nodeName === "B" && node.style.fontWeight === "normal",
  replacement: (text) => text,
});
// A table that only lays a page out holds headings or other tables, and is left to the usual rules.
turndown.addRule("table", {
  filter: (node) => node.nodeName === "TABLE" && node.rows.length > 0 && !node.querySelector("table, td h1, td h2"),
  replacement: (_, table) => `\n\n${table.caption ? `${textOf(table.caption)}\n\n` : ""}${pipeTable(gridOf(table))}\n\n`,
});

const isIcon = (picture) => picture.width > 0 && picture.width <= WIDEST_ICON;
const textOf = (cell) => turndown.turndown(cell).replace(/\s*\n\s*/g, "<br>").replaceAll("|", "\\|");

/** A cell that spans rows gives its text to each. One that spans columns leaves the others empty. */
function gridOf(table) {
  const grid = [...table.rows].map(() => []);
  [...table.rows].forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (grid[top][left] !== undefined) left++;
      const text = textOf(cell);
      for (const cells of grid.slice(top, top + Math.max(cell.rowSpan, 1))) {
        for (let column = 0; column < Math.min(cell.colSpan, WIDEST_SPAN); column++) cells[left + column] = column ? "" : text;
      }
    }
  });
  return grid;
}

function pipeTable(grid) {
  const width = Math.max(...grid.map((cells) => cells.length));
  const line = (cells) => `| ${Array.from({ length: width }, (_, column) => cells[column] ?? "").join(" | ")} |`;
  const [first, ...rest] = grid.map(line);
  return [first, line(Array(width).fill("---")), ...rest].join("\n");
}

// A heading that has lost its permalink would end in a space.
export const markdownOf = (element) => turndown.turndown(element).replace(/^(#.*) $/gm, "$1");
