import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, expect, test, vi } from 'vitest';
import { loadArena } from '../../../src/level/arenas/index.ts';
import { ROW_WORDS } from '../../../src/replay/block.ts';
import { readReplay, verifyReplay } from '../../../src/replay/index.ts';
import { createCommands } from '../../../src/sim/command.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld, step } from '../../../src/sim/step.ts';

afterEach(() => vi.restoreAllMocks());

/** A page that has just loaded, in a browser that has stored nothing. */
async function openPage() {
  vi.resetModules();
  globalThis.indexedDB = new IDBFactory();
  const { StoredRecorder } = await import('../../../src/app/replays/stored-recorder.ts');
  const { replayStore, KEPT } = await import('../../../src/app/replays/store.ts');
  const notices = [];
  function startMatch() {
    const details = { level: loadArena('station'), rules: createRules(), seed: 1 };
    const world = createWorld(details.level.physics, details.rules, details.seed);
    const stored = new StoredRecorder(details, (message) => notices.push(message));
    const words = new Int32Array(ROW_WORDS);
    const commands = createCommands(words);
    stored.setNames({ 0: 'Ada' });
    function play(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        step(world, commands);
        stored.recordTick(world, words);
      }
    }
    return { ...stored, play };
  }
  const list = async () => (await replayStore()).list();
  const verify = async (id) => verifyReplay(readReplay(await (await replayStore()).read(id)));
  const stored = (details) => vi.waitFor(async () => expect(await list()).toMatchObject([details]), 20_000);
  return { replayStore, KEPT, notices, startMatch, list, verify, stored };
}

test('a match is stored as it is played, and marked when it ends', async () => {
  const page = await openPage();
  const { play, recorder, match } = page.startMatch();
  play(400);
  await page.stored({ people: ['Ada'], isFinished: false });
  expect(await page.verify(match.id)).toMatchObject({ cut: true, ticks: 360, firstMismatchTick: null });
  recorder.finish();
  await page.stored({ ticks: 400, isFinished: true, bytes: recorder.toBytes().length });
  expect(await page.verify(match.id)).toMatchObject({ ok: true, ticks: 400 });
});

test('a full store gives one notice, keeps what it took, and leaves the whole match to download', async () => {
  const page = await openPage();
  const { play, recorder, match } = page.startMatch();
  play(180);
  await page.stored({ ticks: 180 });
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  play(600);
  await vi.waitFor(() => expect(page.notices).toEqual([expect.stringContaining('storage is full')]));
  expect(await page.verify(match.id)).toMatchObject({ cut: true, ticks: 180 });
  expect(verifyReplay(readReplay(recorder.toBytes()))).toMatchObject({ ok: true, ticks: 780 });
});

test('a forbidden store gives one notice, and recording goes on', async () => {
  const page = await openPage();
  vi.spyOn(indexedDB, 'open').mockImplementation(() => {
    throw new DOMException('', 'SecurityError');
  });
  const { play, recorder } = page.startMatch();
  await vi.waitFor(() => expect(page.notices).toEqual([expect.stringContaining('does not allow storage')]));
  play(200);
  expect(verifyReplay(readReplay(recorder.toBytes()))).toMatchObject({ ok: true, ticks: 200 });
});

test('the oldest matches make way, by count and by size', async () => {
  const { replayStore, KEPT, list } = await openPage();
  const store = await replayStore();
  const add = (startedAtMs, bytes) =>
    store.append({ id: `${startedAtMs}`, startedAtMs, bytes }, 0, Uint8Array.of(1));
  for (let at = 1; at <= KEPT.matches; at++) await add(at, 1);
  await store.makeRoomForOne();
  expect((await list()).at(-1).id).toBe('2');
  expect(await store.read('1')).toHaveLength(0);
  await add(99, KEPT.bytes - 1);
  await store.makeRoomForOne();
  expect((await list()).map(({ id }) => id)).toEqual(['99', `${KEPT.matches}`]);
});

test('a match deleted while it is being recorded does not come back', async () => {
  const page = await openPage();
  const { play, match } = page.startMatch();
  play(180);
  await page.stored({ ticks: 180 });
  await (await page.replayStore()).delete(match.id);
  play(180);
  expect(await page.list()).toEqual([]);
});
