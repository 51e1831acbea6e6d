/** Loads the rules on the desk whenever they change. */

import { batch, computed, effect, signal } from "@preact/signals";
import { table } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import type { Block, Bundle, Outline } from "../engine/types";
import { approve, earlier, line, playing, rules, sitting } from "./desk";

export interface Loaded {
  sitting: number;
  /** The rules that this is about. */
  rules: Bundle;
  /** Of the rules in force, unless there are none. */
  outline: Outline | null;
  problems: Block[];
  isBroken: boolean;
}

const latest = signal<Loaded | null>(null);
export const loaded = computed(() =>
  latest.value?.sitting === sitting.value ? latest.value : null,
);
export const outline = computed(() => loaded.value?.outline ?? null);

export function keepLoading(): void {
  effect(() => {
    const about = { sitting: sitting.value, rules: rules.value };
    const [setup, unwanted] = [playing.peek(), new AbortController()];
    const load = async (): Promise<Loaded> => {
      try {
        const opening = await table.do((library) => library.opening(setup), unwanted.signal);
        const { outline, problems, is_broken } = opening;
        return { ...about, outline, problems: problems ?? [], isBroken: is_broken };
      } catch (error) {
        return { ...about, outline: null, problems: blocksOf(error), isBroken: true };
      }
    };
    void load().then((result) => unwanted.signal.aborted || batch(() => takeUp(result)));
    return () => unwanted.abort();
  });
}

function takeUp(result: Loaded): void {
  latest.value = result;
  if (result.outline) line.value ??= firstQuestion(result.outline);
  if (result.outline && !result.isBroken) approve(result.rules, result.outline.name);
}

function firstQuestion({ examples }: Outline): string {
  return examples[0] ?? "3d6";
}

/** From now on, answers are set beside those of the rules as they stand. */
export function compareFromHere(): void {
  if (loaded.value && !loaded.value.isBroken) earlier.value = loaded.value.rules;
}
