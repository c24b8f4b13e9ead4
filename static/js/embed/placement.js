// Handles widgets that are placed on a page as a link or an iframe, and not as an element.
import { fromFragment } from "./options.js";

// This link marks dice in a sentence. Without embed.js on the page, it opens a dice tray.
const ROLL = /^#roll(=|$)/;

function widgetFor(link) {
  const fragment = link.replace(ROLL, "#widget=dice&dice=");
  const widget = document.createElement("wherewithal-widget");
  for (const [key, value] of fromFragment(fragment)) widget.setAttribute(key, value);
  return widget;
}

/** For wikis that allow no HTML: a link to embed.html, alone in its paragraph, becomes the widget. */
export function upgradeLinks(site) {
  for (const link of document.querySelectorAll("p > a[href*='embed.html#']:only-child")) {
    const isAlone = link.parentNode.textContent.trim() === link.textContent.trim();
    if (isAlone && !ROLL.test(link.hash) && !link.isContentEditable && link.href.startsWith(`${site}embed.html#`)) {
      const widget = widgetFor(link.hash);
      // This replaces the margin of the paragraph.
      widget.style.marginBlock = "1em";
      link.parentNode.replaceWith(widget);
    }
  }
}

/** Runs `work` now, and again when the page changes, as in navigation that does not reload. */
export function runOnPageChanges(work) {
  let timer;
  const run = () => {
    timer = undefined;
    work();
  };
  new MutationObserver(() => (timer ??= setTimeout(run, 50))).observe(document, { childList: true, subtree: true });
  work();
}

/** Sets up embed.html: it shows the widget that the fragment describes, and reports its state and its height. */
export function fillPage(origin) {
  // In a sandboxed frame WebKit matches nothing to 'self', so the policy must spell the origin out.
  const ours = `'self' ${origin}`;
  const content = `default-src 'none'; script-src ${ours} 'wasm-unsafe-eval'; connect-src ${ours}; style-src-attr 'unsafe-inline'; img-src data:`;
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));

  const { body, documentElement: root } = document;
  const holder = body.querySelector("main");
  const show = () => holder.replaceChildren(widgetFor(location.hash));
  const report = () => (root.dataset.state = holder.firstChild.dataset.state);
  new MutationObserver(report).observe(holder, { subtree: true, childList: true, attributeFilter: ["data-state"] });
  new ResizeObserver(() => {
    parent.postMessage({ type: "wherewithal:height", height: Math.ceil(holder.offsetHeight) }, "*");
  }).observe(holder);
  // A tall frame runs off the reader's screen, and results must stay on it.
  new IntersectionObserver(
    (entries) => {
      const { isIntersecting, intersectionRect: seen } = entries.at(-1);
      const hidden = isIntersecting ? Math.max(0, innerHeight - seen.bottom) : 0;
      holder.style.setProperty("--wherewithal-off-screen", `${hidden}px`);
    },
    { threshold: Array.from({ length: 101 }, (_, step) => step / 100) },
  ).observe(body.querySelector("#viewport"));
  // In a frame the page stays transparent, so the host's own background shows.
  if (parent === window) root.style.colorScheme = "light dark";
  addEventListener("hashchange", show);
  show();
}

/** Gives each iframe of embed.html the height that it reports. */
export function resizeFrames(site) {
  addEventListener("message", ({ data, source }) => {
    if (data?.type !== "wherewithal:height") return;
    const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
    if (frame?.src.startsWith(`${site}embed.html`)) frame.style.height = `${Number(data.height)}px`;
  });
}
