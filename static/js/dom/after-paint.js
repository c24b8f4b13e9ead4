/** A task that is queued in a frame runs after that frame's paint. A hidden tab has no frames. */
export const afterPaint = (work) => (document.hidden ? setTimeout(work) : requestAnimationFrame(() => setTimeout(work)));
