/** What is wrong with the rules in play, or else with the ruleset that is open. */

import { computed, effect, signal } from "@preact/signals";
import { clerk } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import type { Block, Bundle } from "../engine/types";
import { plainSetup, rules } from "../work/desk";
import { loaded } from "../work/loading";
import { otherRules } from "./files";

const ofOther = signal<{ rules: Bundle; problems: Block[] } | null>(null);

/** With `isCurrent` false, they are about an earlier version of the text. */
export const problems = computed((): { blocks: Block[]; isCurrent: boolean } => {
  const [inPlay, other] = [loaded.value, ofOther.value];
  if (inPlay?.problems.length || !other || other.rules.ruleset !== otherRules.value?.ruleset) {
    return { blocks: inPlay?.problems ?? [], isCurrent: inPlay?.rules === rules.value };
  }
  return { blocks: other.problems, isCurrent: other.rules === otherRules.value };
});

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
