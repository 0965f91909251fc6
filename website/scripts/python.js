// Python, in a worker. The only way to stop a learner's code is to end the worker and start another.

/** A second crash within this time is likely to come from the restart itself. */
const CRASH_LOOP_MS = 15_000;

/** Why a request got no result. */
export class Unanswered extends Error {}

export class Python {
  /** @type {"loading" | "ready" | "failed"} */
  phase = "loading";
  percent = 0;
  onProgress = () => {};
  reason = "";
  lack = "This needs Python, which could not load.";
  /** What a long piece of work has got to. */
  activity = "";
  crashedAt = -Infinity;
  /** Told of any change but the percentage. @type {Set<() => void>} */
  listeners = new Set();
  /** Told when a worker has started, with none of what an earlier one knew. @type {Set<() => void>} */
  onStart = new Set();
  /** Told when a worker is ended. @type {Set<() => void>} */
  onStop = new Set();
  /** Oldest first, as the worker answers them. @type {PendingRequest[]} */
  waiting = [];
  /** @type {Worker | undefined} */
  worker;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.runtime = runtime;
  }

  start() {
    [this.phase, this.percent] = ["loading", 0];
    this.changed();
    if (location.protocol === "file:") return this.fail("it needs a web server, and this page came from a disk");
    try {
      this.worker = new Worker(this.runtime.worker, { type: "module" });
    } catch (error) {
      return this.fail(String(error));
    }
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.receive({ type: "failed", reason: event.message ?? "its script did not arrive" });
    };
    this.worker.postMessage(this.runtime);
  }

  stop(why = "Stopped. Your code and your widgets are as you left them.") {
    this.phase = "loading";
    this.end(why);
    this.start();
  }

  /**
   * Call a method of worker/session.py's `Session`, as soon as Python is there.
   * @param {string} method @param {object} values @param {Blob} [file] @returns {Promise<any>}
   */
  ask(method, values, file) {
    if (this.phase === "failed") return Promise.reject(new Unanswered(this.lack));
    return new Promise((resolve, reject) => {
      const message = { request: JSON.stringify([method, values]), file };
      this.waiting.push({ message, resolve, reject });
      if (this.phase === "ready") this.worker?.postMessage(message);
      this.changed();
    });
  }

  /** @param {WorkerReport} report */
  receive(report) {
    if (report.type === "progress") {
      this.percent = report.percent;
      return this.onProgress();
    }
    if (report.type === "ready") {
      const early = this.waiting.splice(0);
      this.phase = "ready";
      for (const listener of this.onStart) listener(); // first, since what has waited may need their widgets
      this.waiting.push(...early);
      for (const { message } of early) this.worker?.postMessage(message);
    } else if (report.type === "reply") {
      const [question, { result, refusal }] = [this.waiting.shift(), JSON.parse(report.reply)];
      if (refusal === undefined) question?.resolve(result);
      else question?.reject(new Error(refusal));
    } else if (this.phase === "ready" && performance.now() > this.crashedAt + CRASH_LOOP_MS) {
      this.crashedAt = performance.now();
      this.stop(`Python crashed, and is starting again. Does a function call itself without end? (${report.reason})`);
    } else this.fail(report.reason);
    this.changed();
  }

  /** @param {string} reason */
  fail(reason) {
    [this.phase, this.reason] = ["failed", reason.trim().split("\n").at(-1) ?? ""];
    this.end(this.lack);
    this.changed();
  }

  /** @param {string} why */
  end(why) {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Unanswered(why));
    for (const listener of this.onStop) listener();
  }

  /** @param {string} activity */
  report(activity) {
    if (activity !== this.activity) Object.assign(this, { activity }).changed();
  }

  changed() {
    for (const listener of this.listeners) listener();
  }
}
