// Run precompile.py in Pyodide, whose bytecode no other Python writes, on a folder of packages.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", process.argv[2]);
pyodide.mountNodeFS("/compiled", process.argv[3]);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // or Node would quote the megabyte-long line that threw it
  process.exit(1);
}
