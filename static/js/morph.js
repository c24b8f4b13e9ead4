// Updates the DOM to match new HTML, with Idiomorph.
import { Idiomorph } from "idiomorph";

/**
 * Makes `root` match `content`, and returns the nodes that differed.
 * An empty `data-kept` element stands for the one with its id that is there already.
 */
export function morph(root, content) {
  const find = (id) => root.getRootNode().getElementById(id);
  const kept = new Map([...content.querySelectorAll("[data-kept]")].map(({ id }) => [id, find(id)]));
  const hasForm = content.querySelector("form");
  const changed = [];
  const callbacks = {
    beforeNodeMorphed(old, next) {
      if (kept.has(next.id)) return !(old.id === next.id && kept.delete(next.id));
      // Equal nodes are skipped, except around a form, whose fields can hold more than their HTML says.
      return !old.isEqualNode(next) || Boolean(hasForm && (old.closest?.("form") || old.querySelector?.("form")));
    },
    beforeAttributeUpdated(name, element) {
      // A dialog is opened by script, so its HTML never says that it is open.
      if (name === "open") return !element.matches("dialog");
      // A half-typed number, such as a lone minus, reads as empty, and must not be cleared for that.
      return !(name === "value" && element.validity?.badInput);
    },
    afterNodeMorphed: (node) => changed.push(node),
    afterNodeAdded: (node) => changed.push(node),
  };
  Idiomorph.morph(root, content, { morphStyle: "innerHTML", callbacks });
  // A kept element that moved to another parent has left its empty stand-in there.
  for (const [id, element] of kept) find(id).replaceWith(element);
  return changed;
}
