// The script that a wiki loads. See docs/reference/widgets.md.
import { tooOld } from "../boot/too-old.js";
import { addBookButtons } from "./book-button.js";
import { settings, site, source } from "./site.js";
import { defineWidget } from "./widget.js";
import { fillPage, runOnPageChanges, resizeFrames, upgradeLinks } from "./placement.js";
import { activateProse } from "./prose/loader.js";

const TAG = "wherewithal-widget";
const isEmbedPage = document.currentScript?.id === "embed-page";

function whenParsed(work) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", work);
  else work();
}

function showTooOld(element, marked = element) {
  element.textContent = tooOld;
  marked.dataset.state = "failed";
}

if (tooOld) {
  // Links to embed.html are left as links. That page shows the same message.
  if (isEmbedPage) whenParsed(() => showTooOld(document.querySelector("main"), document.documentElement));
  else if (!customElements.get(TAG)) {
    customElements.define(TAG, class extends HTMLElement {
      connectedCallback() {
        showTooOld(this);
      }
    });
  }
} else {
  // Every snippet on a page may load this script again.
  const isFirst = !customElements.get(TAG);
  if (isFirst) {
    defineWidget(TAG);
    resizeFrames(site);
  }
  if (settings.has("links")) whenParsed(() => runOnPageChanges(() => upgradeLinks(site)));
  if (isEmbedPage) whenParsed(() => fillPage(source.origin));
  else if (isFirst || source.search) whenParsed(() => runOnPageChanges(activateProse));
  if (!isEmbedPage && (isFirst || settings.has("book"))) whenParsed(() => runOnPageChanges(addBookButtons));
}
