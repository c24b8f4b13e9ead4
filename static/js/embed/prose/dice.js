// Makes dice in a sentence tappable by wrapping them in a span, which moves no text.

export const LIVE = ".wherewithal-live";

const LEFT_ALONE = `a, button, code, kbd, label, math, nav, noscript, option, pre, samp, script, select, style, summary, svg,
  textarea, [contenteditable]:not([contenteditable="false"]), .wherewithal-off, wherewithal-widget, ${LIVE}`;
// Unmarked dice in these elements are part of a title, and not something to roll.
const TITLES = "h1, h2, h3, h4, h5, h6, th, caption";
const SKIPPED = `${LEFT_ALONE}, ${TITLES}, .wherewithal-table-roll`;
// Dice may run across these, as in <b>2</b>d4. Any other element ends them.
const INLINE = "b, strong, i, em, u, span, mark, small, font, wbr";

// The build defines DICE_PATTERN, from wherewithal.books.inline_dice. It says only where a roll begins and ends.
const DICE = new RegExp(DICE_PATTERN, "g");

export const isLeftAlone = (element) => Boolean(element?.closest(LEFT_ALONE));
export const diceIn = (text) => text.match(DICE)?.[0] ?? "";

function makeLive(element, dice) {
  element.classList.add(LIVE.slice(1));
  element.dataset.dice = dice.replace(/\s+/g, " ").trim();
  element.tabIndex = 0;
  element.setAttribute("role", "button");
  element.setAttribute("aria-label", `Roll ${element.textContent.replace(/\s+/g, " ").trim()}`);
  return element;
}

/** Activates an element that the author marked as dice, or a link to `embed.html#roll`. */
export function markDice(marked) {
  if (marked.matches(LIVE)) return;
  // Dice that the author spelled out in an attribute are rolled exactly as written.
  if (marked.dataset.dice) marked.dataset.exact = "";
  if (!marked.matches("a[href]")) return makeLive(marked, marked.dataset.dice || marked.textContent);
  const given = new URLSearchParams(marked.hash.slice(1).replaceAll("+", "%2B")).get("roll");
  const span = document.createElement("span");
  if (given) span.dataset.exact = "";
  span.append(...marked.childNodes);
  marked.replaceWith(makeLive(span, given || span.textContent));
}

/** Adds the text nodes under `element` to `runs`. Each run is a list of nodes that read as unbroken text. */
function collectRuns(element, runs) {
  for (const node of element.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) runs.at(-1).push(node);
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    const isSkipped = node.matches(SKIPPED);
    const endsRun = isSkipped || !node.matches(INLINE);
    if (endsRun) runs.push([]);
    if (!isSkipped) collectRuns(node, runs);
    if (endsRun) runs.push([]);
  }
  return runs;
}

/** The text node, and the offset in it, of the character at `index` in a run. */
function locate(run, starts, index) {
  const at = starts.findLastIndex((start) => start <= index);
  return [run[at], index - starts[at]];
}

export function findDice(region) {
  if (region.closest(SKIPPED)) return;
  for (const run of collectRuns(region, [[]])) {
    let text = "";
    const starts = [];
    for (const node of run) {
      starts.push(text.length);
      text += node.data;
    }
    // The last comes first, so that wrapping one does not move those still to be wrapped.
    for (const { 0: dice, index } of [...text.matchAll(DICE)].reverse()) {
      const range = new Range();
      const [last, offset] = locate(run, starts, index + dice.length - 1);
      range.setStart(...locate(run, starts, index));
      range.setEnd(last, offset + 1);
      const span = document.createElement("span");
      span.dataset.found = "";
      span.append(range.extractContents());
      range.insertNode(makeLive(span, dice));
    }
  }
}
