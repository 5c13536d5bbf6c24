import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { beforeEach, expect, it, vi } from 'vitest';
import { BUILT_LIMITS, BuiltStore } from '../../../src/app/maps/built.ts';

const routes = () => ({ size: 3, costs: [Uint16Array.of(1, 2, 3)] });

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  let nowMs = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => nowMs++);
  return () => clock.mockRestore();
});

it('gives an entry back only to the build that made it, and the next build clears it away', async () => {
  const [older, newer] = [new BuiltStore('older'), new BuiltStore('newer')];
  await older.write('a', routes());
  expect(await older.read('a')).toEqual(routes());
  expect(await newer.read('a')).toBeUndefined();
  await newer.write('b', routes());
  expect(await older.read('a')).toBeUndefined();
});

it.each([
  ['a changed array', { ...routes(), costs: [Uint16Array.of(1, 2, 4)] }],
  ['a changed number', { ...routes(), size: 4 }],
  ['nothing', undefined],
])('acts as if empty when it finds %s in place of what it wrote', async (_, damaged) => {
  const store = new BuiltStore('build');
  await store.write('a', routes());
  const database = await openDB('coldsnap-built');
  await database.put('values', damaged, 'a');
  database.close();
  expect(await store.read('a')).toBeUndefined();
});

it('drops the entry unused for longest when it holds too many', async () => {
  const store = new BuiltStore('build');
  for (let at = 0; at < BUILT_LIMITS.entries; at++) await store.write(`${at}`, at);
  await store.read('0');
  await store.write('one more', 0);
  expect(await Promise.all(['0', '1', '2'].map((key) => store.read(key)))).toEqual([0, undefined, 2]);
});

it('keeps within its bytes, and takes nothing that is larger alone', async () => {
  const limit = vi.spyOn(BUILT_LIMITS, 'bytes', 'get').mockReturnValue(2500);
  const store = new BuiltStore('build');
  const sizes = { a: 1000, b: 1000, c: 1000, huge: 3000 };
  for (const [key, size] of Object.entries(sizes)) await store.write(key, new Uint8Array(size));
  const kept = await Promise.all(Object.keys(sizes).map(async (key) => (await store.read(key))?.length));
  limit.mockRestore();
  expect(kept).toEqual([undefined, 1000, 1000, undefined]);
});

it('acts as if empty where storage is forbidden', async () => {
  globalThis.indexedDB.open = () => {
    throw new DOMException('', 'SecurityError');
  };
  const store = new BuiltStore('build');
  await store.write('a', routes());
  expect(await store.read('a')).toBeUndefined();
});
