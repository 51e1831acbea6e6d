/** The text of built-in files, as it has been typed in. Each key is stored before anything reads it. */

import { computed, signal } from "@preact/signals";
import type { Block } from "../engine/bindings";
import { outline } from "./loading";
import { isYaml, type WorkingCopies } from "./project";
import { changeOrFork, generation, project } from "./workspace";

/** What came of the latest try at bringing the copies and the house rule into step. */
export interface SyncReport {
  generation: number;
  /** The copies that this is about. */
  copies: WorkingCopies;
  texts: Record<string, string>;
  problems: Block[];
  hasFailed: boolean;
}

const NONE: WorkingCopies = {};

export const copies = computed(() => project.value.copies ?? NONE);
export const lastSync = signal<SyncReport | null>(null);
export const syncReport = computed(() =>
  lastSync.value?.generation === generation.value ? lastSync.value : null,
);

/** Each built-in file that the rules draw on, with the user's changes in it. */
export const builtInFiles = computed((): Record<string, string> => {
  const report = syncReport.value;
  const shown = ([name, original]: [string, string]): [string, string] => {
    const typed = copies.value[name]?.typed;
    const synced = report && report.copies[name]?.typed === typed ? report.texts[name] : null;
    return [name, synced ?? typed ?? original];
  };
  return Object.fromEntries(Object.entries(outline.value?.built_in_files ?? {}).map(shown));
});

/** The built-in files with typing in them that is not yet in the house rule. */
export const unsynced = computed(() =>
  Object.keys(builtInFiles.value).filter(
    (name) => copies.value[name]?.typed !== copies.value[name]?.synced,
  ),
);

/** What keeps that typing out of the house rule, if anything does. */
export const typingMistakes = computed(() =>
  unsynced.value.length > 0 && syncReport.value?.hasFailed ? syncReport.value.problems : null,
);

/** Whether a comment has been typed in a built-in ruleset, which no house rule can carry. */
export const hasOwnComments = computed(() =>
  Object.entries(outline.value?.built_in_files ?? {}).some(([name, original]) => {
    const comments = (isYaml(name) && copies.value[name]?.typed.match(/(^|\s)# .*/gm)) || [];
    return comments.some((comment) => !original.includes(comment.trim()));
  }),
);

export function typeInBuiltIn(path: string, text: string): void {
  const changed = { ...copies.value };
  for (const [name, shown] of Object.entries(builtInFiles.value)) {
    // The rulesets in a chain are read together, so they are kept together.
    if (name !== path && !(isYaml(name) && isYaml(path))) continue;
    const synced = unsynced.value.includes(name) ? changed[name]?.synced : null;
    changed[name] = { typed: name === path ? text : shown, synced: synced ?? shown };
  }
  changeOrFork({ copies: changed });
}
