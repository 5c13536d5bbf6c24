import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pack } from '../../../src/net/wire/message-pack.ts';
import { stalledTicks, tinyLab } from '../support.ts';

const blob = Uint8Array.from({ length: 1_000_003 }, (_, at) => (at * at) >> 3);
const provideBlob = (key) => ({ map: blob, empty: new Uint8Array() })[key];
const CLEAN = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };

/** Each page has the blob or lacks it, and can send so many kbit/s. */
function roomWith(providers, { link = CLEAN, uplinkKbit = 4000 } = {}) {
  const lab = tinyLab({ link });
  const pages = providers.map((provides) => {
    const page = lab.open(provides ? { provideBlob } : {});
    lab.network.access(page.machine).up.thin(uplinkKbit, Infinity);
    lab.clock.run(2000);
    return page;
  });
  return { lab, pages };
}

/** Starts a download, and returns what is known of it so far. */
function fetchMap(page) {
  const state = { shares: [0], outcome: undefined };
  page.room
    .fetchBlob('map', { onProgress: (received, total) => state.shares.push(received / total) })
    .then((bytes) => (Buffer.compare(bytes, blob) === 0 ? 'whole' : 'damaged'), String)
    .then((outcome) => Object.assign(state, { outcome }));
  return state;
}

async function runFor(lab, durationMs) {
  lab.clock.run(durationMs);
  await setImmediate();
}

const sentBytes = (lab, from, to) => lab.paths(from, to).reduce((sum, path) => sum + path.sentBytes, 0);

test('a blob arrives whole over a lossy link, with progress, while a match runs undisturbed', async () => {
  const { lab, pages } = roomWith([true, false], { link: {} });
  pages[0].room.start(null);
  lab.clock.run(1000);
  const fetched = fetchMap(pages[1]);
  const empty = pages[1].room.fetchBlob('empty');
  lab.runUntil(() => (fetched.shares.at(-1) === 1 ? null : 'the blob is incomplete'), 120_000);
  lab.settle();
  expect([(await empty).length, stalledTicks(pages)]).toEqual([0, 0]);
  await setImmediate();
  expect(fetched.outcome).toBe('whole');
  expect(fetched.shares.length).toBeGreaterThan(60);
  expect(fetched.shares).toEqual([...new Set(fetched.shares)].toSorted((a, b) => a - b));
});

test('every owner sends a part, and nothing is sent twice', async () => {
  const { lab, pages } = roomWith([true, true, true, false]);
  const fetched = fetchMap(pages[3]);
  await runFor(lab, 1800);
  const shares = pages.slice(0, 3).map((owner) => sentBytes(lab, [owner], [pages[3]]) / blob.length);
  expect(fetched.outcome).toBe('whole');
  expect(Math.min(...shares)).toBeGreaterThan(0.2);
  expect(shares[0] + shares[1] + shares[2]).toBeLessThan(1.1);
});

test('guests pass pieces to each other, so that the only owner sends far less than a copy each', async () => {
  const { lab, pages } = roomWith([true, false, false, false, false]);
  const fetches = pages.slice(1).map(fetchMap);
  await runFor(lab, 6000);
  expect(fetches.map(({ outcome }) => outcome)).toEqual(Array(4).fill('whole'));
  expect(sentBytes(lab, [pages[0]], pages) / blob.length).toBeLessThan(2.7);
});

test("the others take over a dead member's pieces", async () => {
  const { lab, pages } = roomWith([false, true, true, false]);
  const fetched = fetchMap(pages[3]);
  lab.clock.run(700);
  expect(fetched.shares.at(-1)).toSatisfy((share) => share > 0 && share < 1);
  pages[1].transport.kill();
  await runFor(lab, 5000);
  expect(fetched.outcome).toBe('whole');
});

