import 'fake-indexeddb/auto';
import { EventEmitter } from 'node:events';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, expect, test, vi } from 'vitest';
import { Playback, readReplay, verifyReplay } from '../../../src/api/replay.ts';
import { loadArena } from '../../../src/level/arenas/index.ts';
import { Status } from '../../../src/sim/body.ts';
import { createCommands, ROW_WORDS } from '../../../src/sim/command.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { createWorld, step } from '../../../src/sim/step.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** A page that has just loaded, in a browser that has stored nothing. */
async function openPage() {
  vi.resetModules();
  globalThis.indexedDB = new IDBFactory();
  const { StoredRecorder } = await import('../../../src/app/replays/stored-recorder.ts');
  const { replayStore, KEPT, BRIEF } = await import('../../../src/app/replays/store.ts');
  const notices = [];
  function startMatch() {
    const details = { level: loadArena('station'), rules: createRules(), seed: 1 };
    const world = createWorld(details.level.physics, details.rules, details.seed);
    const stored = new StoredRecorder(details, (message) => notices.push(message));
    const words = new Int32Array(ROW_WORDS);
    const commands = createCommands(words);
    stored.recorder.setNames({ 0: 'Ada' });
    function play(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        step(world, commands);
        stored.countTick(world);
        stored.recorder.recordTick(world, words);
      }
    }
    return { ...stored, play };
  }
  const list = async () => (await replayStore()).list();
  const verify = async (id) => verifyReplay(readReplay(await (await replayStore()).read(id)));
  const stored = (details) => vi.waitFor(async () => expect(await list()).toMatchObject([details]), 20_000);
  return { replayStore, KEPT, BRIEF, notices, startMatch, list, verify, stored };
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

test('a connection that the browser closes is opened again, and no tick is lost', async () => {
  const page = await openPage();
  const opened = vi.spyOn(indexedDB, 'open');
  const { play, recorder, match } = page.startMatch();
  play(180);
  await page.stored({ ticks: 180 });
  opened.mock.results[0].value.result.close();
  // In the background, iOS refuses new connections too.
  for (let refusals = 0; refusals < 2; refusals++) {
    opened.mockImplementationOnce(() => {
      throw new DOMException('Connection to Indexed Database server lost', 'UnknownError');
    });
  }
  play(200);
  await vi.waitFor(() => expect(opened).toHaveBeenCalledTimes(2));
  recorder.finish();
  await page.stored({ isFinished: true });
  expect([await page.verify(match.id), page.notices]).toMatchObject([{ ok: true, ticks: 380 }, []]);
});

async function filledStore(page, count) {
  const store = await page.replayStore();
  const add = (startedAtMs, details) =>
    store.append(
      { id: `${startedAtMs}`, startedAtMs, ticks: 9000, bytes: 1, ...details },
      0,
      Uint8Array.of(1),
    );
  for (let at = 1; at <= count; at++) await add(at);
  return { store, add, ids: async () => (await page.list()).map(({ id }) => id) };
}

test('the oldest matches make way, by count and by size', async () => {
  const page = await openPage();
  const { store, add, ids } = await filledStore(page, page.KEPT.matches + 1);
  await store.trim();
  expect((await ids()).at(-1)).toBe('2');
  await expect(store.read('1')).rejects.toThrow('has been deleted');
  await add(99, { bytes: page.KEPT.bytes - 1 });
  await store.trim();
  expect(await ids()).toEqual(['99', `${page.KEPT.matches + 1}`]);
});

test('brief practices push out only each other, and a match takes a place once it has lasted', async () => {
  const page = await openPage();
  const { add, ids } = await filledStore(page, page.KEPT.matches);
  for (let at = 0; at < page.BRIEF.matches; at++) await add(100 + at, { ticks: 20 });
  const { play, match } = page.startMatch();
  play(180);
  await vi.waitFor(async () => expect(await ids()).not.toContain('100'));
  expect(await ids()).toEqual(expect.arrayContaining(['1', '101', match.id]));
  match.ticks = page.BRIEF.ticks;
  play(180);
  await vi.waitFor(async () => expect((await ids()).at(-1)).toBe('2'));
});

test('a marked match stays, takes no place from the others, and can be let go', async () => {
  const page = await openPage();
  const { store, add, ids } = await filledStore(page, page.KEPT.matches + 2);
  await store.setKept('1', true);
  // As the tab that is still recording it would.
  await add(1);
  await store.trim();
  expect((await page.list()).slice(-2)).toMatchObject([
    { id: '3', isKept: false },
    { id: '1', isKept: true },
  ]);
  await store.setKept('1', false);
  await store.trim();
  expect((await ids()).at(-1)).toBe('3');
});

test('a won match keeps its row and its score when the simulation goes on to a rematch', async () => {
  const page = await openPage();
  const { recordMatch } = await import('../../../src/app/replays/recording.ts');
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('removeEventListener', () => {});
  const brisk = {
    teamSize: 1,
    scoreLimit: 1,
    warmupTicks: 1,
    countdownTicks: 1,
    roundEndTicks: 1,
    rematchTicks: 60,
  };
  const details = { level: loadArena('station'), rules: createRules(brisk), seed: 1 };
  const world = createWorld(details.level.physics, details.rules, details.seed);
  const events = new EventEmitter();
  const on = (event, listener) => {
    events.on(event, listener);
    return () => events.off(event, listener);
  };
  const players = [{ id: 'a', name: 'Ada', data: new Uint8Array() }];
  const match = {
    game: { seats: 8, start: { seated: players } },
    extrasAt: () => ({ actions: [], players }),
  };
  const recording = recordMatch({ on, match }, details);
  const words = new Int32Array(ROW_WORDS);
  const commands = createCommands(words);
  // A fresh segment carries the freeze, so that the replay still verifies.
  for (let tick = 0; tick < 200; tick++) {
    if (tick === 20) {
      world.players[1].status = Status.Frozen;
      events.emit('snapshot', { world }, tick, 'rejoin');
    }
    step(world, commands);
    events.emit('confirmed', { world }, tick + 1, words, 1);
  }
  recording.finish();
  await vi.waitFor(async () =>
    expect((await page.list()).map(({ isFinished }) => isFinished)).toEqual([true, true]),
  );
  const rows = (await page.list()).sort((a, b) => b.scores[0] - a.scores[0]);
  expect(rows).toMatchObject([
    { scores: [1, 0], people: ['Ada'], isDecided: true },
    { scores: [0, 0], people: ['Ada'], isDecided: false },
  ]);
  const second = new Playback(readReplay(await (await page.replayStore()).read(rows[1].id)));
  expect([second.names[0], second.players[0]]).toEqual(['Ada', { id: 'a', name: 'Ada', data: null }]);
  expect(await page.verify(rows[0].id)).toMatchObject({ ok: true, firstTick: 0 });
  expect(await page.verify(rows[1].id)).toMatchObject({ ok: true, ticks: 200, checksum: world.checksum() });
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
