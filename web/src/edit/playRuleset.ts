/** Puts the ruleset that is open in the editor into play. */

import type { Bundle } from "../engine/bindings";
import { toolEngine } from "../engine/engine";
import { isClash } from "../engine/failure";
import { switchRules } from "../play/commands";
import { baseline, changeStack, compareFrom, isEdited, playSetup, rules } from "../state/workspace";

/** A house rule of the game in play joins the stack. Any other ruleset takes the stack's place. */
export async function playRuleset({ ruleset }: Bundle): Promise<void> {
  const beforeEdit = isEdited.value ? baseline.value : null;
  try {
    await switchRules([["+", ruleset]]);
  } catch (error) {
    if (isClash(error) || (await isOnOffer(ruleset))) throw error;
    changeStack({ ...rules.value, ruleset });
  }
  // To play what has just been written is the last step of that edit.
  if (beforeEdit) compareFrom(beforeEdit);
}

async function isOnOffer(path: string): Promise<boolean> {
  const setup = playSetup.value;
  const offered = await toolEngine.do((library) => library.houseRules(setup)).catch(() => []);
  return offered.some(({ ruleset }) => ruleset === path);
}
