// The script that a wiki loads. See docs/widgets.md.
import { tooOld } from "../boot/too-old.js";
import { settings, site, source } from "./site.js";
import { defineWidget } from "./widget.js";
import { fillPage, keepDoing, resizeFrames, upgradeLinks } from "./placement.js";
import { enlivenProse } from "./prose/loader.js";

const TAG = "wherewithal-widget";
const isEmbedPage = document.currentScript?.id === "embed-page";

function whenParsed(work) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", work);
  else work();
}

function apologise(element, marked = element) {
  element.textContent = tooOld;
  marked.dataset.state = "failed";
}

if (tooOld) {
  // Links to embed.html stay links, and that page says the same.
  if (isEmbedPage) whenParsed(() => apologise(document.querySelector("main"), document.documentElement));
  else if (!customElements.get(TAG)) {
    customElements.define(TAG, class extends HTMLElement {
      connectedCallback() {
        apologise(this);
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
  if (settings.has("links")) whenParsed(() => keepDoing(() => upgradeLinks(site)));
  if (isEmbedPage) whenParsed(() => fillPage(source.origin));
  else if (isFirst || source.search) whenParsed(() => keepDoing(enlivenProse));
}
