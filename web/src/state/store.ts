/** Projects and saved games, in IndexedDB. */

import { signal } from "@preact/signals";
import { createStore, del, get, type UseStore, update, values } from "idb-keyval";
import { type BaseRecord, type Game, newRecord, type Project } from "./project";

interface Versioned<T> {
  /** New at each write. */
  revision: string;
  record: T;
}

/** Records in the browser's store. A write never replaces one that this tab has not seen. */
export class RecordStore<T extends BaseRecord> {
  /** Whether the store has refused something that is still waiting. */
  readonly isFailing = signal(false);
  /** Whether anything has been found in the store, or put there. */
  readonly hasRecords = signal(false);
  /** Another tab has written this record since this one read it, so it was not written. */
  onConflict: (record: T) => void = () => {};
  onWrittenElsewhere: (id: string) => void = () => {};

  private readonly store: UseStore;
  private readonly channel: BroadcastChannel;
  private readonly seen = new Map<string, string>();
  private readonly pending = new Map<string, T>();
  private isWriting = false;

  constructor(name: string) {
    this.store = createStore(`houserule-${name}`, name);
    this.channel = new BroadcastChannel(`houserule-${name}`);
    this.channel.onmessage = ({ data }) => this.onWrittenElsewhere(data);
  }

  get hasUnsaved(): boolean {
    return this.pending.size > 0;
  }

  /** The latest first. */
  async all(): Promise<T[]> {
    return (await this.everything()).filter(({ deleted }) => !deleted);
  }

  /** With those that have been deleted. */
  async everything(): Promise<T[]> {
    const stored = await readOr(() => values<Versioned<T>>(this.store), []);
    const records = new Map(stored.map(({ record }) => [record.id, record]));
    const latest = new Map([...records, ...this.pending]);
    return [...latest.values()].sort((one, other) => other.changed - one.changed);
  }

  /** Reads a record in order to work on it. */
  async checkOut(id: string): Promise<T | undefined> {
    const stored = await readOr(() => get<Versioned<T>>(id, this.store), undefined);
    if (this.pending.has(id)) return this.pending.get(id);
    if (stored) this.see(stored);
    return stored?.record;
  }

  put(record: T): void {
    this.pending.set(record.id, record);
    void this.flush();
  }

  async remove(id: string): Promise<void> {
    this.pending.delete(id);
    await del(id, this.store);
    await this.flush();
  }

  async flush(): Promise<void> {
    if (this.isWriting) return;
    this.isWriting = true;
    try {
      for (const [id, record] of this.pending) {
        const isWritten = await this.write(record);
        const latest = this.pending.get(id);
        this.pending.delete(id);
        if (!isWritten) this.onConflict(latest ?? record);
        else if (latest && latest !== record) this.pending.set(id, latest);
      }
      this.isFailing.value = false;
    } catch {
      this.isFailing.value = true;
    } finally {
      this.isWriting = false;
    }
  }

  private see({ record, revision }: Versioned<T>): void {
    this.seen.set(record.id, revision);
    this.hasRecords.value = true;
  }

  private async write(record: T): Promise<boolean> {
    const written = { revision: newRecord().id, record };
    let isOurs = true;
    const replace = (stored: Versioned<T> | undefined): Versioned<T> => {
      isOurs = !stored || stored.revision === this.seen.get(record.id);
      return stored && !isOurs ? stored : written;
    };
    await update(record.id, replace, this.store);
    if (isOurs) {
      this.see(written);
      this.channel.postMessage(record.id);
    }
    return isOurs;
  }
}

/** A store that cannot be read holds nothing. The first write then says that it is failing. */
async function readOr<T>(read: () => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await read();
  } catch {
    return otherwise;
  }
}

export const projects = new RecordStore<Project>("projects");
export const games = new RecordStore<Game>("games");
