import assert from "node:assert/strict";
import { test } from "node:test";
import { Feed } from "../../../labutils/widgets/view/feed.js";

const frame = { marks: [], text: {} };
const scene = (version) => {
  const sliders = [{ stops: ["a", "b", "c"] }];
  return { type: "scene", version, position: [0], sliders, layers: { fit: [0] }, frames: { "fit:0": frame } };
};

function start() {
  const sent = [];
  return { sent, feed: new Feed(scene(2), (message) => sent.push(message)) };
}

test("it asks for frames until it has them all, and drops those of an old scene", () => {
  const { sent, feed } = start();
  feed.changed();
  feed.receive({ type: "frames", version: 1, frames: { "fit:1": frame, "fit:2": frame }, total: 3, asked: true });
  assert.equal(feed.ready, false);
  feed.receive({ type: "frames", version: 2, frames: { "fit:1": frame }, total: 2, asked: true });
  feed.receive({ type: "frames", version: 2, frames: { "fit:2": frame }, total: 3, asked: true });
  assert.deepEqual([feed.ready, sent.length], [true, 2]);
});

test("it starts afresh when Python has sent more than it holds", () => {
  const { sent, feed } = start();
  feed.changed();
  feed.receive({ type: "frames", version: 2, frames: {}, total: 3, asked: true });
  assert.deepEqual(
    sent.map(({ afresh }) => afresh),
    [false, true],
  );
});

test("a drag sends its first moves and its last, before whatever comes next", () => {
  const { sent, feed } = start();
  for (let at = 0; at < 10; at += 1) feed.act("move", { drag: 1, at });
  feed.act("undo");
  assert.deepEqual(
    sent.map(({ name, value }) => value?.at ?? name),
    [0, 1, 9, "undo"],
  );
});

test("without Python it sends nothing, and the sliders still move", () => {
  const { sent, feed } = start();
  feed.absence = "gone";
  feed.act("undo");
  feed.moveTo([7]);
  assert.deepEqual([sent, feed.position], [[], [2]]);
});

test("a draft is shown and replaced until its frame comes, and never counts as the frame", () => {
  const { feed } = start();
  feed.moveTo([1]);
  const [early, late] = [{ ...frame }, { ...frame }];
  for (const draft of [early, late]) {
    feed.receive({ type: "frames", version: 2, frames: { "fit:2": frame }, drafts: { "fit:1": draft }, total: 2 });
    assert.equal(feed.current.get("fit"), draft);
    assert.equal(feed.ready, false);
  }
  feed.receive({ type: "frames", version: 2, frames: { "fit:1": frame }, total: 3 });
  assert.equal(feed.current.get("fit"), frame);
  assert.equal(feed.ready, true);
});
