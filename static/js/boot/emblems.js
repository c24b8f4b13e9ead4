// The emblems' drawings. Their places are kept for them, so the page neither waits nor shifts.
import { afterPaint } from "../dom/after-paint.js";

export function fetchEmblems(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  afterPaint(() => document.head.append(link));
}
