// Run a Python file in Pyodide: node run.mjs SCRIPT WORK LIBRARIES STDLIB OPTIMIZE
// The script sees the folders WORK as /job and LIBRARIES as /libraries.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, work, libraries, stdLibURL, optimize] = process.argv.slice(2);
const env = {
  PYTHONOPTIMIZE: optimize,
  // Column numbers are a quarter of the bytecode, and no use in a traceback without source.
  PYTHONNODEBUGRANGES: "1",
  // These two make the bytecode the same in every build.
  PYTHONHASHSEED: "0",
  SOURCE_DATE_EPOCH: "1000000000",
};

try {
  const python = await loadPyodide({ stdLibURL, env });
  python.mountNodeFS("/job", work);
  python.mountNodeFS("/libraries", libraries);
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
