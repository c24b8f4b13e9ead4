// Pyodide's own loader. It is apart from python.js, which changes with every Python file.
export { loadPyodide } from "pyodide";
export { hooks } from "./pyodide-hooks.js";
