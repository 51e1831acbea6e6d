/** What is wrong with the rules in play, or else with the ruleset that is open. */

import { computed, effect, signal } from "@preact/signals";
import type { Block, Bundle } from "../engine/bindings";
import { toolEngine } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import { loaded } from "../state/loading";
import { isYaml } from "../state/project";
import { builtInFiles, copies, syncReport, typingMistakes, unsynced } from "../state/workingCopies";
import { plainSetup, rules } from "../state/workspace";
import { isOwn, openFile, otherRules } from "./files";
import { mapPlace } from "./sourceMap";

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
  return { ...block, place: (source && mapPlace(block.place, source, open, text)) || block.place };
}

/** Gives the way to stop. */
export function watchOtherRules(): () => void {
  return effect(() => {
    const [open, controller] = [otherRules.value, new AbortController()];
    if (!open) return;
    void toolEngine
      .do((library) => library.load(plainSetup(open)), controller.signal)
      .then((report) => report.problems, blocksOf)
      .then((found) => {
        if (!controller.signal.aborted) ofOther.value = { rules: open, problems: found };
      });
    return () => controller.abort();
  });
}
