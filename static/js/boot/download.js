// Fetching that counts bytes, and fails with a reason that a player can act on.

const PATIENCE_MS = 30_000;

const nameOf = (url) => new URL(url).pathname.split("/").pop();
const refused = (url, { status }) => new Error(`The server answered ${status} for ${nameOf(url)}.`);
const stalled = (url) => interrupted(`The download of ${nameOf(url)} has stalled.`);
const lost = (url) =>
  interrupted(
    navigator.onLine
      ? `The connection failed while fetching ${nameOf(url)}.`
      : `You are offline, and ${nameOf(url)} is not on this device yet.`,
  );

// After any other failure a bad file may be in the cache. After this one, what has arrived is worth keeping.
const interrupted = (message) => Object.assign(new Error(message), { isInterruption: true });

/** The `cache` option for the next try after `error`. */
export const cacheAfter = (error) => (error.isInterruption ? "default" : "reload");

// When any file last made progress. On a slow line one file may wait long behind the others.
let lastProgress = 0;

/** `promise`, unless nothing at all arrives for a long time while waiting for `url`. */
export function unlessStalled(url, promise) {
  lastProgress = performance.now();
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (performance.now() - lastProgress > PATIENCE_MS) reject(stalled(url));
    }, 1000);
    promise.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/**
 * Start fetching. `response` is the browser's own, which lets it reuse compiled WebAssembly;
 * `finished` settles when the last byte is in, and is the one that explains a failure.
 */
export function download(url, onBytes = () => {}, cache = "default") {
  const response = globalThis.fetch(url, { cache });
  const read = async () => {
    const fail = () => Promise.reject(lost(url));
    const copy = await response.then((original) => original.clone(), fail);
    if (!copy.ok) throw refused(url, copy);
    const reader = copy.body.getReader();
    for (let chunk; !(chunk = await reader.read().catch(fail)).done; ) {
      lastProgress = performance.now();
      onBytes(chunk.value.length);
    }
  };
  return { response, finished: unlessStalled(url, read()) };
}

/** Throw the reason why a script did not run. Browsers do not say, so ask for its files again. */
export async function diagnose(urls, cause) {
  await Promise.all(urls.map((url) => download(url).finished));
  const detail = cause ? `: ${cause.message}` : ".";
  throw new Error(`This browser could not run ${nameOf(urls[0])}${detail}`);
}

/** Import the first of `urls`. The others are what it imports. */
export const importModule = (...urls) =>
  unlessStalled(urls[0], import(urls[0]).catch((error) => diagnose(urls, error)));
