// The worker: it loads Python, and then passes each request to worker/session.py.
import { loadPyodide } from "pyodide";
// @ts-expect-error: it has no types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json" with { type: "json" };
import { forgetKeptFiles, watchFetches } from "./fetching.js";

/** @param {WorkerReport} report */
const tell = (report) => postMessage(report);
/** @param {unknown} error */
const fail = (error) => tell({ type: "failed", reason: error instanceof Error ? error.message : String(error) });

/** @param {unknown} error */
const failToLoad = (error) => forgetKeptFiles().then(() => fail(error));

/** @param {Runtime} runtime */
async function load({ pyodide: folder, stdlib, archives, size }) {
  const tidy = await watchFetches(size, (percent) => tell({ type: "progress", percent }), failToLoad);
  const [pyodide, ...contents] = await Promise.all([
    loadPyodide({
      indexURL: new URL(folder, location.href).href,
      stdLibURL: new URL(stdlib, location.href).href,
      lockFileContents: /** @type {any} */ ({ info: lock.info, packages: {} }),
      createPyodideModule,
    }),
    ...archives.map(async (name) => (await fetch(new URL(name, location.href))).arrayBuffer()),
  ]);
  pyodide.setStdin({ error: true });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir });
  const session = pyodide.pyimport("website.worker.session").Session();
  await tidy().catch(() => {});
  return session;
}

self.onmessage = async ({ data: runtime }) => {
  try {
    const session = await load(runtime);
    let turn = Promise.resolve(); // a file takes time to read, and the answers must keep their order
    self.onmessage = ({ data: { request, file } }) => {
      turn = turn.then(() => serve(session, request, file)).catch(fail);
    };
    tell({ type: "ready" });
  } catch (error) {
    failToLoad(error);
  }
};

/** @param {any} session @param {string} request @param {Blob | undefined} file */
async function serve(session, request, file) {
  const content = file && new Uint8Array(await file.arrayBuffer());
  tell({ type: "reply", reply: session.answer(request, content) });
}
