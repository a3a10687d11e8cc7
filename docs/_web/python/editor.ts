/** CodeMirror, set up for a few lines of Python. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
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
import { countColumn, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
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

const DEEPEST_HANG = 10;

/** The rest of a wrapped line hangs further in than its start, so that the blocks still show. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, text } = doc.line(index + 1);
      const hang = Math.min(countColumn(text, 4, text.search(/\S|$/)) + 2, DEEPEST_HANG);
      return Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from);
    }),
  ),
);

const PASSING_KEYS = ["Tab", "Shift", "Control", "Alt", "Meta", "CapsLock"];

/** Tab indents for someone who has clicked or typed here. Anyone else is only passing through. */
function indentOnceEngaged(): Extension {
  let engaged = false;
  const engage = () => void (engaged = true);
  return [
    EditorView.domEventObservers({
      mousedown: engage,
      beforeinput: engage,
      keydown: ({ key }) => void (engaged ||= !PASSING_KEYS.includes(key)),
      // A visit to another window does not count as leaving.
      blur: (_, view) => void (engaged &&= document.activeElement === view.contentDOM),
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => engaged && indentMore(view),
        shift: (view) => engaged && indentLess(view),
      },
    ]),
  ];
}

interface Options {
  parent: HTMLElement;
  code: string;
  /** Shown while the editor is empty. */
  prompt?: string;
  onEdit: (code: string) => void;
  onRun: () => void;
  onLeave: () => void;
}

export function createEditor({ parent, code, prompt, onEdit, onRun, onLeave }: Options) {
  const bind = (key: string, action: () => void) => ({ key, run: () => (action(), true) });
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      keymap.of([bind("Shift-Enter", onRun), bind("Escape", onLeave)]),
      indentOnceEngaged(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndent,
      prompt ? placeholder(prompt) : [],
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
    insert: (text: string) => {
      view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
      view.focus();
    },
    /** Show code that came from elsewhere, as one step that can be undone. */
    show(text: string) {
      if (view.state.doc.eq(view.state.toText(text))) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
      });
      view.coordsAtPos(0); // settles the editor's height now, and not in the next frame
    },
  };
}
