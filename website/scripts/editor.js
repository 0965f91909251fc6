// CodeMirror, set up for a few lines of Python.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// As in the code that the page comes with.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "#a90d91" },
  { tag: tags.string, color: "#c41a16" },
  { tag: tags.number, color: "#1c01ce" },
  { tag: tags.comment, color: "#177500" },
]);

/** @param {HTMLElement} parent @param {string} code @param {(code: string) => void} onEdit @param {() => void} onRun */
export function makeEditor(parent, code, onEdit, onRun) {
  const run = () => {
    onRun();
    return true;
  };
  const runKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }));
  parent.replaceChildren();
  return new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([...runKeys, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Python code. Shift+Enter runs it. Escape, then Tab, leaves it.",
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) onEdit(`${state.doc}`);
      }),
    ],
  });
}

/** Show code that was not typed here. Only what differs is replaced, which keeps the cursor. @param {EditorView} editor @param {string} code */
export function setCode(editor, code) {
  const [before, now] = [`${editor.state.doc}`, `${editor.state.toText(code)}`];
  if (before === now) return;
  let from = 0;
  while (before[from] === now[from]) from += 1;
  const changes = { from, to: before.length, insert: now.slice(from) };
  editor.dispatch({ changes, annotations: Transaction.remote.of(true) });
}
