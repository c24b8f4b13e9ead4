// Pyodide's loader reports no progress, and hangs when a download or a compilation fails.
// The build puts these in place of two globals inside our copy of it. The page's own are untouched.

// For the .wasm file, `fetch` returns what `instantiate` takes; Pyodide only passes it on.
export const hooks = { fetch: null };

const fetchForPyodide = (url) => hooks.fetch(url);

async function instantiate({ response: pending, onError }, imports) {
  const response = await pending;
  try {
    // Streaming is faster, but only allowed when the host names the right type.
    return response.headers.get("Content-Type") === "application/wasm"
      ? await globalThis.WebAssembly.instantiateStreaming(response, imports)
      : await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    onError(error);
    throw error;
  }
}

export { fetchForPyodide as fetch, instantiate as "WebAssembly.instantiateStreaming" };
