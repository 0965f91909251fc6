// The learner's work into a notebook, and back out. Cells are matched by what they are, never by where they are.

/** @typedef {{id?: string, cell_type: string, source: string | string[], metadata: any}} NotebookCell */

/** Of a raw cell that holds work for which the lesson has no cell. Raw, so that it does not run. */
const LEFTOVER = "leftover-work";

/** @param {NotebookCell} cell */
const sourceOf = ({ source }) => [source].flat().join("").replaceAll(/\r\n?/g, "\n");

/** @param {CellData} cell */
const isTask = ({ kind }) => kind === "exercise" || kind === "question";

/** @param {NotebookCell} cell @param {CellData} own */
const checks = (cell, own) => isTask(own) && sourceOf(cell).match(/^check\(\s*["'](\w+)["']/m)?.[1] === own.name;

/** The lesson's cell that a notebook's cell is, by its id or else by what it checks. @param {NotebookCell} cell @param {CellData[]} cells */
function counterpart(cell, cells) {
  return (
    cells.find(({ id, code }) => (id ? id === cell.id : code === sourceOf(cell))) ??
    cells.find((own) => checks(cell, own))
  );
}

/**
 * @param {{cells: NotebookCell[], nbformat_minor: number}} notebook @param {CellData[]} cells
 * @param {Map<string, string>} work code by name @param {Set<string>} stale names whose saved outputs no longer hold
 */
export function withWork(notebook, cells, work, stale) {
  const left = new Map(work);
  const filled = notebook.cells.map((cell) => {
    const name = cell.cell_type === "code" ? counterpart(cell, cells)?.name : undefined;
    if (name === undefined || !(left.has(name) || stale.has(name))) return cell;
    const source = left.get(name) ?? cell.source;
    left.delete(name);
    return { ...cell, source, outputs: [], execution_count: null };
  });
  const leftovers = [...left].map(([name, source], k) => {
    const id = notebook.nbformat_minor >= 5 ? { id: `${LEFTOVER}-${k}` } : {};
    return { ...id, cell_type: "raw", metadata: { [LEFTOVER]: name }, source };
  });
  return { ...notebook, cells: [...filled, ...leftovers] };
}

/** The code in a notebook that differs from the lesson's, by name. @param {string} text @param {CellData[]} cells @param {string} file */
export function workIn(text, cells, file) {
  /** @type {Map<string, string>} */
  const work = new Map();
  const given = cellsOf(text, file);
  // Lessons share such ids as "imports", but no exercise.
  if (cells.some(isTask) && !given.some((cell) => cells.some((own) => checks(cell, own))))
    throw new Error(`${file} is not this lesson's notebook. Open its own lesson, and load it there.`);
  for (const [k, cell] of given.entries()) {
    const [code, own] = [sourceOf(cell), cell.cell_type === "code" ? counterpart(cell, cells) : undefined];
    if (cell.cell_type === "raw" && cell.metadata?.[LEFTOVER]) work.set(String(cell.metadata[LEFTOVER]), code);
    if (cell.cell_type !== "code" || !code.trim()) continue;
    if (code === own?.code) continue;
    // Of a cell and its copy, the later one is the answer, as it is when the notebook runs.
    if (own && work.has(own.name)) work.set(`${own.name} (copy ${k})`, String(work.get(own.name)));
    work.set(own?.name ?? `added cell ${cell.id ?? k}`, code);
  }
  return work;
}

/** @param {string} text @param {string} file @returns {NotebookCell[]} */
function cellsOf(text, file) {
  try {
    const { cells } = JSON.parse(text);
    if (cells.every((/** @type {NotebookCell} */ cell) => cell.cell_type && cell.source !== undefined)) return cells;
  } catch {}
  throw new Error(`${file} is not a notebook, or is damaged.`);
}
