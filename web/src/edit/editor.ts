/** Keeps an editor and the files on the desk in step. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { effect } from "@preact/signals";
import { table } from "../engine/engine";
import type { Block } from "../engine/types";
import { playing, writeFiles } from "../work/desk";
import { attempt, tell } from "../work/news";
import { allFiles, isOwn, openFile, selection, takeUpEdit } from "./files";
import { keepChecking, problems } from "./problems";
import { setupFor } from "./setup";

export class Editor {
  private readonly view: EditorView;
  /** Each file's cursor and undo history, while another is open. */
  private readonly states = new Map<string, EditorState>();
  private readonly ends: (() => void)[];
  private path: string | null = null;
  private isTakingOver = false;

  constructor(parent: Element) {
    this.view = new EditorView({ parent });
    this.ends = [effect(() => this.show()), effect(() => this.mark()), keepChecking()];
  }

  destroy(): void {
    for (const end of this.ends) end();
    this.view.destroy();
  }

  private show(): void {
    const [path, span] = [openFile.value, selection.value];
    const text = allFiles.value.get(path ?? "") ?? "";
    if (path === null || (this.isTakingOver && path === this.path)) return;
    if (path !== this.path || this.view.state.doc.toString() !== text) {
      if (this.path !== null) this.states.set(this.path, this.view.state);
      const known = this.states.get(path);
      this.path = path;
      this.view.setState(known?.doc.toString() === text ? known : this.stateOf(path, text));
    }
    if (span) {
      const [anchor = 0, head = 0] = span.map((end) => Math.min(end, this.view.state.doc.length));
      selection.value = null;
      this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
      this.view.focus();
    }
  }

  private mark(): void {
    const [path, { blocks, isCurrent }] = [openFile.value, problems.value];
    // Places in any other version of the text would be wrong.
    if (path === null || path !== this.path || !isCurrent) return;
    const marks = blocks.flatMap((block) => diagnostic(block, path, this.view.state.doc.length));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  private stateOf(path: string, doc: string): EditorState {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.onEdit(path, update);
    });
    return EditorState.create({ doc, extensions: [setupFor(path), listener] });
  }

  private onEdit(path: string, { state, startState }: ViewUpdate): void {
    if (isOwn(path)) writeFiles({ [path]: state.doc.toString() });
    else if (!this.isTakingOver) void attempt(() => this.takeOver(path, startState));
  }

  /** Moves an edit of a built-in file into a house rule, with all that is typed in the meantime. */
  private async takeOver(path: string, before: EditorState): Promise<void> {
    const [setup, original] = [playing.value, before.doc.toString()];
    this.isTakingOver = true;
    try {
      const outcome = await table.do((library) =>
        library.editAt(setup, path, before.selection.main.from),
      );
      const typed = this.view.state;
      takeUpEdit(outcome);
      const [[start, end] = [0, 0], [from, to] = [0, 0]] = [
        outcome.edit?.original ?? undefined,
        outcome.edit?.copy ?? undefined,
      ];
      const [head, tail, text] = [
        original.slice(0, start),
        original.slice(end),
        typed.doc.toString(),
      ];
      const isSameValue =
        to > from && original.slice(start, end) === this.view.state.sliceDoc(from, to);
      if (isSameValue && text.startsWith(head) && text.slice(start).endsWith(tail)) {
        const insert = text.slice(start, text.length - tail.length);
        const anchor =
          from + Math.max(0, Math.min(typed.selection.main.head - start, insert.length));
        this.view.dispatch({
          changes: { from, to, insert },
          selection: { anchor },
          scrollIntoView: true,
        });
      } else {
        selection.value = outcome.edit?.copy ?? [
          this.view.state.doc.length,
          this.view.state.doc.length,
        ];
        tell("Built-in files stay as they are. Make that change here, in your house rule.");
      }
    } finally {
      this.isTakingOver = false;
      this.show();
    }
  }
}

function diagnostic(block: Block, path: string, length: number): Diagnostic[] {
  if (block.kind !== "problem" || block.place?.file !== path) return [];
  const [from = 0, to = 0] = block.place.span.map((end) => Math.min(end, length));
  const message = [block.message, block.help].filter(Boolean).join("\n");
  return [{ from, to, message, severity: block.is_error ? "error" : "warning" }];
}
