// Loads the style sheet that draws the emblems. The layout reserves their space, so nothing waits for it or shifts.
import { afterPaint } from "../dom/after-paint.js";

export function fetchEmblems(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  afterPaint(() => document.head.append(link));
}
