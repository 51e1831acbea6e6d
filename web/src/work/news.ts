/** What the user should hear about, whichever view they are in. */

import { signal } from "@preact/signals";
import { blocksOf } from "../engine/failure";
import type { Block } from "../engine/types";

export const news = signal<Block[] | null>(null);

export function tell(text: string): void {
  news.value = [{ kind: "line", spans: [{ tint: "plain", text }] }];
}

/** The latest deletion from the work on the desk. */
export const undoable = signal<{ text: string; undo: () => void } | null>(null);

export function offerUndo(text: string, restore: () => void): void {
  const undo = (): void => {
    undoable.value = null;
    restore();
  };
  undoable.value = { text, undo };
}

/** Does something that the user has asked for, and tells them if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    news.value = blocksOf(error);
  }
}
