import assert from "node:assert/strict";
import { test } from "node:test";
import { withWork, workIn } from "../../website/scripts/notebook_file.js";

const CELLS = [
  { name: "load", id: "load", kind: "code", code: "x = 1\ny = 2" },
  { name: "mse", id: "task", kind: "exercise", code: 'check("mse", ...)' },
  { name: "show", id: "show", kind: "code", code: "print(x)" },
];
const asCell = ({ id, code }) => ({
  id,
  cell_type: "code",
  metadata: { tags: [id] },
  source: code.split(/(?<=\n)/),
  outputs: ["old"],
});
const notebook = (cells) => ({ nbformat_minor: 5, cells: cells.map(asCell) });
const WORK = new Map([
  ["load", "x = 3"],
  ["mse", 'check("mse", f)'],
  ["gone", "kept = True"],
]);

test("work goes into a notebook and comes back, wherever its cells have moved", () => {
  for (const order of [CELLS, CELLS.toReversed(), [CELLS[1]], [{ ...CELLS[1], id: "renamed" }, CELLS[0]]]) {
    const filled = withWork(notebook(order), CELLS, WORK, new Set(["show"]));
    assert.deepEqual(workIn(JSON.stringify(filled), CELLS, "a.ipynb"), WORK);
    for (const [k, { id }] of order.entries()) {
      const { id: kept, metadata, outputs } = filled.cells[k];
      assert.deepEqual([kept, metadata, outputs], [id, { tags: [id] }, []]);
    }
  }
});

test("a cell that was added or copied in JupyterLab is not dropped", () => {
  const added = [
    ...CELLS,
    { id: "new", code: "z = 1" },
    ...["1", "2"].map((id) => ({ id, code: `check("mse", f${id})` })),
  ];
  const work = workIn(JSON.stringify(notebook(added)), CELLS, "a.ipynb");
  assert.equal(work.get("mse"), 'check("mse", f2)');
  assert.deepEqual([...work.values()].sort(), ['check("mse", f1)', 'check("mse", f2)', "z = 1"]);
});

test("another lesson, and what is no notebook, are refused", () => {
  const other = notebook([
    { id: "load", code: "other = 1" },
    { id: "task", code: 'check("other", ...)' },
  ]);
  assert.throws(() => workIn(JSON.stringify(other), CELLS, "b.ipynb"), /b.ipynb is not this lesson's/);
  for (const text of ["", "null", "{}", '{"cells":[null]}']) assert.throws(() => workIn(text, CELLS, "b"), /damaged/);
});
