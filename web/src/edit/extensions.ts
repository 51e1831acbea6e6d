/** How the editor looks and what its keys do. */

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { isYaml } from "../state/project";
import { rhai } from "./rhai";
import { yaml } from "./yaml";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--dim)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--notice)" },
  {
    tag: [tags.standard(tags.variableName), tags.definition(tags.propertyName)],
    color: "var(--code-name)",
  },
]);

/** Dictation can put in several lines at once, and Chromium then joins two others that are out of view. */
const severalLines = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) => {
    if (inputType !== "insertText" || !data?.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input", scrollIntoView: true });
    return true;
  },
});

const label = new Compartment();

export function labelled(path: string): StateEffect<unknown> {
  return label.reconfigure(EditorView.contentAttributes.of({ "aria-label": path }));
}

function takeSuggestion(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export function extensionsFor(path: string): Extension {
  return [
    lintGutter(),
    severalLines,
    lineNumbers(),
    placeholder(
      isYaml(path)
        ? "For a house rule, start with extends: and the name of its game"
        : "For a skill, start with fn main(actor, opts) { }",
    ),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    // With a suggestion chosen in advance, Enter would replace the word before it.
    autocompletion({ icons: false, selectOnOpen: false }),
    syntaxHighlighting(colours),
    EditorView.lineWrapping,
    label.of([]),
    EditorView.contentAttributes.of({
      "aria-describedby": "editor-keys",
      tabindex: "0",
    }),
    keymap.of([
      { key: "Tab", run: takeSuggestion },
      // Every edit is kept already, and the browser's own dialog would only confuse.
      { key: "Mod-s", run: () => true },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
    ]),
    isYaml(path) ? yaml : /\.rhai$/i.test(path) ? [rhai, indentUnit.of("    ")] : [],
  ];
}
