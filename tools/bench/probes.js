// Runs before each page under measurement. Times are taken inside the page, not by the driver.
{
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );

  const memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module, imports = {}) => {
    const made = await instantiate(module, imports);
    const all = [(made.instance ?? made).exports, ...Object.values(imports)].flatMap(Object.values);
    memories.push(...all.filter((each) => each instanceof WebAssembly.Memory).slice(0, 1));
    return made;
  };

  const progress = [];
  const started = new Promise((resolve, reject) => {
    let sheet;
    const observer = new MutationObserver(async (changes) => {
      if (changes.some(({ attributeName }) => attributeName === "value")) progress.push(performance.now());
      if (!sheet && document.querySelector(".sheet")) sheet = afterPaint();
      const state = document.documentElement.dataset.state;
      if (state === "failed") reject(new Error(document.querySelector("#loader").textContent));
      if (state !== "ready") return;
      observer.disconnect();
      // The first paint is timed when it reaches the screen, which is later than when it is made.
      const [shown] = performance.getEntriesByName("first-contentful-paint");
      resolve({ ready: performance.now(), sheet: Math.max(await sheet, shown?.startTime ?? 0) });
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-state", "value"] });
  });

  const taps = [];
  let lifted;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
  addEventListener("click", (event) => {
    const handled = performance.now() - lifted;
    if (event.isTrusted) taps.push(afterPaint().then((now) => ({ handled, painted: now - lifted })));
  });

  globalThis.probes = {
    started,
    progress,
    async lastTap() {
      while (!taps.length) await new Promise((resolve) => addEventListener("click", resolve, { once: true }));
      return taps.pop();
    },
    async untilResult() {
      const { shadowRoot } = document.querySelector("wherewithal-widget");
      while (!shadowRoot.querySelector(".result .die")) await afterPaint();
      return { ready: performance.now() - lifted };
    },
    wasmBytes: () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
  };
}
