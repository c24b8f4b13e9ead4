// Starts the one Python that all of a page's widgets and dice share.
import { importOurs, isOutdated } from "./site.js";

const DWELL_MS = 200;

export const startPython = (onProgress) =>
  importOurs("python").then((loader) => loader.startPython(onProgress, { extraPacks: ["embed"] }));

/** Returns a message about a failed start. `isFinal` means that trying again cannot help. */
export async function explain(error) {
  return (await isOutdated())
    ? { text: "Wherewithal has been updated since this page was opened. Reload the page to use it.", isFinal: true }
    : { text: `The rules did not load. ${error.message}` };
}

let isFetching;

/** Starts Python when a mouse rests on one of `controls` under `root`, or the keyboard reaches one. */
export function fetchOnIntent(root, controls) {
  let timer;
  const fetchAhead = () => {
    if (isFetching || navigator.connection?.saveData) return;
    isFetching = true;
    // A failure is ignored here, because a tap tries again and reports it.
    startPython().catch(() => {});
  };
  // `pointerover` would also fire when the page scrolls under a mouse that is not moving.
  root.addEventListener("pointermove", ({ target, pointerType }) => {
    clearTimeout(timer);
    if (pointerType !== "touch" && target.closest?.(controls)) timer = setTimeout(fetchAhead, DWELL_MS);
  });
  root.addEventListener("pointerout", () => clearTimeout(timer));
  root.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(":focus-visible") && target.closest(controls)) fetchAhead();
  });
}
