/** The project and the game that are open, and every change to them. */

import { batch, computed, signal } from "@preact/signals";
import type { Bundle, GameSetup, StoredGame } from "../engine/bindings";
import { notify, undoable } from "./notifications";
import {
  type BaseRecord,
  builtInProject,
  DEFAULT_RULESET,
  type Game,
  isBuiltIn,
  newRecord,
  type Project,
  sameRules,
} from "./project";
import { games, projects } from "./store";

export type ViewName = "ask" | "edit" | "play";

export const view = signal<ViewName>("ask");
export const project = signal<Project>(builtInProject(DEFAULT_RULESET));
export const game = signal<Game | null>(null);
/** The question in the Ask view, or `null` until the rules have suggested one. */
export const line = signal<string | null>(null);
/** The rules from before the edit. */
export const baseline = signal<Bundle | null>(null);
/** The rules from before the latest switch, which are the `previous` ones until there is an edit. */
const beforeSwitch = signal<Bundle | null>(null);
/** Goes up whenever another project is put in the workspace, and the views start afresh. */
export const generation = signal(0);

/** Goes up whenever another tab has moved the game on. */
export const remoteUpdates = signal(0);

/** Who has stored the project since it was opened. A tab that only follows another writes nothing. */
let lastWriter: "nobody" | "this tab" | "another tab" = "nobody";
const seed = signal(newSeed());
export const rules = computed(() => project.value.rules);
export const isEdited = computed(() => !!baseline.value && !sameRules(baseline.value, rules.value));

export const playSetup = computed<GameSetup>(() => ({
  rules: rules.value,
  good: project.peek().good,
  baseline: isEdited.value ? baseline.value : beforeSwitch.value,
  game: game.value && { name: game.value.name, text: game.value.text },
  seed: seed.value,
}));

/** With one seed for everyone, so that a link's sampled odds are the same for all who open it. */
export const askSetup = computed<GameSetup>(() => ({ ...playSetup.value, seed: 0 }));

export function plainSetup(rules: Bundle): GameSetup {
  return { rules, good: null, baseline: null, game: null, seed: 0 };
}

function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** Nothing is stored until it changes. */
export async function open(opened: Project, question: string | null = null): Promise<void> {
  const itsGame = opened.gameId ? await games.checkOut(opened.gameId) : undefined;
  batch(() => {
    project.value = opened;
    game.value = itsGame ?? null;
    compareFrom(null);
    lastWriter = "nobody";
    undoable.value = null;
    line.value = question;
    seed.value = newSeed();
    generation.value++;
  });
}

export function isFollowing(): boolean {
  return lastWriter === "another tab";
}

/** To work on something that another tab has deleted is to bring it back. */
function touched(): Pick<BaseRecord, "changed" | "deleted"> {
  return { changed: Date.now(), deleted: undefined };
}

export function change(changes: Partial<Project>): void {
  lastWriter = "this tab";
  project.value = { ...project.value, ...changes, ...touched() };
  projects.put(project.value);
}

/** Goes on in a copy, with a copy of the game. The original stays as it is. */
function fork(changes: Partial<Project>): void {
  batch(() => {
    const [own, copy] = [newRecord(), game.value && { ...game.value, ...newRecord() }];
    change({ ...changes, ...own, gameId: copy?.id ?? null });
    game.value = copy && { ...copy, projectId: own.id };
    if (game.value) games.put(game.value);
  });
}

/** For a change that makes a built-in game the user's own. */
export function changeOrFork(changes: Partial<Project>): void {
  (isBuiltIn(project.value) ? fork : change)(changes);
}

export function changeRules(changed: Bundle, good = project.value.good): void {
  changeOrFork({ rules: changed, good });
}

/** With `null`, edits are measured from the next rules that load. */
export function compareFrom(start: Bundle | null, switchedFrom: Bundle | null = null): void {
  batch(() => {
    baseline.value = start;
    beforeSwitch.value = switchedFrom;
  });
}

/** For a change in which rulesets are on. That is no edit, so edits are measured from after it. */
export function changeStack(changed: Bundle): void {
  batch(() => {
    compareFrom(null, rules.value);
    changeRules(changed);
  });
}

export function writeFiles(files: Record<string, string>): void {
  changeRules({ ...rules.value, files: { ...rules.value.files, ...files } });
}

/** These rules have loaded. The next change stores that, which is when it can first matter. */
export function markLoaded(good: Bundle, name: string): void {
  baseline.value ??= good;
  if (lastWriter === "this tab" && name !== project.value.name) change({ good, name });
  else project.value = { ...project.value, good, name };
}

export function saveGame(saved: StoredGame): void {
  const current = game.value ?? { ...newRecord(), projectId: project.value.id };
  batch(() => {
    game.value = { ...current, ...saved, ...touched() };
    games.put(game.value);
    if (project.value.gameId !== current.id) change({ gameId: current.id });
  });
}

/** With `null`, starts a new one. */
export async function switchGame(id: string | null): Promise<void> {
  const chosen = id ? await games.checkOut(id) : undefined;
  batch(() => {
    game.value = chosen ?? null;
    change({ gameId: chosen?.id ?? null });
    seed.value = newSeed();
    generation.value++;
  });
}

projects.onConflict = (mine) => {
  if (mine.id === project.value.id) fork({});
  else projects.put({ ...mine, ...newRecord(), gameId: null });
  notify("Another tab changed these rules too. Both versions are kept, in the menu of games.");
};

games.onConflict = (mine) => {
  const copy = { ...mine, ...newRecord() };
  games.put(copy);
  if (mine.id === game.value?.id) {
    game.value = copy;
    change({ gameId: copy.id });
  }
  notify("Another tab played this game too. Both versions are kept, under Saved games.");
};

projects.onWrittenElsewhere = async (id) => {
  const latest = id === project.value.id && (await projects.checkOut(id));
  if (!latest || id !== project.value.id) return;
  lastWriter = "another tab";
  const isSame = sameRules(latest.rules, rules.value);
  batch(() => {
    if (latest.rules.ruleset !== rules.value.ruleset) compareFrom(null, rules.value);
    project.value = isSame ? { ...latest, rules: rules.value } : latest;
  });
  if (latest.gameId !== (game.value?.id ?? null)) await followGame();
};

games.onWrittenElsewhere = async (id) => {
  if (id === project.value.gameId) await followGame();
};

async function followGame(): Promise<void> {
  const id = project.value.gameId;
  const latest = id ? await games.checkOut(id) : undefined;
  if (id !== project.value.gameId) return;
  batch(() => {
    game.value = latest ?? null;
    remoteUpdates.value++;
  });
}
