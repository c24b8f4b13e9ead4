// Carries a frame's characters to a tab of the app's own. The two have separate storage, but the
// same origin, so the new tab can read a value straight from the window that opened it.
let outgoing = "";

export const ownTab = {
  /** Whether this page is inside a frame of another origin. */
  isFramed() {
    try {
      return top.location.origin !== location.origin;
    } catch {
      return true;
    }
  },
  /** Returns false if the browser blocked the tab. */
  open(address, text) {
    outgoing = text;
    return Boolean(window.open(address));
  },
  handOver() {
    const text = outgoing;
    outgoing = "";
    return text;
  },
  /** Returns the text that the frame that opened this tab has left for it, or "". */
  incoming() {
    try {
      return opener.wherewithal.ownTab.handOver();
    } catch {
      return ""; // There is no opener, or it is another site.
    }
  },
};
