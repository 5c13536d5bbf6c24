import type { IDBPDatabase } from 'idb';

/** For caches: where storage is full or forbidden, the result is nothing. */
export async function withDatabase<Schema, Result>(
  open: () => Promise<IDBPDatabase<Schema>>,
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result | undefined> {
  let database: IDBPDatabase<Schema> | undefined;
  try {
    database = await open();
    return await work(database);
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}
