// The build puts this before Pyodide's own module, where it hides stack switching (JSPI) from that module alone.
// We never switch stacks, and Chromium's heap profiler crashes the tab when it samples a side stack.
const WebAssembly = Object.defineProperties({}, Object.getOwnPropertyDescriptors(globalThis.WebAssembly ?? {}));
for (const name of ["Suspending", "Suspender", "promising"]) delete WebAssembly[name];
