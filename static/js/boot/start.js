// Starts Python and PyScript side by side, shows progress, and says why if they do not start.
// The build defines LOADER, EMBLEMS, PYSCRIPT (its modules), MODULES (all that a start imports) and
// AT_START ({address: size}), and puts this script inside index.html.
import { tooOld } from "./too-old.js";
import { cacheAfter, diagnose, download, importModule } from "./download.js";
import { fetchEmblems } from "./emblems.js";
import { isFirstVisit, setUpOffline } from "./offline.js";
import { findSnapshot, ensureSnapshot } from "./snapshot.js";

const root = document.documentElement;
const [text, bar, retry] = document.querySelector("#loader").children;
const main = document.querySelector('script[type="py"]');

function showProgress(loaded, total) {
  if (root.dataset.state !== "loading") return;
  bar.value = loaded / total;
  if (loaded >= total) text.textContent = "Starting…";
}

function fail(error) {
  console.error(error);
  if (root.dataset.state !== "loading") return;
  // Only a PythonError has a type. Its message is the whole traceback.
  const cause = error.type ? `Python reported ${error.message.trim().split("\n").pop()}` : error.message;
  text.textContent = `Wherewithal could not start. ${cause}`;
  bar.hidden = true;
  retry.hidden = false;
  retry.onclick = () => tryAgain(error);
  root.dataset.state = "failed";
}

const asFetched = (path) => (isFirstVisit() ? path : path.replace(/\.xz$/, ""));

async function tryAgain(error) {
  // A plain reload would take hashed files from the browser's cache, even one that arrived damaged.
  if (cacheAfter(error) === "reload") {
    text.textContent = "Fetching Wherewithal afresh…";
    bar.hidden = false;
    retry.hidden = true;
    const total = Object.values(AT_START).reduce((sum, size) => sum + size);
    let loaded = 0;
    const count = (bytes) => {
      loaded += bytes;
      bar.value = loaded / total;
    };
    await Promise.allSettled(Object.keys(AT_START).map((path) => download(new URL(asFetched(path), location), count, "reload").finished));
  }
  offline.reload();
}

const load = (...addresses) => importModule(...addresses.map((path) => new URL(path, location)));

/** PyScript opens IndexedDB before anything else, and never recovers if that fails. */
function canOpenIndexedDB() {
  return new Promise((resolve) => {
    const request = indexedDB.open("wherewithal-probe");
    request.onerror = () => resolve(false);
    request.onsuccess = () => {
      request.result.close();
      resolve(true);
    };
    setTimeout(resolve, 3000, false);
  }).catch(() => false);
}

async function runWithPyScript() {
  const { hooks } = await load(...PYSCRIPT);
  // We start no workers, and PyScript prepares this hook for them with eval, which our CSP forbids.
  hooks.worker.onBeforeRunAsync.clear();
  await new Promise((resolve, reject) => {
    main.addEventListener("py:done", resolve);
    // PyScript hands an exception to stderr instead of throwing it.
    hooks.main.onReady.add(({ io }) => {
      io.stderr = (output) => (output instanceof Error ? reject(output) : console.error(output));
    });
  });
}

/** Resolves after the first paint. The timeout covers a hidden tab, which never paints. */
function firstPaint() {
  return new Promise((resolve) => {
    new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
    setTimeout(resolve, document.hidden ? 0 : 200);
  });
}

async function start() {
  if (!window.wherewithal) await diagnose([document.querySelector("#early").src]);
  // Loading Python any sooner would delay the painting of the cached view.
  await firstPaint();
  for (const href of MODULES) document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  const snapshot = findSnapshot();
  const python = (await load(LOADER)).startPython(showProgress, { snapshot, useXz: isFirstVisit });
  const app = canOpenIndexedDB().then(async (can) =>
    can ? runWithPyScript() : (await python).runPython(main.textContent),
  );
  await Promise.all([python, app]);
  ensureSnapshot();
}

const offline = tooOld ? null : setUpOffline();
if (tooOld) {
  text.textContent = tooOld;
  bar.hidden = true;
  root.dataset.state = "failed";
} else {
  fetchEmblems(EMBLEMS);
  // The service worker is registered last, so that it finds the large files in the browser's cache.
  start().catch(fail).finally(offline.register);
}
