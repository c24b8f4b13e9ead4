/** Runs `work` after the next paint. A hidden tab never paints, so there it runs as the next task. */
export const afterPaint = (work) => (document.hidden ? setTimeout(work) : requestAnimationFrame(() => setTimeout(work)));
