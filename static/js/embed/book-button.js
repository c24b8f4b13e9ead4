// "Add to my books", at the top of each part of a page that its author has marked.
import { importOurs, settings, site } from "./site.js";

const CLASS = "wherewithal-add-book";
const LABEL = "Add to my books";

function markedParts() {
  const own = settings.get("book");
  if (own && !CSS.supports(`selector(:is(${own}))`)) console.error(`Wherewithal: book=${own} is not a CSS selector.`);
  return document.querySelectorAll(own ? `.wherewithal-book, :is(${own})` : ".wherewithal-book");
}

async function add(part, status) {
  // The tab is opened at once, since a browser allows that only during the tap.
  const tab = window.open();
  try {
    const { fragmentFor } = await importOurs("book");
    const address = `${site}#${await fragmentFor(part)}`;
    status.textContent = "";
    if (!tab) return location.assign(address);
    tab.opener = null;
    tab.location.replace(address);
  } catch (error) {
    tab?.close();
    status.textContent = ` The book could not be made. ${error.message}`;
  }
}

/** It may be called again as the page changes. */
export function addBookButtons() {
  for (const part of markedParts()) {
    if (part.querySelector(`:scope > .${CLASS}`)) continue;
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: LABEL });
    button.style.cssText = "min-height:44px;padding:0 1em;border:1px solid;border-radius:6px;background:none;color:inherit;font:inherit;cursor:pointer";
    const status = document.createElement("span");
    status.setAttribute("role", "status");
    button.addEventListener("click", () => add(part, status));
    const holder = Object.assign(document.createElement("p"), { className: `${CLASS} wherewithal-off` });
    holder.append(button, status);
    part.prepend(holder);
  }
}
