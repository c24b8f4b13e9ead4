// Runs first, so that a browser that the rest would fail in is told why. See docs/building.md.

const isRecent = window.DecompressionStream && document.adoptedStyleSheets && CSS.supports("selector(:has(a))");

/** What to tell the reader, or nothing if this browser will do. */
export const tooOld = isRecent
  ? ""
  : "This browser is too old for Wherewithal, which needs Safari 16.4, Chrome 112, Firefox 121 or later.";
