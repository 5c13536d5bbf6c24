// Recent matches in IndexedDB. Each chunk is stored as it is recorded, so a crash loses only the last.

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { joinBytes, MEGABYTE } from '../../level/bytes.ts';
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
  /** Bundles by level hash, which stay for as long as a match names them. The cache of maps drops its own. */
  maps: { key: string; value: Uint8Array };
  /** A level hash, by the match's id. */
  mapHashes: { key: string; value: string };
}

const ALL_STORES = ['matches', 'chunks', 'marks', 'maps', 'mapHashes'] as const;
type Database = IDBPDatabase<Schema>;
type Stores = {
  [Name in (typeof ALL_STORES)[number]]: IDBPObjectStore<Schema, typeof ALL_STORES, Name, 'readwrite'>;
};

const chunksOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** What a connection gives once the browser has closed it, as iOS does to a tab in the background. */
const CONNECTION_LOST = ['InvalidStateError', 'UnknownError', 'AbortError', 'TransactionInactiveError'];
const nameOf = (error: unknown) => (error as Error | null)?.name ?? '';
const deleted = () => new Error('it has been deleted, perhaps in another tab');

export const isConnectionLost = (error: unknown): boolean => CONNECTION_LOST.includes(nameOf(error));

/** The start of a sentence. */
export function storageProblem(error: unknown): string {
  if (isConnectionLost(error)) return "This browser's storage is not answering";
  if (nameOf(error) === 'VersionError') return 'A newer version of the game has been opened in this browser';
  const isFull = nameOf(error) === 'QuotaExceededError';
  return isFull ? "This browser's storage is full" : 'This browser does not allow storage';
}

async function connect(): Promise<Database> {
  const database = await openDB<Schema>('coldsnap-replays', 3, {
    upgrade(old, version) {
      if (version < 1) {
        old.createObjectStore('matches', { keyPath: 'id' });
        old.createObjectStore('chunks');
      }
      if (version < 2) old.createObjectStore('marks');
      old.createObjectStore('maps');
      old.createObjectStore('mapHashes');
    },
    blocking: () => database.close(),
  });
  return database;
}

/** Every method rejects if the browser forbids storage or has no room. */
export class ReplayStore {
  private connection: Promise<Database> | undefined;

  static async open(): Promise<ReplayStore> {
    const store = new ReplayStore();
    await store.run(async () => {});
    return store;
  }

  /** Commits without waiting for an answer, so that it also works while the page is closing. */
  append(match: StoredMatch, firstIndex: number, ...chunks: Uint8Array[]): Promise<unknown> {
    return this.run((database) => {
      const transaction = database.transaction(['matches', 'chunks'], 'readwrite');
      const writes = [
        ...chunks.map((chunk, at) =>
          transaction.objectStore('chunks').put(chunk, [match.id, firstIndex + at]),
        ),
        transaction.objectStore('matches').put(match),
      ];
      transaction.commit();
      return Promise.all([...writes, transaction.done]);
    });
  }

  /** Adds a match from a backup, unless as much of it is here already. Returns whether it did. */
  addFromBackup(match: StoredMatch, file: Uint8Array, isKept: boolean): Promise<boolean> {
    const { id } = match;
    return this.write(async ({ matches, chunks, marks }) => {
      if (isKept) await marks.put(true, id);
      const old = (await chunks.getKey([id, 0])) && (await matches.get(id));
      if (old && (old.isFinished || old.bytes >= match.bytes)) return false;
      await Promise.all([chunks.delete(chunksOf(id)), chunks.put(file, [id, 0]), matches.put(match)]);
      return true;
    });
  }

  /** Newest first. A match that was deleted while another tab went on recording it stays deleted. */
  async list(): Promise<StoredMatch[]> {
    const matches = await this.newestFirst();
    const starts = await this.run((database) =>
      Promise.all(matches.map(({ id }) => database.getKey('chunks', [id, 0]))),
    );
    return matches.filter((_, at) => starts[at]);
  }

  /** The file, up to any chunk that could not be stored. */
  read(id: string): Promise<Uint8Array> {
    return this.run(async (database) => {
      const { store } = database.transaction('chunks');
      const [keys, chunks] = await Promise.all([store.getAllKeys(chunksOf(id)), store.getAll(chunksOf(id))]);
      if (keys[0]?.[1] !== 0) throw deleted();
      return joinBytes(chunks.filter((_, at) => keys[at][1] === at));
    });
  }

  delete(id: string): Promise<void> {
    return this.write(async ({ matches, chunks, marks, maps, mapHashes }) => {
      const hash = await mapHashes.get(id);
      await Promise.all([
        marks.delete(id),
        chunks.delete(chunksOf(id)),
        matches.delete(id),
        mapHashes.delete(id),
      ]);
      if (hash && !(await mapHashes.getAll()).includes(hash)) await maps.delete(hash);
    });
  }

  setKept(id: string, isKept: boolean): Promise<void> {
    return this.write(async ({ chunks, marks }) => {
      if (!isKept) return marks.delete(id);
      if (!(await chunks.getKey([id, 0]))) throw deleted();
      if ((await marks.count()) >= MOST_MARKED)
        throw new Error(`${MOST_MARKED} are kept already. Download one, and let it go`);
      await marks.put(true, id);
    });
  }

  /** Of two copies of a map, the larger has more textures, and stays. */
  keepMap(id: string, hash: string, bundle: Uint8Array): Promise<void> {
    return this.write(async ({ chunks, maps, mapHashes }) => {
      if (!(await chunks.getKey([id, 0]))) throw deleted();
      await mapHashes.put(hash, id);
      if (((await maps.get(hash))?.length ?? 0) < bundle.length) await maps.put(bundle, hash);
    });
  }

  async hasMap(id: string): Promise<boolean> {
    return (await this.run((database) => database.count('mapHashes', id))) > 0;
  }

  readMap(hash: string): Promise<Uint8Array | undefined> {
    return this.run((database) => database.get('maps', hash));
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
    const [matches, marks] = await this.run((database) =>
      Promise.all([database.getAll('matches'), database.getAllKeys('marks')]),
    );
    return matches
      .map((match) => ({ ...match, isKept: marks.includes(match.id) }))
      .sort((a, b) => b.startedAtMs - a.startedAtMs);
  }

  /** Runs the work in one transaction, and waits until that is on the disk. */
  private write<T>(work: (stores: Stores) => Promise<T>): Promise<T> {
    return this.run(async (database) => {
      const transaction = database.transaction(ALL_STORES, 'readwrite');
      const stores = Object.fromEntries(ALL_STORES.map((name) => [name, transaction.objectStore(name)]));
      const [result] = await Promise.all([work(stores as Stores), transaction.done]);
      return result;
    });
  }

  /** Safari does not always say that it has closed a connection, so it is an error that leads to a new one. */
  private async run<T>(work: (database: Database) => Promise<T>, mayRetry = true): Promise<T> {
    this.connection ??= connect();
    const { connection } = this;
    let database: Database | undefined;
    try {
      database = await connection;
      return await work(database);
    } catch (error) {
      if (database && !isConnectionLost(error)) throw error;
      database?.close();
      if (this.connection === connection) this.connection = undefined;
      if (mayRetry && isConnectionLost(error)) return this.run(work, false);
      throw error;
    }
  }
}

let opening: Promise<ReplayStore> | undefined;

/** The page's one store. After a refusal, the next call tries again. */
export function replayStore(): Promise<ReplayStore> {
  opening ??= ReplayStore.open().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}