test.each([
  ['part of the way through', 1500],
  ['before the first byte', 0],
])('a download goes on from where it was when its only owner reloads %s', async (_when, afterMs) => {
  const { lab, pages } = roomWith([true, false]);
  const fetched = fetchMap(pages[1]);
  lab.clock.run(afterMs);
  pages[0].transport.unload();
  await runFor(lab, 2000);
  // The new page takes a while to read the blob from its cache.
  const readyMs = lab.clock.nowMs + 20_000;
  lab.open(
    { secret: pages[0].room.secret, provideBlob: () => (lab.clock.nowMs > readyMs ? blob : undefined) },
    0,
  );
  await runFor(lab, 19_000);
  const missingShare = 1 - fetched.shares.at(-1);
  lab.network.path(0, 1).resetCounts();
  await runFor(lab, 6000);
  expect(fetched.outcome).toBe('whole');
  expect(lab.network.path(0, 1).sentBytes / blob.length).toBeCloseTo(missingShare, 1);
});

test('during a match, a transfer fills a thin uplink and adds little to the ping', async () => {
  const { lab, pages } = roomWith([true, false, false], { uplinkKbit: 1000 });
  pages[0].room.start(null);
  lab.clock.run(1000);
  const fetched = fetchMap(pages[2]);
  const waitsMs = [];
  for (let step = 0; step < 150; step++) {
    lab.clock.run(100);
    waitsMs.push(lab.network.access(0).up.waitMs);
  }
  await setImmediate();
  expect(fetched.outcome).toBe('whole');
  expect(Math.max(...waitsMs)).toBeLessThan(70);
});

test('a transfer does not overflow a short queue so badly that the link falls silent', () => {
  const lab = tinyLab({ link: { ...CLEAN, roundTripMs: 150 } });
  const large = new Uint8Array(3_000_000);
  lab.open({ provideBlob: () => large });
  Object.assign(lab.network.access(0).up, { queueBytes: 64_000 }).thin(4000, Infinity);
  lab.clock.run(500);
  const { room } = lab.open();
  lab.clock.run(3000);
  let received = 0;
  room.fetchBlob('map', { onProgress: (bytes) => (received = bytes) });
  lab.clock.run(15_000);
  expect(received).toBe(large.length);
});

test('a download fails plainly if nobody has the blob, if it is cancelled, or if the room closes', async () => {
  const { lab, pages } = roomWith([true, false]);
  const { room } = pages[1];
  const outcomes = [room.fetchBlob('other'), room.fetchBlob('map', { signal: AbortSignal.abort() })];
  lab.clock.run(12_000);
  outcomes.push(room.fetchBlob('map'));
  room.leave();
  expect((await Promise.allSettled(outcomes)).map(({ reason }) => reason.message)).toEqual([
    'Nobody in the room could send the file.',
    'The download was cancelled.',
    'The room closed.',
  ]);
});

test('a download fails after a minute if its owner does not come back', async () => {
  const { lab, pages } = roomWith([true, false]);
  const fetched = fetchMap(pages[1]);
  lab.clock.run(1000);
  pages[0].transport.unload();
  await runFor(lab, 59_000);
  expect(fetched.outcome).toBeUndefined();
  await runFor(lab, 2000);
  expect(fetched.outcome).toBe('Error: Nobody in the room could send the file.');
});

test('chunks that nobody asked for, another size and requests past the end change nothing', async () => {
  const { lab, pages } = roomWith([true, false, false]);
  const fetched = fetchMap(pages[1]);
  lab.clock.run(300);
  for (const link of pages[2].transport.links) {
    const send = (type, details) => link.sendReliable(pack({ type, key: 'map', ...details }));
    for (let offset = 0; offset < 1_100_000; offset += 16_000)
      send('blobChunk', { offset, bytes: Uint8Array.of(9) });
    send('blobOffer', { total: 5, held: null });
    send('blobRequest', { ranges: [[1_000_000, 16_000]] });
  }
  await runFor(lab, 5000);
  expect(fetched.outcome).toBe('whole');
});
