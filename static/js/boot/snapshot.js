// A copy of Python's memory, made on this device, from which a return skips starting and importing.
// The build defines SNAPSHOT_WORKER and WASM. The worker's address changes with any Python file.

const { dataset } = document.documentElement;
const CACHE = `wherewithal-snapshot:${new URL(".", location).pathname}`;
const KEY = new URL(`${SNAPSHOT_WORKER}?${encodeURIComponent(navigator.userAgent)}`, location).href;
const UNFINISHED = "wherewithal:restoring";

// Pyodide guards against a crash on iOS in a way that a worker on an iPad cannot see and a snapshot would skip.
const isIos = /iPad|iPhone|iPod/.test(navigator.userAgent) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

/** An empty snapshot is never used or replaced, so this version starts plainly from now on. */
async function giveUp(cause) {
  console.warn("Starting without the snapshot.", cause);
  dataset.snapshot = "refused";
  await caches.open(CACHE).then((cache) => cache.put(KEY, new Response())).catch(() => {});
}

async function find() {
  if (isIos || !navigator.serviceWorker?.controller) return null;
  // Still there if the last try in this tab failed, hung or crashed it.
  if (sessionStorage.getItem(UNFINISHED)) {
    sessionStorage.removeItem(UNFINISHED);
    return giveUp("The last start did not finish.");
  }
  const response = await caches.match(KEY, { cacheName: CACHE });
  if (!response) return null;
  if (!response.headers.has("Content-Type")) return void (dataset.snapshot = "refused");
  sessionStorage.setItem(UNFINISHED, "yes");
  addEventListener("pagehide", () => dataset.state === "loading" && sessionStorage.removeItem(UNFINISHED));
  dataset.snapshot = "used";
  const module = WebAssembly.compileStreaming(fetch(WASM));
  module.catch(() => {});
  return { memory: response.arrayBuffer(), module, onFailure: giveUp };
}

/** What `startPython` restores from, or nothing. A browser may refuse any kind of storage. */
export const findSnapshot = () => find().catch(() => null);

/** Call once the app has started. When it is also stored for offline use, a worker makes a snapshot. */
export function keepSnapshot() {
  if (dataset.snapshot) return sessionStorage.removeItem(UNFINISHED);
  const make = () => {
    // Without the service worker, the files would be downloaded a second time.
    if (isIos || dataset.snapshot || dataset.offline !== "ready" || !navigator.serviceWorker.controller) return;
    dataset.snapshot = "making";
    const worker = new Worker(SNAPSHOT_WORKER, { type: "module" });
    worker.onmessage = worker.onerror = (event) => {
      // Chromium stores the WebAssembly that it has compiled only some seconds later, and a return needs it.
      setTimeout(() => worker.terminate(), 10_000);
      if (event.data) dataset.snapshot = "made";
      else giveUp("None could be made.");
    };
    worker.postMessage({ name: CACHE, key: KEY });
  };
  addEventListener("wherewithal:offline", make);
}
