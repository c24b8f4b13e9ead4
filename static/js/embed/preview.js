// What a widget shows until it is touched. All of it was drawn by Python's views, ahead of time.
// The build defines COVER, GAMES, HOME and MECHANICS.
import { lookOf, looksFor } from "./styles.js";
import { importOurs, site } from "./site.js";

const MAX_PREVIEW_BYTES = 500_000;

async function unpacked(code) {
  const [, letters] = code.split(".");
  const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, stream) => ((size += chunk.length) > MAX_PREVIEW_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  // The last byte is padding, as in a share link.
  const text = new Blob([bytes.subarray(0, -1)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text.pipeThrough(limit)).json();
}

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

const spelledOut = (options) => JSON.stringify(Object.entries(options).sort());

async function drawn(options, code, game) {
  const { widget = "sheet", size = "full", game: _, ...values } = options;
  if (!Object.keys(values).length) {
    const [address, integrity] = (await lookOf(widget === "dice" ? "dice" : game)).previews[`${widget}/${size}`];
    // Some hosts answer for a missing file with a page of their own, which the hash refuses.
    return parsed(await (await fetch(site + address, { integrity })).text());
  }
  const { of, html } = code ? await unpacked(code) : {};
  if (of && spelledOut(of) === spelledOut(options)) return (await importOurs("sanitiser")).sanitised(html, site, HOME);
}

/** It shows only what the author wrote out: a title, and a line of text or dice. */
async function cover({ name, script, text, dice }, game) {
  const look = game && (await lookOf(game).catch(() => {}));
  const nodes = parsed(look?.cover ?? COVER);
  const heading = nodes.querySelector("h2");
  heading.textContent = name || JSON.parse(script ?? "{}")?.title || dice || heading.textContent;
  if (text) heading.after(Object.assign(document.createElement("p"), { className: "prose", textContent: text }));
  return nodes;
}

/** Nodes that show the widget's own values or, failing that, none that the rules work out. */
export async function previewOf(options, code) {
  const named = options.game ?? MECHANICS[options.widget] ?? JSON.parse(options.script ?? "{}")?.game;
  const game = GAMES.includes(named) ? named : "";
  try {
    const nodes = await drawn(options, code, game);
    if (nodes) return await Promise.all(looksFor(nodes).map(lookOf)).then(() => nodes);
  } catch {
    // The cover will do: the widget works without its preview.
  }
  return cover(options, game);
}
