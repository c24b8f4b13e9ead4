// Pyodide's own loader. It is bundled apart from python.js, which changes with every Python file, so that it stays
// cached.
export { loadPyodide } from "pyodide";
export { hooks } from "./pyodide-hooks.js";
