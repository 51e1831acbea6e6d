/** What the user should hear about, whichever view they are in. */

import { signal } from "@preact/signals";
import type { Block } from "../engine/bindings";
import { blocksOf } from "../engine/failure";

export const notification = signal<Block[] | null>(null);

export function notify(text: string): void {
  notification.value = [{ kind: "line", spans: [{ tint: "plain", text }] }];
}

/** The latest deletion from the workspace. */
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
    notification.value = blocksOf(error);
  }
}
