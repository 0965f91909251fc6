import assert from "node:assert/strict";
import { test } from "node:test";
import { bases } from "../../website/scripts/basis.js";

const LESSON = ["x = 1", 'def mine(x):\n    ...\n\n# a note\ncheck("e", mine)', "print(x)", "y = x", "print(y)"];

/** Which cells an edit makes stale. */
function stale(before, index, code) {
  const [old, now] = [bases(before), bases(before.with(index, code))];
  return [...before.keys()].filter((k) => old[k] !== now[k]);
}

test("an edit makes its cell and all below it stale", () => {
  assert.deepEqual(stale(LESSON, 2, "x.sort()"), [2, 3, 4]);
  assert.deepEqual(stale(LESSON, 1, `${LESSON[1]}\nx = 2`), [1, 2, 3, 4]);
});

test("an exercise's function matters from the first cell that names it", () => {
  const solved = LESSON[1].replace("...", "return x");
  assert.deepEqual(stale(LESSON, 1, solved), [1]);
  assert.deepEqual(stale(LESSON.with(3, "y = mine(x)"), 1, solved), [1, 3, 4]);
  assert.deepEqual(stale(LESSON.with(0, "x = lambda: mine(1)"), 1, solved), [1, 2, 3, 4]);
  assert.deepEqual(stale(LESSON, 1, "def print(x):\n    pass"), [1, 2, 3, 4]);
});
