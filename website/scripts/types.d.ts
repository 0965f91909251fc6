type Runtime = { worker: string; pyodide: string; stdlib: string; archives: string[]; size: number };

/** From the worker to the page. */
type WorkerReport =
  | { type: "progress"; percent: number }
  | { type: "ready" }
  | { type: "reply"; reply: string }
  | { type: "failed"; reason: string };

type PendingRequest = {
  message: { request: string; file?: Blob };
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
};

/** The request that makes the widget of a page with no cells. */
type Recipe = { method: string; values: object; file?: Blob };

type FeedbackOutput = { type: "feedback"; html: string; name: string; passed: boolean };
type Output =
  | FeedbackOutput
  | { type: "text" | "error"; text: string }
  | { type: "plot"; plot: Still }
  | { type: "picture"; content: string; text: string }
  | { type: "file"; name: string; content: string };

/** From `Session.run`. */
type CellResult = {
  outputs: Output[];
  failed: boolean;
  scenes: Scene[] | null;
  changed: [place: string, number: number, scene: Scene][];
};

/** From `Lesson.for_script`. */
type LessonData = { name: string; imports: string; cells: CellData[] };
type CellData = {
  name: string;
  id: string | null;
  kind: "code" | "exercise" | "question" | "fixed";
  code: string;
  outputs: Output[];
  choices: [code: string, feedback: FeedbackOutput][];
};

/** The learner's work on one cell. docs/web-edition.md says what each field holds. */
type Saved = { code?: string; ran?: string; earned?: string; aside?: string; files?: string[] };
