// Recent matches in IndexedDB. Each chunk is stored as it is recorded, so a crash loses only the last.

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { MEGABYTE } from '../../level/bytes.ts';
import { joinBytes } from '../../replay/chunk.ts';

/** Starting a match deletes the oldest beyond either limit. */
export const KEPT = { matches: 30, bytes: 100 * MEGABYTE };

export interface StoredMatch {
  id: string;
  startedAtMs: number;
  updatedAtMs: number;
  levelName: string;
  levelTitle: string;
  people: string[];
  /** How many were recorded. */
  ticks: number;
  scores: number[];
  bytes: number;
  isFinished: boolean;
}

interface Schema extends DBSchema {
  matches: { key: string; value: StoredMatch };
  chunks: { key: [id: string, index: number]; value: Uint8Array };
}

const BOTH_STORES = ['matches', 'chunks'] as const;
const chunksOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** Every method rejects if the browser forbids storage or has no room. */
export class ReplayStore {
  private readonly database: IDBPDatabase<Schema>;

  private constructor(database: IDBPDatabase<Schema>) {
    this.database = database;
  }

  static async open(): Promise<ReplayStore> {
    const database = await openDB<Schema>('coldsnap-replays', 1, {
      upgrade(fresh) {
        fresh.createObjectStore('matches', { keyPath: 'id' });
        fresh.createObjectStore('chunks');
      },
      blocking: () => database.close(),
    });
    return new ReplayStore(database);
  }

  /** Commits without waiting for an answer, so that it also works while the page is closing. */
  async append(match: StoredMatch, index: number, chunk: Uint8Array): Promise<void> {
    const transaction = this.database.transaction(BOTH_STORES, 'readwrite');
    const writes = [
      transaction.objectStore('chunks').put(chunk, [match.id, index]),
      transaction.objectStore('matches').put(match),
    ];
    transaction.commit();
    await Promise.all([...writes, transaction.done]);
  }

  /** Newest first. A match that was deleted while another tab went on recording it stays deleted. */
  async list(): Promise<StoredMatch[]> {
    const matches = await this.newestFirst();
    const starts = await Promise.all(matches.map(({ id }) => this.database.getKey('chunks', [id, 0])));
    return matches.filter((_, at) => starts[at]);
  }

  /** The file, up to any chunk that could not be stored. */
  async read(id: string): Promise<Uint8Array> {
    const { store } = this.database.transaction('chunks');
    const [keys, chunks] = await Promise.all([store.getAllKeys(chunksOf(id)), store.getAll(chunksOf(id))]);
    return joinBytes(chunks.filter((_, at) => keys[at][1] === at));
  }

  async delete(id: string): Promise<void> {
    const transaction = this.database.transaction(BOTH_STORES, 'readwrite');
    await Promise.all([
      transaction.objectStore('chunks').delete(chunksOf(id)),
      transaction.objectStore('matches').delete(id),
      transaction.done,
    ]);
  }

  async makeRoomForOne(): Promise<void> {
    let bytes = 0;
    for (const [newer, match] of (await this.newestFirst()).entries()) {
      bytes += match.bytes;
      if (newer + 1 >= KEPT.matches || bytes > KEPT.bytes) await this.delete(match.id);
    }
  }

  private async newestFirst(): Promise<StoredMatch[]> {
    return (await this.database.getAll('matches')).sort((a, b) => b.startedAtMs - a.startedAtMs);
  }
}

let opening: Promise<ReplayStore> | undefined;

/** The page's one connection. After a refusal, the next call tries again. */
export function replayStore(): Promise<ReplayStore> {
  opening ??= ReplayStore.open().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}
