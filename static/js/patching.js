// Works out how to make a page look like new HTML, and changes nothing until told to. The morphing
// libraries do both at once, and here the first can be done while the finger is still down.

// A dialog is opened by script, and motion.js sets its own marks.
const isOurs = (element, name) => name === "data-changed" || (name === "open" && element.matches("dialog"));

function ancestry(node, top) {
  const line = [];
  for (; node !== top; node = node.parentNode) line.push(node);
  return line;
}

/** Pairs the elements that share an id, and then what they lie in, so that none of those is replaced. */
function pairUp(root, content) {
  const shown = new Map([...root.querySelectorAll("[id]")].map((each) => [each.id, each]));
  const partners = new Map();
  const holders = new Set();
  const pair = (old, next) => old.nodeName === next.nodeName && partners.set(next, old).set(old, old);
  for (const next of content.querySelectorAll("[id]")) {
    const old = shown.get(next.id);
    if (!old || !pair(old, next)) continue;
    shown.delete(next.id);
    const [olds, nexts] = [ancestry(old, root), ancestry(next, content)];
    nexts.forEach((each, step) => {
      holders.add(each);
      const isFree = olds.length === nexts.length && [each, olds[step]].every((one) => !one.id && !partners.has(one));
      if (isFree) pair(olds[step], each);
    });
  }
  return { partners, holders };
}

/** For each of `wanted`, its index in `had` or -1. Where they differ, it skips ahead in whichever agrees sooner. */
function lineUp(had, wanted) {
  let from = 0;
  return wanted.map((key, index) => {
    const found = had.indexOf(key, from);
    const due = found > from ? wanted.indexOf(had[from], index) : -1;
    if (found < 0 || (due >= 0 && due - index < found - from)) return -1;
    from = found + 1;
    return found;
  });
}

/** Unlike `replaceChildren`, this leaves be those that stay, with their focus and scroll. */
function arrange(parent, children) {
  const staying = new Set(children);
  for (const each of [...parent.childNodes]) if (!staying.has(each)) each.remove();
  let place = parent.firstChild;
  for (const each of children) {
    if (each === place) place = place.nextSibling;
    else parent.insertBefore(each, place);
  }
}

/** A field can hold more than its HTML says. */
function refill(field, { type, checked, value }) {
  if (type === "checkbox" || type === "radio") field.checked = checked;
  // A half-typed number, such as a lone minus, reads as empty, and must not be cleared for that.
  else if (type !== "file" && field.value !== value && !field.validity.badInput) field.value = value;
}

/**
 * Gives the function that patches `root` to `content`, and that returns the nodes which differed.
 * An empty `data-kept` element stands for the one with its id that is there already.
 */
export function planPatch(root, content) {
  const { partners, holders } = pairUp(root, content);
  const FIELDS = "input, select, textarea";
  const withFields = new Set([...content.querySelectorAll(`form :is(${FIELDS})`)].flatMap((each) => ancestry(each, content)));
  const edits = [];
  const changed = [];

  function planAttributes(old, next) {
    for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (value === old.getAttribute(name) || isOurs(old, name)) continue;
      edits.push(() => (value === null ? old.removeAttribute(name) : old.setAttribute(name, value)));
    }
  }

  function planNode(old, next) {
    if (next.hasAttribute?.("data-kept") || (!withFields.has(next) && old.isEqualNode(next))) return;
    if (next.nodeType !== Node.ELEMENT_NODE) return edits.push(() => (old.data = next.data));
    const before = edits.length;
    planAttributes(old, next);
    planChildren(old, next);
    if (edits.length > before) changed.push(old);
    if (!next.matches(FIELDS)) return;
    const { type, checked, value } = next;
    edits.push(() => refill(old, { type, checked, value }));
  }

  function planChildren(parent, model) {
    const [olds, nexts] = [[...parent.childNodes], [...model.childNodes]];
    // One whose id has gone goes too. Any other can become the next of its kind.
    const places = lineUp(
      olds.map((old) => partners.get(old) ?? (old.id ? old : old.nodeName)),
      nexts.map((next) => partners.get(next) ?? next.nodeName),
    );
    const children = nexts.map((next, index) => olds[places[index]] ?? partners.get(next) ?? (holders.has(next) ? next.cloneNode() : next));
    if (children.length !== olds.length || children.some((each, index) => each !== olds[index])) edits.push(() => arrange(parent, children));
    children.forEach((child, index) => (child === nexts[index] ? changed.push(child) : planNode(child, nexts[index])));
  }

  planChildren(root, content);
  return () => {
    const { activeElement } = root.getRootNode();
    for (const edit of edits) edit();
    // Moving an element takes its focus away.
    if (root.contains(activeElement) && root.getRootNode().activeElement !== activeElement) activeElement.focus({ preventScroll: true });
    return changed;
  };
}
