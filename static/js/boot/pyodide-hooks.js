// Pyodide's loader reports no progress, and hangs when a download or a compilation fails.
// The build puts these in place of two globals inside our copy of it. The page's own are untouched.

// For the .wasm file, `fetch` returns what `instantiate` takes; Pyodide only passes it on.
export const hooks = { fetch: null };

const fetchForPyodide = (url) => hooks.fetch(url);

async function instantiate({ module: pending, onError }, imports) {
  try {
    const module = await pending;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    onError(error);
    return new Promise(() => {});
  }
}

export { fetchForPyodide as fetch, instantiate as "WebAssembly.instantiateStreaming" };
