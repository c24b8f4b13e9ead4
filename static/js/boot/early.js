// Runs before Python: shows the last view if it is still true, and keeps taps until they can be played.
import { database } from "../storage/database.js";
import { ownTab } from "../storage/own-tab.js";
import { announce, paint } from "../dom/render.js";
import { storage } from "../storage/local-storage.js";
import { listen } from "../dom/events.js";
import { allowDragging } from "../dom/dragging.js";

const VIEW = "wherewithal:view";
const STATE = /^wherewithal:(record|setting|damaged):/;
const html = document.documentElement;
const root = document.querySelector("#app");
const frontPage = root.innerHTML;
// A sheet's address ends in a copy of the character, which is no part of the page's name.
const fragment = () => location.hash.slice(1).split(/&(?:amp;)?share=/)[0];
const taps = [];
let picks = null;
let python;

/** A hash of everything stored that a view can depend on, or null if no record is stored. */
function fingerprint() {
  const keys = Object.keys(localStorage).filter((key) => STATE.test(key));
  if (!keys.some((key) => key.includes(":record:"))) return null;
  let hash = 0x811c9dc5;
  for (const key of keys.sort()) {
    const text = key + localStorage.getItem(key);
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  }
  return `${html.dataset.build}:${hash}`;
}

function lastPicture() {
  try {
    const kept = JSON.parse(localStorage.getItem(VIEW));
    return kept.of === fingerprint() ? kept.pictures[fragment()] : null;
  } catch {
    return null; // None was kept, or storage is denied.
  }
}

function showPicture() {
  if (python) return;
  const picture = lastPicture();
  picks = picture?.picks ?? null;
  root.innerHTML = picture?.html ?? (fragment() ? "" : frontPage);
}

function send(tap, element) {
  if (python) return python(JSON.stringify(tap));
  if (html.dataset.state !== "loading") return;
  taps.push({ ...tap, fragment: fragment() });
  element.classList.add("waiting");
  html.toggleAttribute("data-tapped", true);
}

showPicture();
addEventListener("hashchange", showPicture);
addEventListener("storage", showPicture);
listen(root, send);
root.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!python || !link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  send({ action: { go: link.hash.slice(1) }, place: {} });
});

window.wherewithal = {
  storage,
  database,
  ownTab,
  waiting: () => JSON.stringify({ taps, picks }),
  ready(tapped) {
    python = tapped;
    html.dataset.state = "ready";
  },
  paint(view, isNewPage) {
    if (isNewPage) root.replaceChildren();
    paint(root, view);
    allowDragging(root, send);
    const heading = root.querySelector("h1");
    const title = [...new Set([heading.textContent, "Wherewithal"])].join(" · ");
    if (document.title !== title) document.title = title;
    if (isNewPage && !root.querySelector("dialog")) {
      scrollTo(0, 0);
      heading.focus({ preventScroll: true });
    }
  },
  announce(text) {
    announce(root, document.querySelector("#announcer"), text);
  },
  keep(pictures) {
    try {
      const of = fingerprint();
      if (of) localStorage.setItem(VIEW, `{"of":"${of}","pictures":${pictures}}`);
    } catch {
      // A picture only saves a wait, so it is the first thing to go without.
    }
  },
};
