/** Runs the library. Each call says which game it is about, so a worker can be ended at any time. */

import { expose } from "comlink";
import init, { schema, sync, Upload, WasmSession, word, zip } from "../../generated/houserule_web";
import type * as Json from "./bindings";

const PROGRESS_EVERY_MS = 100;

export interface UploadedFile {
  path: string;
  bytes: Uint8Array;
}

/** Words as they stand, and then any text that must stay one word. */
export type LinePart = [words: string, text?: string];

let open: { key: string; session: WasmSession } | null = null;

function keyOf({ rules, baseline, game, seed }: Json.GameSetup): string {
  return JSON.stringify([rules, baseline, game, seed]);
}

function close(): void {
  open?.session.free();
  open = null;
}

function session(setup: Json.GameSetup): WasmSession {
  const key = keyOf(setup);
  if (open?.key !== key) {
    close();
    open = { key, session: new WasmSession(JSON.stringify(setup)) };
  }
  return open.session;
}

/** Keeps the session for what the page will ask next, unless its files have changed. */
function after(setup: Json.GameSetup, json: string): Json.LineResult {
  const result: Json.LineResult = JSON.parse(json);
  if (result.new_pack || result.swapped_to || Object.keys(result.files).length > 0) {
    close();
  } else if (open && result.game) {
    open.key = keyOf({ ...setup, game: result.game });
  }
  return result;
}

const calls = {
  async start(module: WebAssembly.Module, onProgress: (share: number) => void): Promise<void> {
    let last = 0;
    const reportProgress = (done: number, all: number): void => {
      if (performance.now() - last > PROGRESS_EVERY_MS) {
        last = performance.now();
        onProgress(done / Math.max(all, 1));
      }
    };
    Object.assign(globalThis, { reportProgress });
    await init({ module_or_path: module });
  },

  load: (setup: Json.GameSetup): Json.LoadReport => JSON.parse(session(setup).load_report()),

  status: (setup: Json.GameSetup, who: string): Json.GameStatus =>
    JSON.parse(session(setup).status(who)),

  ask: (setup: Json.GameSetup, question: Json.OddsQuestion): Json.OddsAnswer =>
    JSON.parse(session(setup).ask(JSON.stringify(question))),

  export: (setup: Json.GameSetup, question: Json.OddsQuestion, format: Json.ExportFormat): string =>
    session(setup).export(JSON.stringify(question), JSON.stringify(format)),

  complete: (setup: Json.GameSetup, typed: string, isQuestion: boolean): Json.WordCompletion =>
    JSON.parse(session(setup).complete(typed, isQuestion)),

  joinLine: (parts: LinePart[]): string =>
    parts.map(([words, text]) => words + (text === undefined ? "" : word(text))).join(" "),

  run(
    setup: Json.GameSetup,
    line: string,
    answers: string[],
    file?: UploadedFile,
  ): Json.LineResult {
    try {
      if (file) session(setup).put(file.path, file.bytes);
      return after(setup, session(setup).run(line, answers));
    } finally {
      if (file) close();
    }
  },

  copyScript: (setup: Json.GameSetup, file: string): Json.LineResult =>
    after(setup, session(setup).copy_script(file)),

  sync: (rules: Json.Bundle, copies: Record<string, Json.WorkingCopy>): Json.SyncResult =>
    JSON.parse(sync(JSON.stringify(rules), JSON.stringify(copies))),

  builtInNames: (setup: Json.GameSetup): string[] => session(setup).rulesets(),

  rulesetOf: (setup: Json.GameSetup, game: Uint8Array): string | null =>
    session(setup).ruleset_of(game) ?? null,

  readPack(files: UploadedFile[], path: string): Json.ImportedPack {
    const upload = new Upload();
    try {
      for (const file of files) upload.put(file.path, file.bytes);
      return JSON.parse(upload.pack(path));
    } finally {
      upload.free();
    }
  },

  zip: (bundle: Json.Bundle): Uint8Array => zip(JSON.stringify(bundle)),

  schema: (): unknown => JSON.parse(schema()),
};

export type Calls = typeof calls;

expose(calls);
