/** Playing lines, and the log of what they did. */

import { batch, effect, signal } from "@preact/signals";
import { applyEdit } from "../edit/files";
import { startHouseRule } from "../edit/syncing";
import type { Block, Chart, GameSetup, LineResult, PendingQuery } from "../engine/bindings";
import { playEngine } from "../engine/engine";
import { blocksOf, Failure } from "../engine/failure";
import { serialQueue } from "../engine/queue";
import type { LinePart, UploadedFile } from "../engine/worker";
import { download, openPack } from "../state/importExport";
import { outline } from "../state/loading";
import { withKeptOff } from "../state/project";
import {
  changeStack,
  game,
  generation,
  playSetup,
  remoteUpdates,
  rules,
  saveGame,
  view,
} from "../state/workspace";

const LONGEST_LOG = 200;
const RECAP = "log 30";
/** A line that names all of its rules, unlike one that switches some. */
const WHOLE_SWAP = /^\s*ruleset\s+[^\s+-]/i;

export interface Entry {
  number: number;
  /** `null` for the recap of earlier play. */
  line: string | null;
  blocks: Block[];
  chart: Chart | null;
}

export interface OpenQuery {
  query: PendingQuery;
  /** What has happened in the line so far. */
  blocks: Block[];
  /** With `null`, gives the line up. */
  answer: (text: string | null) => void;
}

export const log = signal<Entry[]>([]);
export const asked = signal<OpenQuery | null>(null);
/** Stops the line that is running. */
export const running = signal<AbortController | null>(null);
/** How many lines have been given that are not yet over. */
export const unfinished = signal(0);
export const isListingGames = signal(false);
export const hasRealDice = signal(false);

/** What a line that rolls must end with. */
export function realDice(): LinePart[] {
  return hasRealDice.value ? [[outline.value?.has_decks ? "dice=ask cards=ask" : "dice=ask"]] : [];
}

let entries = 0;
const inOrder = serialQueue();

function addToLog(line: string | null, blocks: Block[], chart: Chart | null = null): void {
  log.value = [...log.value, { number: entries++, line, blocks, chart }].slice(-LONGEST_LOG);
}

/** Starts the log afresh, with a recap, whenever the game is another one or has moved on elsewhere. */
export function watchGame(): void {
  effect(() => {
    const [now, setup] = [generation.value + remoteUpdates.value, playSetup.peek()];
    log.value = [];
    asked.peek()?.answer(null);
    if (!setup.game) return;
    void inOrder(async () => {
      const { blocks } = await playEngine.do((library) => library.run(setup, RECAP, []));
      if (now === generation.value + remoteUpdates.value) addToLog(null, blocks);
    }).catch(() => {});
  });
}

/** Lines run in the order given, however quickly they come. It gives whether this one was played. */
export function play(typed: string | LinePart[], upload?: UploadedFile): Promise<boolean> {
  unfinished.value++;
  return inOrder(async () => {
    let line = "";
    const controller = new AbortController();
    try {
      line =
        typeof typed === "string"
          ? typed
          : await playEngine.do((library) => library.joinLine(typed));
      const [setup, started] = [playSetup.value, generation.value];
      const done = await runWithAnswers(setup, line, controller, upload);
      if (!done || started !== generation.value) return false;
      if (game.value?.text !== setup.game?.text) {
        throw Failure.saying("the game has just moved on in another tab, so this was not played");
      }
      await applyResult(line, done);
      return true;
    } catch (error) {
      const stopped = controller.signal.aborted && Failure.saying("stopped; nothing has changed");
      addToLog(line, blocksOf(stopped || error));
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

/**
 * Switches house rules, each named after its sign, with any `added` files among the rules' own.
 * It fails aloud, and starts no game where there is none.
 */
export function switchRules(
  switches: LinePart[],
  added: Record<string, string> = {},
): Promise<void> {
  return inOrder(async () => {
    const [before, started] = [playSetup.value, generation.value];
    const files = { ...before.rules.files, ...added };
    const setup = { ...before, rules: { ...before.rules, files } };
    const line = await playEngine.do((library) => library.joinLine([["ruleset"], ...switches]));
    const result = await playEngine.do((library) => library.run(setup, line, []));
    if (started !== generation.value) return;
    if (rules.value !== before.rules || game.value?.text !== before.game?.text) {
      throw Failure.saying("the game has just changed in another tab, so nothing was switched");
    }
    batch(() => {
      if (before.game && result.game) saveGame(result.game);
      const ruleset = withKeptOff(result.swapped_to ?? before.rules.ruleset, setup.rules);
      changeStack({ ruleset, files });
      if (before.game) addToLog(line, result.blocks);
    });
  });
}

/** Runs a line again with each answer, until it has no more questions. */
async function runWithAnswers(
  setup: GameSetup,
  line: string,
  controller: AbortController,
  upload?: UploadedFile,
): Promise<LineResult | null> {
  const [answers, said]: [string[], Block[]] = [[], []];
  for (;;) {
    running.value = controller;
    const result = await playEngine.do(
      (library) => library.run(setup, line, answers, upload),
      controller.signal,
    );
    running.value = null;
    const { query, blocks } = result;
    if (!query) return { ...result, blocks: [...said, ...blocks] };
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

async function applyResult(line: string, result: LineResult): Promise<void> {
  const { game: saved, new_pack, edit, files, swapped_to } = result;
  if (edit && new_pack) {
    // The copies must join the files that are here, and take none of their names.
    await startHouseRule();
    return applyEdit(await playEngine.do((library) => library.run(playSetup.value, line, [])));
  }
  if (edit) return applyEdit(result);
  if (new_pack) {
    await openPack(new_pack);
    view.value = "edit";
    return;
  }
  batch(() => {
    if (saved) saveGame(saved);
    // A line can swap the rules, and so can `undo`.
    if (swapped_to) {
      const ruleset = WHOLE_SWAP.test(line) ? swapped_to : withKeptOff(swapped_to, rules.value);
      changeStack({ ...rules.value, ruleset });
    }
    if (result.lists_games) isListingGames.value = true;
    else addToLog(line, result.blocks, result.chart);
  });
  for (const [path, text] of Object.entries(files)) download(path, text);
}
