// Builds the preview that a widget shows until it is touched. Python drew its HTML ahead of time.
// The build defines COVER, GAMES, HOME and MECHANICS.
import { loadBundle, bundlesFor } from "./styles.js";
import { importOurs, site } from "./site.js";

const MAX_PREVIEW_BYTES = 500_000;

async function unpacked(code) {
  const [, letters] = code.split(".");
  const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_PREVIEW_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  // The last byte is padding, as in a share link.
  const text = new Blob([bytes.subarray(0, -1)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text.pipeThrough(limit)).json();
}

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

const canonical = (options) => JSON.stringify(Object.entries(options).sort());

/** Returns the site's own preview if the widget has no values of its own, and else the one in `code` if it fits. */
async function prerendered(options, code, game) {
  const { widget = "sheet", size = "full", game: _, ...values } = options;
  if (!Object.keys(values).length) {
    const [address, integrity] = (await loadBundle(widget === "dice" ? "dice" : game)).previews[`${widget}/${size}`];
    // Some hosts answer for a missing file with a page of their own, which the hash refuses.
    return parsed(await (await fetch(site + address, { integrity })).text());
  }
  const { of, html } = code ? await unpacked(code) : {};
  if (of && canonical(of) === canonical(options)) return (await importOurs("sanitiser")).sanitised(html, site, HOME);
}

/** Returns a placeholder with only what the author wrote: a title, and a line of text or dice. */
async function cover({ name, script, text, dice }, game) {
  const bundle = game && (await loadBundle(game).catch(() => {}));
  const nodes = parsed(bundle?.cover ?? COVER);
  const heading = nodes.querySelector("h2");
  heading.textContent = name || JSON.parse(script ?? "{}")?.title || dice || heading.textContent;
  if (text) heading.after(Object.assign(document.createElement("p"), { className: "prose", textContent: text }));
  return nodes;
}

/** Returns a preview with the widget's own values or, if there is none, a cover that shows no values. */
export async function previewOf(options, code) {
  const named = options.game ?? MECHANICS[options.widget] ?? JSON.parse(options.script ?? "{}")?.game;
  const game = GAMES.includes(named) ? named : "";
  try {
    const nodes = await prerendered(options, code, game);
    if (nodes) return await Promise.all(bundlesFor(nodes).map(loadBundle)).then(() => nodes);
  } catch {
    // A widget works without its preview, so a failure only means that the cover is shown.
  }
  return cover(options, game);
}
