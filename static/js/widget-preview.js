// What a widget shows until it is touched. All of it was drawn by Python's views, ahead of time.
// The build defines PREVIEWS ({"game/widget": address}), COVERS ({game: html}) and MECHANICS.

const MAX_PREVIEW_BYTES = 500_000;
const TAGS = /^(a|b|button|div|em|fieldset|form|h2|h3|header|i|input|li|ol|p|path|section|small|span|strong|svg|text|ul)$/;
const ATTRIBUTES = /^(aria-.*|data-.*|class|id|role|dir|type|name|value|placeholder|autocomplete|autocapitalize|spellcheck|target|rel|viewBox|d|x|y|font-size)$/;

/** A `preview` option may come from a stranger, so only what our views use is let through. */
function sanitised(html, site) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    if (!TAGS.test(element.localName) || /^(password|image|file)$/i.test(element.getAttribute("type"))) element.remove();
    for (const { name, value } of [...element.attributes]) {
      const isOurs = (name === "style" && /^--share:\d+%$/.test(value)) || (name === "href" && value.startsWith(`${site}#share=`));
      if (!isOurs && !ATTRIBUTES.test(name)) element.removeAttribute(name);
    }
  }
  return template.content;
}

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
  return document.createRange().createContextualFragment(html);
}

const spelledOut = (options) => JSON.stringify(Object.entries(options).sort());

/** Nodes that show the widget's own values or, failing that, no values at all. */
export async function previewOf(options, code, site) {
  const { widget = "sheet", game = MECHANICS[widget] ?? "", ...values } = options;
  try {
    if (!Object.keys(values).length) {
      const response = await fetch(site + PREVIEWS[widget === "dice" ? "/dice" : `${game}/${widget}`]);
      if (response.ok) return parsed(await response.text());
    } else if (code) {
      const { of, html } = await unpacked(code);
      if (spelledOut(of) === spelledOut(options)) return sanitised(html, site);
    }
  } catch {
    // The cover will do: the widget works without its preview.
  }
  return parsed(COVERS[game]);
}
