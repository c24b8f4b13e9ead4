// Checks for the newest browser features that we need, so that an old browser gets an explanation. See
// docs/reference/building.md.

const isRecent = window.DecompressionStream && document.adoptedStyleSheets && CSS.supports("selector(:has(a))");

/** The message for a browser that is too old, or "" if this one is recent enough. */
export const tooOld = isRecent
  ? ""
  : "This browser is too old for Wherewithal, which needs Safari 16.4, Chrome 112, Firefox 121 or later.";
