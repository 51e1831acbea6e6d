/** Asks the browser never to clear the store by itself, as Safari does after a week of no visits. */

import { computed, effect, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import { projects } from "./store";

const REMINDER_MS = 24 * 60 * 60 * 1000;
const SNOOZED = "backup put off";

const preferences = createStore("houserule-preferences", "preferences");
const isSnoozed = signal(true);

/** Whether there is work in the store, and the browser has not agreed to keep it. */
export const isAtRisk = signal(false);
export const isBackupDue = computed(() => isAtRisk.value && !isSnoozed.value);

/** Some browsers put the question to the user, so it waits until there is something to keep. */
export function requestPersistence(): void {
  effect(() => {
    if (projects.hasRecords.value) void ask();
  });
}

async function ask(): Promise<void> {
  const snoozedAt = await get<number>(SNOOZED, preferences).catch(() => 0);
  isSnoozed.value = Date.now() - (snoozedAt ?? 0) < REMINDER_MS;
  // A page on plain `http` has no way to ask.
  isAtRisk.value = !(await navigator.storage?.persist().catch(() => false));
}

export function snoozeBackup(): Promise<void> {
  isSnoozed.value = true;
  return set(SNOOZED, Date.now(), preferences);
}
