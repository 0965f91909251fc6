import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Answers } from "../../website/scripts/answers.js";

const sample = (version) => readFileSync(new URL(`samples/answers-v${version}.json`, import.meta.url), "utf8");
const KEY = "overfitting-lab:/course/01";

function storageWith(text) {
  const items = new Map(text === undefined ? [] : [[KEY, text]]);
  return { items, getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}
const open = (storage) => new Answers("01", () => storage, "/course/");

test("version 1 opens whole, before and after it is written as version 2", () => {
  const storage = storageWith(sample(1));
  for (const version of [1, 2]) {
    assert.equal(JSON.parse(storage.items.get(KEY)).version, version);
    const answers = open(storage);
    for (const [name, { code, ran, passed = false }] of Object.entries(JSON.parse(sample(1)).cells)) {
      assert.deepEqual([answers.get(name).code, answers.passed(name)], [code, passed]);
      if (ran) assert.equal(answers.get(name).ran, ran);
    }
    answers.update("other", { code: "1" });
  }
});

test("version 2 is read, and written back in the same form", () => {
  const storage = storageWith(sample(2));
  open(storage).update("more_examples", {});
  assert.deepEqual(JSON.parse(storage.items.get(KEY)), JSON.parse(sample(2)));
});

test("however tabs take turns, each field holds what was last written to it", () => {
  const storage = storageWith();
  const [tabs, expected] = [[open(storage), open(storage), open(storage)], {}];
  let seed = 1;
  const pick = (from) => {
    seed = (seed * 48271) % 2147483647;
    return from[seed % from.length];
  };
  for (let step = 0; step < 300; step += 1) {
    const [tab, name, field] = [pick(tabs), pick(["a", "b"]), pick(["code", "ran", "earned", "aside"])];
    tab.update(name, { [field]: `${step}` });
    expected[name] = { ...expected[name], [field]: `${step}` };
    assert.deepEqual(Object.fromEntries(tab.cells), expected);
  }
});

test("a tick goes and comes with the code that earned it", () => {
  const answers = open(storageWith());
  const ticks = [{ code: "right", earned: "right" }, { code: "other" }, { code: undefined }, { code: "right" }].map(
    (changes) => answers.update("a", changes) ?? answers.passed("a"),
  );
  assert.deepEqual(ticks, [true, false, false, true]);
});

for (const stored of ["{", "null", '{"version":3,"cells":{}}', '{"version":1}']) {
  test(`${stored} is reported and left alone, and new work lasts for the visit`, () => {
    const storage = storageWith(stored);
    const answers = open(storage);
    answers.update("first", { code: "1" });
    assert.match(answers.trouble, /Download the lesson/);
    assert.deepEqual([storage.items.get(KEY), answers.get("first").code], [stored, "1"]);
  });
}

test("a browser that refuses storage is reported, and so is a full one until it has room", () => {
  const refuse = () => {
    throw new DOMException("no");
  };
  assert.match(new Answers("01", refuse, "/").trouble, /does not let/);
  const roomy = storageWith();
  const storage = { ...roomy, setItem: refuse };
  const answers = open(storage);
  answers.update("first", { code: "1" });
  assert.match(answers.trouble, /no room/);
  storage.setItem = roomy.setItem;
  answers.update("second", { code: "2" });
  assert.deepEqual([answers.trouble, ...open(roomy).cells.keys()], ["", "first", "second"]);
});
