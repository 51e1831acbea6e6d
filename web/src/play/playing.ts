/** Playing lines, and the log of what they did. */

import { batch, effect, signal } from "@preact/signals";
import { takeUpEdit } from "../edit/files";
import { startHouseRule } from "../edit/syncing";
import { table } from "../engine/engine";
import { blocksOf, Failure } from "../engine/failure";
import type { Block, Chart, Handed, Outcome, Part, Query, Setup } from "../engine/types";
import { changeRules, followed, game, keepGame, playing, rules, sitting, view } from "../work/desk";
import { outline } from "../work/loading";
import { download, openPack } from "../work/transfer";

const LONGEST_LOG = 200;
const RECAP = "log 30";

export interface Entry {
  number: number;
  /** `null` for the recap of earlier play. */
  line: string | null;
  blocks: Block[];
  chart: Chart | null;
}

export interface Asking {
  query: Query;
  /** What has happened in the line so far. */
  blocks: Block[];
  /** With `null`, gives the line up. */
  answer: (text: string | null) => void;
}

export const log = signal<Entry[]>([]);
export const asked = signal<Asking | null>(null);
/** Stops the line that is running. */
export const running = signal<AbortController | null>(null);
/** How many lines have been given that are not yet over. */
export const unfinished = signal(0);
export const isListingGames = signal(false);
export const hasRealDice = signal(false);

/** What a line that rolls must end with. */
export function realDice(): Part[] {
  return hasRealDice.value ? [[outline.value?.has_decks ? "dice=ask cards=ask" : "dice=ask"]] : [];
}

let entries = 0;
let queue: Promise<unknown> = Promise.resolve();

function enter(line: string | null, blocks: Block[], chart: Chart | null = null): void {
  log.value = [...log.value, { number: entries++, line, blocks, chart }].slice(-LONGEST_LOG);
}

function inOrder<T>(action: () => Promise<T>): Promise<T> {
  const done = queue.then(action);
  queue = done.catch(() => {});
  return done;
}

/** Starts the log afresh, with a recap, whenever the game is another one or has moved on elsewhere. */
export function keepLog(): void {
  effect(() => {
    const [now, setup] = [sitting.value + followed.value, playing.peek()];
    log.value = [];
    asked.peek()?.answer(null);
    if (!setup.game) return;
    void inOrder(async () => {
      const { blocks } = await table.do((library) => library.run(setup, RECAP, []));
      if (now === sitting.value + followed.value) enter(null, blocks);
    }).catch(() => {});
  });
}

/** Lines run in the order given, however quickly they come. It gives whether this one was played. */
export function play(typed: string | Part[], handed?: Handed): Promise<boolean> {
  unfinished.value++;
  return inOrder(async () => {
    let line = "";
    const unwanted = new AbortController();
    try {
      line = typeof typed === "string" ? typed : await table.do((library) => library.spell(typed));
      const [setup, place] = [playing.value, sitting.value];
      const done = await converse(setup, line, unwanted, handed);
      if (!done || place !== sitting.value) return false;
      if (game.value?.text !== setup.game?.text) {
        throw Failure.saying("the game has just moved on in another tab, so this was not played");
      }
      await takeUp(line, done);
      return true;
    } catch (error) {
      enter(
        line,
        blocksOf(unwanted.signal.aborted ? Failure.saying("stopped; nothing has changed") : error),
      );
      return false;
    } finally {
      batch(() => {
        unfinished.value--;
        running.value = null;
        asked.value = null;
      });
    }
  });
}

/** Runs a line again with each answer, until it has no more questions. */
async function converse(
  setup: Setup,
  line: string,
  unwanted: AbortController,
  handed?: Handed,
): Promise<Outcome | null> {
  const [answers, said]: [string[], Block[]] = [[], []];
  for (;;) {
    running.value = unwanted;
    const outcome = await table.do(
      (library) => library.run(setup, line, answers, handed),
      unwanted.signal,
    );
    running.value = null;
    const { query, blocks } = outcome;
    if (!query) return { ...outcome, blocks: [...said, ...blocks] };
    const text = await new Promise<string | null>((answer) => {
      asked.value = { query, blocks: [...said, ...blocks], answer };
    });
    if (text === null) return null;
    answers.push(text);
    said.push(...blocks.filter((block) => !isComplaint(block)));
  }
}

function isComplaint(block: Block): boolean {
  return block.kind === "line" && block.spans[0]?.tint === "bad";
}

async function takeUp(line: string, outcome: Outcome): Promise<void> {
  const { game: saved, new_pack, edit, files } = outcome;
  if (edit && new_pack) {
    // The copies must join the files that are here, and take none of their names.
    await startHouseRule();
    return takeUpEdit(await table.do((library) => library.run(playing.value, line, [])));
  }
  if (edit) return takeUpEdit(outcome);
  if (new_pack) {
    await openPack(new_pack);
    view.value = "edit";
    return;
  }
  batch(() => {
    if (saved) keepGame(saved);
    // A line can swap the rules, and so can `undo`.
    if (outcome.swapped_to) changeRules({ ...rules.value, ruleset: outcome.swapped_to });
    if (outcome.lists_games) isListingGames.value = true;
    else enter(line, outcome.blocks, outcome.chart);
  });
  for (const [path, text] of Object.entries(files)) download(path, text);
}
