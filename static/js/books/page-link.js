// Makes the link that adds a part of a wiki's page to the reader's books. See store/transfer/books.py.
import { markdownOf } from "./markdown.js";

// The format of a link's code that this writes. Every later version opens it.
const FORMAT = 3;
const MAX_TITLE = 120;
const LEFT_OUT = ".wherewithal-add-book, .wherewithal-table-roll, wherewithal-widget, [hidden], [aria-hidden=true]";

export async function fragmentFor(part) {
  const copy = document.implementation.createHTMLDocument().importNode(part, true);
  for (const each of copy.querySelectorAll(LEFT_OUT)) each.remove();
  for (const link of copy.querySelectorAll("a[href]:not([href^='#'])")) {
    const anchor = Object.assign(document.createElement("a"), { href: link.getAttribute("href") });
    link.setAttribute("href", anchor.href);
  }
  for (const picture of copy.querySelectorAll("img[src]")) {
    picture.setAttribute("src", Object.assign(document.createElement("a"), { href: picture.getAttribute("src") }).href);
  }
  const heading = copy.querySelector("h1")?.textContent.replace(/[#¶\s]+$/, "");
  const title = [...(part.dataset.title || heading || document.title).trim()].slice(0, MAX_TITLE).join("");
  const json = new Blob([JSON.stringify({ title, text: `${markdownOf(copy)}\n` })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  // Every code ends in a zero byte, so that its last character is a letter.
  const bytes = `${Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("")}\0`;
  return `add-book=${FORMAT}.${btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
