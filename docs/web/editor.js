import { autocompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";

/** A Python editor, coloured by the site's own stylesheet. */
export function createEditor(doc, label, { changed, submitted }) {
  const submit = () => {
    submitted();
    return true;
  };
  const view = new EditorView({
    doc,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run: submit }, indentWithTab]),
      basicSetup,
      autocompletion({ activateOnTyping: false }), // or Enter would pick a word, not end the line
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ],
  });
  return {
    root: view.dom,
    get text() {
      return view.state.doc.toString();
    },
    set text(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
  };
}
