// Pyodide's loader reports no progress, and hangs when a download or a compilation fails.
// The build substitutes these functions for two globals inside our copy of it. The page's globals are untouched.

// python.js sets `fetch`. For the .wasm file it returns the argument of `instantiate`, which Pyodide only passes on.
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
