// Dragging, with SortableJS. The library follows the pointer and moves no node: a drop is sent to
// Python like a tap, and Python draws the result. The build defines SORTABLE, the library's address.
//
// A `data-drag` child of a `data-drag-list` can be dropped on a `data-drop` in another list.
// `data-drop` holds an action, which gets the JSON in `data-drag` as its argument `dragged`.

// A finger must rest this long first, so that a scroll never starts a drag.
const HOLD_MS = 300;
const LIST = "[data-drag-list]";

let library;
const prepared = new WeakSet();

function dropTargetAt(event, from) {
  const { clientX, clientY } = event.changedTouches?.[0] ?? event;
  const target = document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");
  return target && !from.contains(target) ? target : null;
}

function makeSortable(Sortable, list, send) {
  let marked;
  const mark = (target) => {
    marked?.removeAttribute("data-over");
    marked = target;
    marked?.setAttribute("data-over", "");
  };
  const follow = (event) => mark(dropTargetAt(event, list));
  Sortable.create(list, {
    draggable: "[data-drag]",
    sort: false,
    onMove: () => false,
    delay: HOLD_MS,
    delayOnTouchOnly: true,
    touchStartThreshold: 6,
    // The library draws the dragged copy itself, outside the part of the page that Python redraws.
    forceFallback: true,
    fallbackOnBody: true,
    fallbackTolerance: 6,
    onStart() {
      Sortable.ghost.dataset.skin = list.closest("[data-skin]").dataset.skin;
      Sortable.ghost.inert = true;
      addEventListener("pointermove", follow);
    },
    onEnd({ item, originalEvent }) {
      removeEventListener("pointermove", follow);
      mark(null);
      // The library swallows the next click. A finger's drag ends without one, so give it one
      // here, or the player's next tap would be lost.
      setTimeout(() => document.documentElement.click());
      if (!originalEvent || originalEvent.type.endsWith("cancel")) return;
      const target = dropTargetAt(originalEvent, list);
      if (!target) return;
      const action = JSON.parse(target.dataset.drop);
      const args = { ...action.args, dragged: JSON.parse(item.dataset.drag) };
      // After the library has tidied up, because the page is redrawn at once.
      queueMicrotask(() => send({ action: { ...action, args }, place: {} }, target));
    },
  });
}

function prepare(list, send) {
  let ready;
  let press;
  const load = async () => {
    const { default: Sortable } = await (library ??= import(new URL(SORTABLE, location)));
    makeSortable(Sortable, list, send);
    // The library has missed a press that began while it was loading.
    press?.target.dispatchEvent(new PointerEvent("pointerdown", press));
  };
  // Without the library, items still move by two taps.
  list.addEventListener("pointerover", () => (ready ??= load().catch(console.warn)));
  list.addEventListener("pointerdown", (event) => (press = event));
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) list.addEventListener(type, () => (press = null));
  // A browser decides when a touch begins whether a script may stop it from scrolling.
  list.addEventListener("touchmove", () => {}, { passive: false });
}

/** Call after each drawing. `send(tap, element)` gets the drops. */
export function allowDragging(root, send) {
  for (const list of root.querySelectorAll(LIST)) {
    if (prepared.has(list) || list.closest("fieldset:disabled")) continue;
    prepared.add(list);
    prepare(list, send);
  }
}
