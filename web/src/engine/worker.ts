/** Runs the library. Each call says which game it is about, so a worker can be ended at any time. */

import { expose } from "comlink";
import init, { schema, sync, Upload, WasmSession, word, zip } from "../../generated/houserule_web";
import type * as Rust from "./bindings";

const PROGRESS_EVERY_MS = 100;

export interface UploadedFile {
  path: string;
  bytes: Uint8Array;
}

/** Words as they stand, and then any text that must stay one word. */
export type LinePart = [words: string, text?: string];

let open: { key: string; session: WasmSession } | null = null;

function keyOf({ rules, baseline, game, seed }: Rust.GameSetup): string {
  return JSON.stringify([rules, baseline, game, seed]);
}

function close(): void {
  open?.session.free();
  open = null;
}

function session(setup: Rust.GameSetup): WasmSession {
  const key = keyOf(setup);
  if (open?.key !== key) {
    close();
    open = { key, session: new WasmSession(JSON.stringify(setup)) };
  }
  return open.session;
}

/** Keeps the session for what the page will ask next, unless its files have changed. */
function after(setup: Rust.GameSetup, json: string): Rust.LineResult {
  const result: Rust.LineResult = JSON.parse(json);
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

  load: (setup: Rust.GameSetup): Rust.LoadReport => JSON.parse(session(setup).load_report()),

  status: (setup: Rust.GameSetup, who: string): Rust.GameStatus =>
    JSON.parse(session(setup).status(who)),

  ask: (setup: Rust.GameSetup, question: Rust.OddsQuestion): Rust.OddsAnswer =>
    JSON.parse(session(setup).ask(JSON.stringify(question))),

  export: (setup: Rust.GameSetup, question: Rust.OddsQuestion, format: Rust.ExportFormat): string =>
    session(setup).export(JSON.stringify(question), JSON.stringify(format)),

  complete: (setup: Rust.GameSetup, typed: string, isQuestion: boolean): Rust.WordCompletion =>
    JSON.parse(session(setup).complete(typed, isQuestion)),

  joinLine: (parts: LinePart[]): string =>
    parts.map(([words, text]) => words + (text === undefined ? "" : word(text))).join(" "),

  run(
    setup: Rust.GameSetup,
    line: string,
    answers: string[],
    file?: UploadedFile,
  ): Rust.LineResult {
    try {
      if (file) session(setup).put(file.path, file.bytes);
      return after(setup, session(setup).run(line, answers));
    } finally {
      if (file) close();
    }
  },

  copyScript: (setup: Rust.GameSetup, file: string): Rust.LineResult =>
    after(setup, session(setup).copy_script(file)),

  sync: (rules: Rust.Bundle, copies: Record<string, Rust.WorkingCopy>): Rust.SyncResult =>
    JSON.parse(sync(JSON.stringify(rules), JSON.stringify(copies))),

  houseRules: (setup: Rust.GameSetup): Rust.HouseRuleSwitch[] =>
    JSON.parse(session(setup).house_rules()),

  builtInNames: (setup: Rust.GameSetup): string[] => session(setup).rulesets(),

  rulesetOf: (setup: Rust.GameSetup, game: Uint8Array): string | null =>
    session(setup).ruleset_of(game) ?? null,

  readPack(files: UploadedFile[], path: string): Rust.ImportedPack {
    const upload = new Upload();
    try {
      for (const file of files) upload.put(file.path, file.bytes);
      return JSON.parse(upload.pack(path));
    } finally {
      upload.free();
    }
  },

  zip: (bundle: Rust.Bundle): Uint8Array => zip(JSON.stringify(bundle)),

  schema: (): unknown => JSON.parse(schema()),
};

export type Calls = typeof calls;

expose(calls);
