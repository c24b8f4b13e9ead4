// Starts Python with the app on its path, for the page and for widgets on other sites.
// The build defines FILES ({name: {path, size, slimSize}}), APP_PACKS, PYODIDE_LOCK and PYODIDE_VERSION.
import { cacheAfter, download, importModule } from "./download.js";

const ON_DEMAND = ["icepool", "markdown", "segno"];
const SCRIPTS = ["scanner"];
const PYODIDE = ["launcher", "glue"];

const urlOf = (name) => new URL(FILES[name].path, import.meta.url).href;
const listeners = new Set();
const never = () => new Promise(() => {});
let latest;
let failed = false;
let attempts = 0;
let cache;
let wantsSlim = () => false;

/**
 * Resolves to the page's one Pyodide. After a failure, calling it again tries again.
 * `onProgress(loaded, total)` counts bytes; when they are equal, Python is starting.
 * The app's own page also gives what it found of a `snapshot`, and says when to fetch `slim` files.
 */
export function startPython(onProgress, { snapshot, slim = wantsSlim } = {}) {
  wantsSlim = slim;
  if (onProgress) listeners.add(onProgress);
  if (!latest || failed) {
    failed = false;
    latest = start(snapshot).finally(() => listeners.clear());
    latest.catch((error) => {
      failed = true;
      cache = cacheAfter(error);
    });
  }
  return latest;
}

// With these two, PyScript takes this module for pyodide.mjs. It cannot handle a failure, so
// that is left to whoever called startPython.
export const loadPyodide = () => (latest ?? startPython()).catch(never);
export const version = PYODIDE_VERSION;

/** Python's memory once it has imported and rehearsed the app. Nothing of the player's is in it. */
export async function makeSnapshot() {
  const python = await boot({ _makeSnapshot: true });
  mount(python, await fetchPack("icepool"));
  python.runPython(`__import__("warm_up").everything()`);
  return python.makeMemorySnapshot();
}

async function start(snapshot) {
  if (!globalThis.WebAssembly) {
    throw new Error("WebAssembly is missing or switched off in this browser (Lockdown Mode does that).");
  }
  const found = await snapshot;
  const restored = found && (await restore(found).catch(found.onFailure));
  const python = restored || (await boot());
  python.registerJsModule("wherewithal_host", libraries(python, restored ? ["icepool"] : []));
  return python;
}

async function runPyodide({ launcher, glue }, module, stdlib, options) {
  const { hooks, ...pyodide } = await launcher;
  return new Promise((resolve, reject) => {
    hooks.fetch = (url) =>
      url.pathname.endsWith(".wasm") ? { module, onError: reject } : stdlib.then((zip) => new Response(zip), never);
    pyodide.loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: PYODIDE_LOCK,
      createPyodideModule: async (settings) => (await glue).default(settings),
      ...options,
    }).then(resolve, reject);
  });
}

async function restore({ memory, module }) {
  const [launcher, glue] = PYODIDE.map((name) => import(urlOf(name)));
  const python = await runPyodide({ launcher, glue }, module, Promise.resolve(""), {
    _loadSnapshot: memory,
    async createPyodideModule(settings) {
      const made = await (await glue).default(settings);
      // Pyodide asks for this much at the start, but its WebAssembly fixes the size.
      if (made.HEAP8.length < settings.INITIAL_MEMORY) made._emscripten_resize_heap(settings.INITIAL_MEMORY);
      return made;
    },
  });
  // Dice and ids come from the system, not from this generator. No library should repeat itself either.
  python.runPython(`__import__("random").seed()`);
  return python;
}

async function boot(options) {
  const attempt = attempts++;
  const size = wantsSlim() ? "slimSize" : "size";
  const total = ["wasm", "stdlib", ...APP_PACKS].reduce((sum, name) => sum + FILES[name][size], FILES.glue.size);
  let loaded = 0;
  const count = (bytes) => {
    loaded += bytes;
    if (attempt === attempts - 1) for (const listener of listeners) listener(loaded, total);
  };

  const wasm = fetchFile("wasm", count, cache);
  const [stdlib, ...packs] = ["stdlib", ...APP_PACKS].map((name) => fetchPack(name, count, cache));
  // Browsers remember a failed import, and may have cached a bad file, so a retry needs a new address.
  const [launcher, glue] = PYODIDE.map((name) => importModule(urlOf(name) + (attempt ? `?${Date.now()}` : "")));
  const downloads = Promise.all([wasm.finished, stdlib, ...packs, launcher, glue]);
  glue.then(() => count(FILES.glue.size), () => {});

  // Unpacking takes one file at a time, and the packs are the first to arrive.
  const module = Promise.all([wasm.response, wasm.isSlim && Promise.all([stdlib, ...packs])]).then(async ([response]) =>
    compile(wasm.isSlim ? new Response(await unpack(response), { headers: { "Content-Type": "application/wasm" } }) : response),
  );
  module.catch(() => {});
  const booted = runPyodide({ launcher, glue }, module, stdlib, options).catch(async (error) => {
    await downloads; // A failed download shows up here too, but this explains it better.
    throw new Error(`This browser could not start Python: ${error.message}`);
  });
  const [python] = await Promise.all([booted, downloads]);

  python.runPython(`__import__("gc").freeze(); __import__("gc").enable()`);
  for (const pack of packs) mount(python, await pack);
  return python;
}

// Streaming is faster, but only allowed when the host names the right type.
const compile = async (response) =>
  response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());

/** Each large file has a slim twin in xz, which is slower to unpack and so is only for a first visit. */
function fetchFile(name, onBytes, cache) {
  const isSlim = wantsSlim();
  return { isSlim, ...download(urlOf(name) + (isSlim ? ".xz" : ""), onBytes, cache) };
}

async function unpack(response) {
  await importModule(urlOf("unpack"));
  return unpackXz(response.body);
}

async function fetchPack(name, onBytes, cache) {
  const { response, finished, isSlim } = fetchFile(name, onBytes, cache);
  await finished;
  const stream = isSlim ? await unpack(await response) : (await response).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer().catch(() => {
    throw new Error(`The server sent a damaged ${FILES[name].path}.`);
  });
  return new Uint8Array(bytes);
}

function mount(python, pack) {
  python.FS.writeFile("/tmp/pack", pack, { canOwn: true });
  python.runPython(`__import__("packs").mount("/tmp/pack")`);
}

/** What the app fetches only when it needs it. */
function libraries(python, atHand) {
  const loaded = new Set(atHand);
  const loading = new Map();
  const retries = {};
  const fetchLibrary = async (name) => {
    if (SCRIPTS.includes(name)) await importModule(urlOf(name));
    else if (ON_DEMAND.includes(name)) mount(python, await fetchPack(name, undefined, retries[name]));
    else throw new Error(`There is no library called ${name}.`);
    loaded.add(name);
  };
  return {
    has: (name) => loaded.has(name),
    async load(name) {
      if (!loaded.has(name) && !loading.has(name)) {
        loading.set(name, fetchLibrary(name));
        loading.get(name).catch((error) => {
          loading.delete(name);
          retries[name] = cacheAfter(error);
        });
      }
      await loading.get(name);
    },
  };
}
