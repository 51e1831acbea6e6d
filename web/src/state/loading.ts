/** Loads the rules in the workspace whenever they change. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Block, Bundle, RulesOutline } from "../engine/bindings";
import { playEngine } from "../engine/engine";
import { blocksOf } from "../engine/failure";
import { compareFrom, generation, line, markLoaded, playSetup, rules } from "./workspace";

export interface Loaded {
  generation: number;
  /** The rules that this is about. */
  rules: Bundle;
  /** Of the rules in force, unless there are none. */
  outline: RulesOutline | null;
  problems: Block[];
  isBroken: boolean;
}

const latest = signal<Loaded | null>(null);
export const loaded = computed(() =>
  latest.value?.generation === generation.value ? latest.value : null,
);
export const outline = computed(() => loaded.value?.outline ?? null);

export function watchRules(): void {
  effect(() => {
    const about = { generation: generation.value, rules: rules.value };
    const [setup, controller] = [playSetup.peek(), new AbortController()];
    const load = async (): Promise<Loaded> => {
      try {
        const report = await playEngine.do((library) => library.load(setup), controller.signal);
        const { outline, problems, is_broken } = report;
        return { ...about, outline, problems, isBroken: is_broken };
      } catch (error) {
        return { ...about, outline: null, problems: blocksOf(error), isBroken: true };
      }
    };
    void load().then((result) => controller.signal.aborted || batch(() => applyLoaded(result)));
    return () => controller.abort();
  });
}

function applyLoaded(result: Loaded): void {
  latest.value = result;
  if (result.outline) line.value ??= firstQuestion(result.outline);
  if (result.outline && !result.isBroken) markLoaded(result.rules, result.outline.name);
}

function firstQuestion({ examples }: RulesOutline): string {
  return examples[0] ?? "3d6";
}

/** From now on, answers are set beside those of the rules as they stand. */
export function compareFromHere(): void {
  if (loaded.value && !loaded.value.isBroken) compareFrom(loaded.value.rules);
}
