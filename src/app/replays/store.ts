// Recent matches in IndexedDB. Each chunk is stored as it is recorded, so a crash loses only the last.

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { MEGABYTE } from '../../level/bytes.ts';
import { joinBytes } from '../../replay/chunk.ts';
import { seconds } from '../../sim/math/fixed.ts';

/** The oldest matches beyond either limit are deleted. Those that are brief or marked do not count. */
export const KEPT = { matches: 30, bytes: 100 * MEGABYTE };
/** A match that was left this early, with no winner, pushes out only others like it. */
export const BRIEF = { ticks: seconds(60), matches: 10 };
const MOST_MARKED = 200;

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
  /** The recording has its end mark. */
  isFinished: boolean;
  /** A team has won. */
  isDecided?: boolean;
  /** The player has marked it, so it stays until they delete it. */
  isKept?: boolean;
}

export const isBrief = ({ ticks, isDecided }: StoredMatch): boolean => ticks < BRIEF.ticks && !isDecided;

interface Schema extends DBSchema {
  matches: { key: string; value: StoredMatch };
  chunks: { key: [id: string, index: number]; value: Uint8Array };
  /** Apart from the match, which a tab that is still recording it goes on writing. */
  marks: { key: string; value: true };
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
    const database = await openDB<Schema>('coldsnap-replays', 2, {
      upgrade(old, version) {
        if (version < 1) {
          old.createObjectStore('matches', { keyPath: 'id' });
          old.createObjectStore('chunks');
        }
        old.createObjectStore('marks');
      },
      blocking: () => database.close(),
    });
    return new ReplayStore(database);
  }

  /** Commits without waiting for an answer, so that it also works while the page is closing. */
  async append(match: StoredMatch, firstIndex: number, ...chunks: Uint8Array[]): Promise<void> {
    const transaction = this.database.transaction(BOTH_STORES, 'readwrite');
    const writes = [
      ...chunks.map((chunk, at) => transaction.objectStore('chunks').put(chunk, [match.id, firstIndex + at])),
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
    const transaction = this.database.transaction([...BOTH_STORES, 'marks'] as const, 'readwrite');
    await Promise.all([
      transaction.objectStore('marks').delete(id),
      transaction.objectStore('chunks').delete(chunksOf(id)),
      transaction.objectStore('matches').delete(id),
      transaction.done,
    ]);
  }

  async setKept(id: string, isKept: boolean): Promise<void> {
    if (!isKept) return this.database.delete('marks', id);
    if ((await this.database.count('marks')) >= MOST_MARKED)
      throw new Error(`${MOST_MARKED} are kept already. Download one, and let it go`);
    await this.database.put('marks', true, id);
  }

  /** Deletes what is beyond the limits, but never the newest of its kind. */
  async trim(): Promise<void> {
    const matches = (await this.newestFirst()).filter(({ isKept }) => !isKept);
    let bytes = 0;
    const beyond = matches
      .filter((match) => !isBrief(match))
      .filter((match, newer) => {
        bytes += match.bytes;
        return newer >= KEPT.matches || (newer > 0 && bytes > KEPT.bytes);
      });
    for (const { id } of [...beyond, ...matches.filter(isBrief).slice(BRIEF.matches)]) await this.delete(id);
  }

  private async newestFirst(): Promise<StoredMatch[]> {
    const [matches, marks] = await Promise.all([
      this.database.getAll('matches'),
      this.database.getAllKeys('marks'),
    ]);
    return matches
      .map((match) => ({ ...match, isKept: marks.includes(match.id) }))
      .sort((a, b) => b.startedAtMs - a.startedAtMs);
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
