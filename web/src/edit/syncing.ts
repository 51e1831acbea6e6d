/** Turns what is typed in built-in files into a house rule. */

import { batch, computed, effect } from "@preact/signals";
import type { Block, Bundle, GameSetup } from "../engine/bindings";
import { playEngine } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import { isYaml, members, sameRules, type WorkingCopies } from "../state/project";
import { builtInFiles, copies, lastSync, syncReport, unsynced } from "../state/workingCopies";
import {
  changeOrFork,
  changeRules,
  game,
  generation,
  isFollowing,
  playSetup,
  rules,
  saveGame,
  view,
} from "../state/workspace";
import { followCopy, isOwn, openFile } from "./files";

const rulesets = computed(() => Object.keys(builtInFiles.value).filter(isYaml).join());
const isWanted = computed(
  () => unsynced.value.length > 0 || (view.value === "edit" && !isOwn(openFile.value ?? "")),
);

/** What the last sync left in step, which needs no other. */
let settled: [Bundle, WorkingCopies] | null = null;

export function watchCopies(): void {
  let [queue, asked] = [Promise.resolve(), 0];
  effect(() => {
    const isDue = [rules.value, copies.value, rulesets.value, isWanted.value].every(Boolean);
    const mine = ++asked;
    // Work that has begun is left to end, or fast typing would never let any.
    if (isDue) queue = queue.then(() => (mine === asked ? step() : undefined));
  });
}

/** Does the next thing that is due. Whatever it changes calls for another step. */
async function step(): Promise<void> {
  const about = { generation: generation.value, copies: copies.value };
  const waiting = isFollowing() ? [] : unsynced.value;
  const script = waiting.find((name) => !isYaml(name));
  try {
    if (waiting.length > 0 && !isOwn(rules.value.ruleset) && (await startHouseRule())) return;
    if (script) await copyScript(script);
    else await syncRulesets(waiting);
  } catch (error) {
    settled = null;
    lastSync.value = { ...about, texts: {}, problems: blocksOf(error), hasFailed: true };
  }
}

/** The setup as it is, and a way to tell whether it still is. */
function snapshotSetup(): [GameSetup, () => boolean] {
  const [setup, started] = [playSetup.value, generation.value];
  return [
    setup,
    () =>
      started === generation.value &&
      setup.rules === rules.value &&
      setup.game?.text === game.value?.text,
  ];
}

/** Lays an empty house rule over the rules in play. It gives `false` if they have one already. */
export async function startHouseRule(): Promise<boolean> {
  const [setup, isCurrent] = snapshotSetup();
  const { new_pack } = await playEngine.do((library) => library.run(setup, "edit", []));
  if (!new_pack) return false;
  const files = { ...setup.rules.files, ...new_pack.files };
  // A swap leaves the characters as they are, so it must come before any change to their values.
  const withFiles = { ...setup, rules: { ...setup.rules, files } };
  const sign = members(setup.rules).length > 1 ? "+" : "";
  const line = `ruleset ${sign}${new_pack.ruleset}`;
  const swap =
    setup.game || sign ? await playEngine.do((library) => library.run(withFiles, line, [])) : null;
  if (!isCurrent()) return setup.rules === rules.value ? startHouseRule() : true;
  batch(() => {
    const made = { ruleset: swap?.swapped_to ?? new_pack.ruleset, files };
    changeRules(made, made);
    if (setup.game && swap?.game) saveGame(swap.game);
  });
  return true;
}

async function copyScript(name: string): Promise<void> {
  const [setup, isCurrent] = snapshotSetup();
  const { files, edit } = await playEngine.do((library) =>
    library.copyScript({ ...setup, good: null, game: null }, name),
  );
  const { [name]: copy, ...others } = copies.value;
  if (!isCurrent() || !edit || !copy) return;
  const all = { ...setup.rules.files, ...files, [edit]: copy.typed };
  batch(() => {
    followCopy(name, edit);
    changeOrFork({ rules: { ...setup.rules, files: all }, copies: others });
  });
}

async function syncRulesets(waiting: string[]): Promise<void> {
  const [before, given, started] = [rules.value, copies.value, generation.value];
  if (settled?.[0] === before && settled[1] === given && syncReport.value) return;
  const synced = await playEngine.do((library) => library.sync(before, given));
  if (before !== rules.value || started !== generation.value) return;
  const inStep: WorkingCopies = { ...copies.value };
  for (const [name, text] of Object.entries(synced.texts)) {
    const [then, now] = [given[name]?.typed, inStep[name]?.typed];
    if (then === undefined || now === undefined) continue;
    inStep[name] = now === then ? { typed: text, synced: text } : { typed: now, synced: then };
  }
  const problems = synced.warnings.map(
    (it): Block => (it.kind === "problem" ? { ...it, is_error: false } : it),
  );
  const { texts } = synced;
  const [isLatest, isStored] = [given === copies.value, waiting.some((name) => name in texts)];
  batch(() => {
    const changed = sameRules(before, synced.rules) ? before : synced.rules;
    if (isStored) changeOrFork({ rules: changed, copies: inStep });
    const about = isLatest ? copies.value : given;
    lastSync.value = { generation: started, copies: about, texts, problems, hasFailed: false };
    settled = isLatest ? [rules.value, about] : null;
  });
}
