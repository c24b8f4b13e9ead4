// Updates the DOM to match new HTML, with Idiomorph.
import { Idiomorph } from "idiomorph";

/** Makes `root` match `content`, and returns the nodes that differed. */
export function morph(root, content) {
  const hasForm = content.querySelector("form");
  const changed = [];
  const callbacks = {
    beforeNodeMorphed(old, next) {
      // Equal nodes are skipped, except around a form, whose fields can hold more than their HTML says.
      return !old.isEqualNode(next) || Boolean(hasForm && (old.closest?.("form") || old.querySelector?.("form")));
    },
    beforeAttributeUpdated(name, element) {
      // A dialog is opened with showModal, so the new HTML never has its `open` attribute.
      if (name === "open") return !element.matches("dialog");
      // A half-typed number, such as a lone minus, reads as empty, and must not be cleared for that.
      return !(name === "value" && element.validity?.badInput);
    },
    afterNodeMorphed: (node) => changed.push(node),
    afterNodeAdded: (node) => changed.push(node),
  };
  Idiomorph.morph(root, content, { morphStyle: "innerHTML", callbacks });
  return changed;
}
