// The service worker. It stores one complete version of the site for offline use.
// The build defines HASHES ({address: integrity}), PAGE_BUILDS ({page: its data-build}), HOME (the app's page,
// from the root), UNPACK, and EMBED_NAMES (what the pattern ASSET_NAME finds in embed.js).
//
// All versions share one cache, keyed by content. So an update fetches only what changed, an
// interrupted one resumes, and neither can touch a file that the running version uses.

importScripts(UNPACK);

const { scope } = registration;
const CACHE = `wherewithal:${new URL(scope).pathname}`;
const BUILD = PAGE_BUILDS["index.html"];
const hashes = new Map(Object.entries(HASHES));

const isAsset = (address) => address.startsWith("assets/");
const keyOf = (address) =>
  scope + address + (isAsset(address) ? "" : `?${encodeURIComponent(hashes.get(address))}`);

/** Fetches a file, and fails unless it belongs to this version. */
async function fetchOurs(url, address, cache) {
  if (/\.(wasm|pack)$/.test(address)) return fromXzCopy(address, cache);
  if (!address.endsWith(".html")) return fetch(url, { cache, integrity: hashes.get(address) });
  // Hosts add scripts to pages and rewrite their links, so a page is checked by its data-build and its closing tag.
  const response = await fetch(url, { cache });
  const text = await response.clone().text();
  if (response.ok && text.includes(PAGE_BUILDS[address]) && text.includes("</html>")) return response;
  throw new Error(`${address} is not of this version.`);
}

/** Downloads a large file as xz, and converts it to the form that is quickest to start from. */
async function fromXzCopy(address, cache) {
  const content = unpackXz((await fetch(`${address}.xz`, { cache, integrity: hashes.get(address) })).body);
  return address.endsWith(".wasm")
    ? new Response(content, { headers: { "Content-Type": "application/wasm" } })
    : new Response(content.pipeThrough(new CompressionStream("deflate")));
}

/** Most updates change only the file names in embed.js, so the stored copy can often be patched with no download. */
async function patchedEmbedScript(cache) {
  const older = await cache.match(`${scope}embed.js`, { ignoreSearch: true, ignoreVary: true });
  if (!older) return null;
  const names = [...EMBED_NAMES];
  const bytes = new TextEncoder().encode((await older.text()).replace(new RegExp(ASSET_NAME, "g"), () => names.shift()));
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  return hashes.get("embed.js") === `sha256-${hash}` ? new Response(bytes, older) : null;
}

/** Fetches a file, preferring the copy that the page has just put in the browser's cache. */
async function fetchVerified(address) {
  const visited = address === "index.html" ? HOME || "./" : address;
  const response = await fetchOurs(visited, address, "force-cache").catch(() => fetchOurs(address, address, "reload"));
  // Some hosts redirect page.html to page, and a navigation refuses a redirected response.
  return response.redirected ? new Response(response.body, response) : response;
}

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const missing = [...hashes.keys()].filter((address) => !stored.has(keyOf(address)));
  const results = await Promise.allSettled(
    missing.map(async (address) => {
      const renamed = address === "embed.js" && (await patchedEmbedScript(cache));
      await cache.put(keyOf(address), renamed || (await fetchVerified(address)));
    }),
  );
  const failure = results.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

/** Deletes other versions' files, unless another tab or a coming update may need them. */
async function deleteOldFiles() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(scope)).length === 1;
  if (!alone || registration.installing || registration.waiting) return;
  const needed = new Set([...hashes.keys()].map(keyOf));
  await Promise.all(stored.filter(({ url }) => !needed.has(url)).map((key) => cache.delete(key)));
}

/** Downloads whatever the browser has evicted, and tells the page whether the offline copy is complete. */
async function check(page, pageBuild) {
  const complete = await storeMissing().then(() => true, () => false);
  if (pageBuild === BUILD) await deleteOldFiles().catch(() => {});
  await claimed;
  page.postMessage({ build: BUILD, complete });
}

async function respond(request, address) {
  const options = { cacheName: CACHE, ignoreVary: true };
  const stored = await caches.match(keyOf(address), options).catch(() => undefined);
  return stored ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(storeMissing()));
let claimed;
addEventListener("activate", (event) => event.waitUntil((claimed = clients.claim())));

addEventListener("message", (event) => {
  if (event.data.activate) event.waitUntil(skipWaiting());
  if (event.data.check) event.waitUntil(check(event.source, event.data.check));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).split(/[?#]/)[0];
  // Some hosts drop ".html" from links.
  const address = hashes.has(`${path}.html`) ? `${path}.html` : path.replace(/(^|\/)$/, "$1index.html");
  // An asset that is not this version's may be one that an older tab still needs.
  if (hashes.has(address) || isAsset(address)) event.respondWith(respond(request, address));
});
