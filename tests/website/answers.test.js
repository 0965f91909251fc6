import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Answers } from "../../website/scripts/answers.js";

const SAMPLE = readFileSync(new URL("samples/answers-v1.json", import.meta.url), "utf8");
const KEY = "overfitting-lab:/course/01";

function storageWith(text) {
  const items = new Map(text === undefined ? [] : [[KEY, text]]);
  return { items, getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}
const open = (storage) => new Answers("01", () => storage, "/course/");

test("version 1 is read, and written back in the same form", () => {
  const storage = storageWith(SAMPLE);
  const answers = open(storage);
  assert.equal(answers.get("a-widgets-cell").ran, "overfit_example(degree=3)");
  answers.update("more_examples", answers.get("more_examples"));
  assert.deepEqual(JSON.parse(storage.items.get(KEY)), JSON.parse(SAMPLE));
});

test("two tabs keep each other's answers", () => {
  const storage = storageWith();
  const [one, other] = [open(storage), open(storage)];
  one.update("first", { code: "1" });
  other.update("second", { code: "2" });
  assert.deepEqual([...open(storage).cells.keys()], ["first", "second"]);
});

for (const stored of ["{", "null", '{"version":2,"cells":{}}', '{"version":1}']) {
  test(`${stored} is reported and left alone, and new work lasts for the visit`, () => {
    const storage = storageWith(stored);
    const answers = open(storage);
    answers.update("first", { code: "1" });
    assert.match(answers.trouble, /Download the lesson/);
    assert.deepEqual([storage.items.get(KEY), answers.get("first").code], [stored, "1"]);
  });
}

test("a browser that refuses storage, or has no room, is reported", () => {
  const refuse = () => {
    throw new DOMException("no");
  };
  assert.match(new Answers("01", refuse, "/").trouble, /does not let/);
  const full = open({ ...storageWith(), setItem: refuse });
  full.update("first", { code: "1" });
  assert.match(full.trouble, /no room/);
});
