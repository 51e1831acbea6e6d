/** What is wrong with the rules in play, or else with the ruleset that is open. */

import { computed, effect, signal } from "@preact/signals";
import { clerk } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import type { Block, Bundle } from "../engine/types";
import { builtInFiles, copies, syncReport, typingMistakes, unsynced } from "../work/copies";
import { plainSetup, rules } from "../work/desk";
import { loaded } from "../work/loading";
import { isYaml } from "../work/project";
import { isOwn, openFile, otherRules } from "./files";
import { traced } from "./tracing";

const ofOther = signal<{ rules: Bundle; problems: Block[] } | null>(null);

interface Problems {
  blocks: Block[];
  /** If not, they are about an earlier version of the text. */
  isCurrent: boolean;
}

export const problems = computed((): Problems => {
  const [inPlay, other, report] = [loaded.value, ofOther.value, syncReport.value];
  if (typingMistakes.value) {
    return { blocks: typingMistakes.value, isCurrent: report?.copies === copies.value };
  }
  if (!inPlay?.problems.length && other && other.rules.ruleset === otherRules.value?.ruleset) {
    return { blocks: other.problems, isCurrent: other.rules === otherRules.value };
  }
  const warnings = report?.hasFailed || isOwn(openFile.value ?? "") ? [] : (report?.problems ?? []);
  return {
    blocks: [...(inPlay?.problems.map((it) => whereTyped(it, inPlay.rules)) ?? []), ...warnings],
    isCurrent: inPlay?.rules === rules.value && unsynced.value.length === 0,
  };
});

/** While a built-in ruleset is open, a mistake in the house rule is shown in that. */
function whereTyped(block: Block, { files }: Bundle): Block {
  const open = openFile.value ?? "";
  const text = isYaml(open) ? builtInFiles.value[open] : undefined;
  if (text === undefined || block.kind !== "problem" || !block.place?.file) return block;
  const source = isYaml(block.place.file) ? files[block.place.file] : undefined;
  return { ...block, place: (source && traced(block.place, source, open, text)) || block.place };
}

/** Gives the way to stop. */
export function keepChecking(): () => void {
  return effect(() => {
    const [open, unwanted] = [otherRules.value, new AbortController()];
    if (!open) return;
    void clerk
      .do((library) => library.opening(plainSetup(open)), unwanted.signal)
      .then((opening) => opening.problems ?? [], blocksOf)
      .then((found) => {
        if (!unwanted.signal.aborted) ofOther.value = { rules: open, problems: found };
      });
    return () => unwanted.abort();
  });
}
