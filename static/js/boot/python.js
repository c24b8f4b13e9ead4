// Starts Python with the app on its path, for the page and for widgets on other sites.
// The build defines FILES ({name: {path, size, xzSize}}), APP_PACKS, ON_DEMAND, PYODIDE_LOCK and PYODIDE_VERSION.
import { cacheAfter, download, importModule } from "./download.js";

const SCRIPTS = ["scanner", "pasting"];
const PYODIDE = ["launcher", "glue"];

const urlOf = (name) => new URL(FILES[name].path, import.meta.url).href;
const listeners = new Set();
const never = () => new Promise(() => {});
let starting;
let failed = false;
let attempts = 0;
let cache;
let wantsXz = () => false;

/**
 * Resolves to the page's one Pyodide. After a failure, calling it again retries. `onProgress(loaded, total)` counts
 * bytes; when they are equal, Python is starting. The app's own page also passes a promise of its `snapshot`, and
 * `useXz`, which says whether to download the xz copies of the large files. Widgets pass the `extraPacks` that they
 * need from the start.
 */
export function startPython(onProgress, { snapshot, useXz = wantsXz, extraPacks = [] } = {}) {
  wantsXz = useXz;
  if (onProgress) listeners.add(onProgress);
  if (!starting || failed) {
    failed = false;
    starting = start(snapshot, extraPacks).finally(() => listeners.clear());
    starting.catch((error) => {
      failed = true;
      cache = cacheAfter(error);
    });
  }
  return starting;
}

// These two exports let PyScript use this module in place of pyodide.mjs. PyScript cannot handle a failed start, so
// here it never settles, and the caller of startPython reports the failure.
export const loadPyodide = () => (starting ?? startPython()).catch(never);
export const version = PYODIDE_VERSION;

/** Returns Python's memory after it has imported the app and warmed its caches. It holds none of the player's data. */
export async function makeSnapshot() {
  const python = await boot(APP_PACKS, { _makeSnapshot: true });
  mount(python, await fetchPack("icepool"));
  python.runPython(`__import__("warm_up").everything()`);
  return python.makeMemorySnapshot();
}

async function start(snapshot, extraPacks) {
  if (!globalThis.WebAssembly) {
    throw new Error("WebAssembly is missing or switched off in this browser (Lockdown Mode does that).");
  }
  const found = await snapshot;
  const restored = found && (await restore(found).catch(found.onFailure));
  const python = restored || (await boot([...APP_PACKS, ...extraPacks]));
  python.registerJsModule("wherewithal_host", libraries(python, restored ? ["icepool"] : extraPacks));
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
      // Pyodide asks for enough memory to hold the snapshot, but the WebAssembly module ignores that setting.
      if (made.HEAP8.length < settings.INITIAL_MEMORY) made._emscripten_resize_heap(settings.INITIAL_MEMORY);
      return made;
    },
  });
  // A snapshot would repeat the same random numbers. Dice and ids do not use this generator, but a library might.
  python.runPython(`__import__("random").seed()`);
  return python;
}

async function boot(packNames, options) {
  const attempt = attempts++;
  const size = wantsXz() ? "xzSize" : "size";
  const total = ["wasm", "stdlib", ...packNames].reduce((sum, name) => sum + FILES[name][size], FILES.glue.size);
  let loaded = 0;
  const count = (bytes) => {
    loaded += bytes;
    if (attempt === attempts - 1) for (const listener of listeners) listener(loaded, total);
  };

  const wasm = fetchFile("wasm", count, cache);
  const [stdlib, ...packs] = ["stdlib", ...packNames].map((name) => fetchPack(name, count, cache));
  // Browsers remember a failed import, and may have cached a bad file, so a retry needs a new address.
  const [launcher, glue] = PYODIDE.map((name) => importModule(urlOf(name) + (attempt ? `?${Date.now()}` : "")));
  const downloads = Promise.all([wasm.finished, stdlib, ...packs, launcher, glue]);
  glue.then(() => count(FILES.glue.size), () => {});

  // The xz decoder handles one file at a time, so the packs, which arrive first, are unpacked first.
  const module = wasm.response.then(async (response) => {
    if (!wasm.isXz) return compile(response);
    await Promise.all([stdlib, ...packs]);
    return compile(new Response(await unpack(response), { headers: { "Content-Type": "application/wasm" } }));
  });
  module.catch(() => {});
  const booted = runPyodide({ launcher, glue }, module, stdlib, options).catch(async (error) => {
    await downloads; // If a download has failed, its error is clearer than Pyodide's.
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

/** Each large file has an xz copy. It is smaller but slower to unpack, so only a first visit uses it. */
function fetchFile(name, onBytes, cache) {
  const isXz = wantsXz();
  return { isXz, ...download(urlOf(name) + (isXz ? ".xz" : ""), onBytes, cache) };
}

async function unpack(response) {
  await importModule(urlOf("unpack"));
  return unpackXz(response.body);
}

async function fetchPack(name, onBytes, cache) {
  const { response, finished, isXz } = fetchFile(name, onBytes, cache);
  await finished;
  const stream = isXz ? await unpack(await response) : (await response).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer().catch(() => {
    throw new Error(`The server sent a damaged ${FILES[name].path}.`);
  });
  return new Uint8Array(bytes);
}

function mount(python, pack) {
  python.FS.writeFile("/tmp/pack", pack, { canOwn: true });
  python.runPython(`__import__("packs").mount("/tmp/pack")`);
}

/** Returns Python's `wherewithal_host` module, which loads libraries on first use. */
function libraries(python, preloaded) {
  const loaded = new Set(preloaded);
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
