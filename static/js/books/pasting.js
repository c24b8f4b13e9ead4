// A web page that is pasted into a book's text box arrives as Markdown.
import { markdownOf } from "./markdown.js";

document.addEventListener("paste", (event) => {
  const box = event.target;
  if (!box.matches?.("textarea[data-markdown]")) return;
  // A parsed document is inert: it runs no script and fetches no picture.
  const { body } = new DOMParser().parseFromString(event.clipboardData.getData("text/html"), "text/html");
  // Markdown that is copied from an editor comes with HTML too, but with none of these.
  if (!body.querySelector("h1, h2, h3, h4, h5, h6, table, ul, ol, blockquote")) return;
  event.preventDefault();
  const isMidLine = box.selectionStart > 0 && box.value[box.selectionStart - 1] !== "\n";
  box.setRangeText(`${isMidLine ? "\n\n" : ""}${markdownOf(body)}\n`, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
