// A snapshot is a copy of Python's memory, made on this device. A later visit restores it, and so skips starting Python
// and importing the app.
// The build defines SNAPSHOT_WORKER and WASM. The worker's address changes with any Python file.

const { dataset } = document.documentElement;
const CACHE = `wherewithal-snapshot:${new URL(".", location).pathname}`;
const KEY = new URL(`${SNAPSHOT_WORKER}?${encodeURIComponent(navigator.userAgent)}`, location).href;
const UNFINISHED = "wherewithal:restoring";

// Pyodide works around a crash on iOS as it starts. A worker on an iPad cannot tell that it needs that, so its snapshot
// would lack the workaround.
const isIos = /iPad|iPhone|iPod/.test(navigator.userAgent) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

/** Stores an empty snapshot, which is never used or replaced. This version then always starts without one. */
async function giveUp(cause) {
  console.warn("Starting without the snapshot.", cause);
  dataset.snapshot = "refused";
  await caches.open(CACHE).then((cache) => cache.put(KEY, new Response())).catch(() => {});
}

async function find() {
  if (isIos || !navigator.serviceWorker?.controller) return null;
  // The flag is still set if the last restore in this tab failed, hung or crashed.
  if (sessionStorage.getItem(UNFINISHED)) {
    sessionStorage.removeItem(UNFINISHED);
    return giveUp("The last start did not finish.");
  }
  const response = await caches.match(KEY, { cacheName: CACHE });
  if (!response) return null;
  if (!response.headers.has("Content-Type")) {
    // This is the empty snapshot that giveUp stored.
    dataset.snapshot = "refused";
    return null;
  }
  sessionStorage.setItem(UNFINISHED, "yes");
  addEventListener("pagehide", () => {
    // Leaving the page during the start is not a failure of the snapshot.
    if (dataset.state === "loading") sessionStorage.removeItem(UNFINISHED);
  });
  dataset.snapshot = "used";
  const module = WebAssembly.compileStreaming(fetch(WASM));
  module.catch(() => {});
  return { memory: response.arrayBuffer(), module, onFailure: giveUp };
}

/** Resolves to the snapshot for `startPython`, or to nothing if there is none or storage is denied. */
export const findSnapshot = () => find().catch(() => null);

/**
 * Call this once the app has started. If there is no snapshot, a worker makes one when the offline copy is complete.
 */
export function ensureSnapshot() {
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
