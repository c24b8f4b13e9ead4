// Downloads files with progress, and turns each kind of failure into a message that a player can act on.

const STALL_TIMEOUT_MS = 30_000;

const nameOf = (url) => new URL(url).pathname.split("/").pop();
const refused = (url, { status }) => new Error(`The server answered ${status} for ${nameOf(url)}.`);
const stalled = (url) => interrupted(`The download of ${nameOf(url)} has stalled.`);
const lost = (url) =>
  interrupted(
    navigator.onLine
      ? `The connection failed while fetching ${nameOf(url)}.`
      : `You are offline, and ${nameOf(url)} is not on this device yet.`,
  );

// An interruption is a network failure, so what is already cached is still good. Other failures may be a bad file.
const interrupted = (message) => Object.assign(new Error(message), { isInterruption: true });

/** Returns the `cache` option for the retry after `error`. */
export const cacheAfter = (error) => (error.isInterruption ? "default" : "reload");

// When any file last made progress. On a slow line one file may wait long behind the others.
let lastProgress = 0;

/** Resolves as `promise` does, but rejects if no file makes any progress for a long time. */
export function unlessStalled(url, promise) {
  lastProgress = performance.now();
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (performance.now() - lastProgress > STALL_TIMEOUT_MS) reject(stalled(url));
    }, 1000);
    promise.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/**
 * Starts a download. `response` is the browser's own object, which lets it reuse compiled WebAssembly. `finished`
 * resolves after the last byte, or rejects with a readable reason.
 */
export function download(url, onBytes = () => {}, cache = "default") {
  const response = globalThis.fetch(url, { cache });
  const read = async () => {
    const fail = () => Promise.reject(lost(url));
    const copy = await response.then((original) => original.clone(), fail);
    if (!copy.ok) throw refused(url, copy);
    const reader = copy.body.getReader();
    while (true) {
      const chunk = await reader.read().catch(fail);
      if (chunk.done) return;
      lastProgress = performance.now();
      onBytes(chunk.value.length);
    }
  };
  return { response, finished: unlessStalled(url, read()) };
}

/**
 * Throws the reason why a script did not run. Browsers do not give one, so this fetches its files again to find out.
 */
export async function diagnose(urls, cause) {
  await Promise.all(urls.map((url) => download(url).finished));
  const detail = cause ? `: ${cause.message}` : ".";
  throw new Error(`This browser could not run ${nameOf(urls[0])}${detail}`);
}

/** Imports the first of `urls`. The others are its dependencies, which are checked if the import fails. */
export const importModule = (...urls) =>
  unlessStalled(urls[0], import(urls[0]).catch((error) => diagnose(urls, error)));
