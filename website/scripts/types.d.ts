type Runtime = { worker: string; pyodide: string; stdlib: string; archives: string[]; size: number };

/** From the worker to the page. */
type WorkerReport =
  | { type: "progress"; percent: number }
  | { type: "ready" }
  | { type: "reply"; reply: string }
  | { type: "failed"; reason: string };

type Question = {
  message: { request: string; file?: Blob };
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
};

/** The request that makes a place's widgets. */
type Recipe = { method: string; values: object; file?: Blob };
type Output = { type: "text" | "error"; text: string } | { type: "feedback"; html: string; passed: boolean };
type Saved = { code: string; passed?: boolean; ran?: string };
