/** Runs the library. Each call says which game it is about, so a worker can be ended at any time. */

import { expose } from "comlink";
import init, { Session, schema, sync, Upload, word, zip } from "../../generated/houserule_web";
import type * as Json from "./types";

const PROGRESS_EVERY_MS = 100;
const GAME_FILE = "handed.houserule";

let open: { key: string; session: Session } | null = null;

function keyOf({ rules, earlier, game, seed }: Json.Setup): string {
  return JSON.stringify([rules, earlier, game, seed]);
}

function close(): void {
  open?.session.free();
  open = null;
}

function session(setup: Json.Setup): Session {
  const key = keyOf(setup);
  if (open?.key !== key) {
    close();
    open = { key, session: new Session(JSON.stringify(setup)) };
  }
  return open.session;
}

/** Keeps the session for what the page will ask next, unless its files have changed. */
function after(setup: Json.Setup, json: string): Json.Outcome {
  const outcome: Json.Outcome = JSON.parse(json);
  if (outcome.new_pack || outcome.swapped_to || Object.keys(outcome.files).length > 0) {
    close();
  } else if (open && outcome.game) {
    open.key = keyOf({ ...setup, game: outcome.game });
  }
  return outcome;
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

  opening: (setup: Json.Setup): Json.Opening => JSON.parse(session(setup).opening()),

  standing: (setup: Json.Setup, who: string): Json.Standing =>
    JSON.parse(session(setup).standing(who)),

  ask: (setup: Json.Setup, question: Json.Question): Json.Answer =>
    JSON.parse(session(setup).ask(JSON.stringify(question))),

  export: (setup: Json.Setup, question: Json.Question, form: Json.Form): string =>
    session(setup).export(JSON.stringify(question), JSON.stringify(form)),

  complete: (setup: Json.Setup, typed: string, isQuestion: boolean): Json.Completion =>
    JSON.parse(session(setup)[isQuestion ? "complete_question" : "complete"](typed)),

  spell: (parts: Json.Part[]): string =>
    parts.map(([words, text]) => words + (text === undefined ? "" : word(text))).join(" "),

  run(setup: Json.Setup, line: string, answers: string[], handed?: Json.Handed): Json.Outcome {
    try {
      if (handed) session(setup).put(handed.path, handed.bytes);
      return after(setup, session(setup).run(line, JSON.stringify(answers)));
    } finally {
      if (handed) close();
    }
  },

  copyScript: (setup: Json.Setup, file: string): Json.Outcome =>
    after(setup, session(setup).copy_script(file)),

  sync: (rules: Json.Bundle, copies: Json.WorkingCopies): Json.Synced =>
    JSON.parse(sync(JSON.stringify(rules), JSON.stringify(copies))),

  builtInNames: (setup: Json.Setup): string[] =>
    JSON.parse(session(setup).json("ruleset")).rulesets,

  /** The name of the rules that a saved game was last played under, unless it cannot be read. */
  rulesetOf(setup: Json.Setup, game: Uint8Array): string | null {
    session(setup).put(GAME_FILE, game);
    const games: { file: string; ruleset: string | null }[] = JSON.parse(
      session(setup).json("games"),
    ).games;
    close();
    return games.find(({ file }) => file === GAME_FILE)?.ruleset ?? null;
  },

  readPack(files: Json.Handed[], path: string): { bundle: Json.Bundle; left_out: string[] } {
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
