/** Asks the browser never to clear the store by itself, as Safari does after a week of no visits. */

import { computed, effect, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import { projects } from "./shelf";

const REMINDER_MS = 24 * 60 * 60 * 1000;
const PUT_OFF = "backup put off";

const preferences = createStore("houserule-preferences", "preferences");
const isPutOff = signal(true);

/** Whether there is work in the store, and the browser has not agreed to keep it. */
export const isAtRisk = signal(false);
export const isBackupDue = computed(() => isAtRisk.value && !isPutOff.value);

/** Some browsers put the question to the user, so it waits until there is something to keep. */
export function askForLastingStore(): void {
  effect(() => {
    if (projects.holdsWork.value) void ask();
  });
}

async function ask(): Promise<void> {
  const putOff = await get<number>(PUT_OFF, preferences).catch(() => 0);
  isPutOff.value = Date.now() - (putOff ?? 0) < REMINDER_MS;
  // A page on plain `http` has no way to ask.
  isAtRisk.value = !(await navigator.storage?.persist().catch(() => false));
}

export function putOffBackup(): Promise<void> {
  isPutOff.value = true;
  return set(PUT_OFF, Date.now(), preferences);
}
