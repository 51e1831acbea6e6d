/** Keeps an editor and the files in the workspace in step. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { Block } from "../engine/bindings";
import { generation, project } from "../state/workspace";
import { extensionsFor, labelled } from "./extensions";
import { allFiles, openFile, originals, selection, writeFile } from "./files";
import { problems, watchOtherRules } from "./problems";

type States = Map<string, EditorState>;

/** Each project's files, with their cursors and undo histories. They outlast any one editor. */
const histories = new Map<string, States>();

export class Editor {
  private readonly view: EditorView;
  private readonly states: States;
  private readonly disposers: (() => void)[];
  private path: string | null = null;

  constructor(parent: Element) {
    this.states = histories.get(project.value.id) ?? new Map();
    this.view = new EditorView({ parent, dispatchTransactions: (all) => this.dispatch(all) });
    this.disposers = [
      this.keepHistory(),
      effect(this.whileCurrent(() => this.show())),
      effect(() => this.mark()),
      watchOtherRules(),
    ];
  }

  destroy(): void {
    for (const dispose of this.disposers) dispose();
    this.view.destroy();
  }

  /** Another project is in the workspace for a moment before this editor goes. */
  private whileCurrent(action: () => void): () => void {
    const own = generation.value;
    return () => {
      if (own === generation.value) action();
    };
  }

  /** A project gets a new id when it is forked, and its history goes with it. */
  private keepHistory(): () => void {
    let id = project.value.id;
    return effect(
      this.whileCurrent(() => {
        histories.delete(id);
        id = project.value.id;
        histories.set(id, this.states);
      }),
    );
  }

  private dispatch(transactions: readonly Transaction[]): void {
    this.view.update(transactions);
    const { path, view } = this;
    if (path === null) return;
    this.states.set(path, view.state);
    if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote))) {
      untracked(() => writeFile(path, view.state.doc.toString()));
    }
  }

  private show(): void {
    const [path, span] = [openFile.value, selection.value];
    if (path === null) return;
    const text = (allFiles.value.get(path) ?? "").replace(/\r\n?/g, "\n");
    if (path !== this.path) this.switchFile(path, text);
    const shown = this.view.state.doc.toString();
    if (shown !== text) {
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      this.view.dispatch({ changes: difference(shown, text), annotations });
    }
    if (span) {
      const [anchor = 0, head = 0] = span.map((end) => Math.min(end, text.length));
      selection.value = null;
      this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
      this.view.focus();
    }
  }

  private switchFile(path: string, doc: string): void {
    const original = originals.get(path) ?? "";
    originals.delete(path);
    const state =
      this.states.get(original) ??
      this.states.get(path) ??
      EditorState.create({ doc, extensions: extensionsFor(path) });
    this.states.delete(original);
    this.path = path;
    if (state !== this.view.state) this.view.setState(state);
    const cursor = EditorView.scrollIntoView(state.selection.main.head, { y: "nearest" });
    this.view.dispatch({ effects: [labelled(path), cursor] });
  }

  private mark(): void {
    const [path, { blocks, isCurrent }] = [openFile.value, problems.value];
    // Places in any other version of the text would be wrong.
    if (path === null || path !== this.path || !isCurrent) return;
    const marks = blocks.flatMap((block) => diagnostic(block, path, this.view.state.doc.length));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}

/** The one stretch that differs, so that the cursor and the history stay where they were. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

function diagnostic(block: Block, path: string, length: number): Diagnostic[] {
  if (block.kind !== "problem") return [];
  const message = [block.message, block.help].filter(Boolean).join("\n");
  return [block.place, block.other].flatMap((place): Diagnostic[] => {
    if (place?.file !== path) return [];
    const [from = 0, to = 0] = place.span.map((end) => Math.min(end, length));
    return [{ from, to, message, severity: block.is_error ? "error" : "warning" }];
  });
}
