/** CodeMirror, set up for a few lines of Python. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' class names, so that the book's own colours apply in either theme.
const PYGMENTS = HighlightStyle.define([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.bool, tags.null], class: "kc" },
  { tag: tags.operator, class: "o" },
  { tag: tags.number, class: "mi" },
  { tag: [tags.string, tags.special(tags.string)], class: "s2" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

interface Options {
  parent: HTMLElement;
  code: string;
  onEdit: (code: string) => void;
  onRun: () => void;
  onLeave: () => void;
}

export function createEditor({ parent, code, onEdit, onRun, onLeave }: Options) {
  const bind = (key: string, action: () => void) => ({ key, run: () => (action(), true) });
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      keymap.of([bind("Shift-Enter", onRun), bind("Escape", onLeave), indentWithTab]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(PYGMENTS),
      EditorView.editorAttributes.of({ class: "highlight" }),
      EditorView.contentAttributes.of({
        "aria-label": "Python code. Shift+Enter runs it, and Escape leaves the editor.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const typed = !transactions.some((each) => each.annotation(Transaction.remote));
        if (docChanged && typed) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    focus: () => view.focus(),
    /** Show code that came from elsewhere, as one step that can be undone. */
    show(text: string) {
      if (view.state.doc.eq(view.state.toText(text))) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
      });
    },
  };
}
