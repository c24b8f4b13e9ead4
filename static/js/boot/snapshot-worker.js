// Makes the snapshot that snapshot.js looks for, off the page's thread. The build defines LOADER.

addEventListener("message", async ({ data: { name, key } }) => {
  try {
    const memory = await (await import(LOADER)).makeSnapshot();
    const cache = await caches.open(name);
    await Promise.all((await cache.keys()).map((old) => cache.delete(old)));
    await cache.put(key, new Response(memory, { headers: { "Content-Type": "application/octet-stream" } }));
    postMessage("made");
  } catch (error) {
    console.warn(error);
    postMessage(null);
  }
});
