import { expect, test } from 'vitest';
import { stalledTicks, tinyLab } from '../support.ts';

const blob = Uint8Array.from({ length: 1_000_003 }, (_, at) => (at * at) >> 3);
const provideBlob = (key) => ({ map: blob, empty: new Uint8Array() })[key];

function roomWith(providers) {
  const lab = tinyLab();
  const pages = providers.map((provides) => {
    const page = lab.open(provides ? { provideBlob } : {});
    lab.clock.run(2000);
    return page;
  });
  return { lab, pages };
}

test('a blob arrives whole, with progress, while a match runs undisturbed', async () => {
  const { lab, pages } = roomWith([true, false]);
  pages[0].room.start(null);
  lab.clock.run(1000);
  const progress = [];
  const fetched = pages[1].room.fetchBlob('map', {
    onProgress: (received, total) => progress.push(received / total),
  });
  const empty = pages[1].room.fetchBlob('empty');
  lab.runUntil(() => (progress.at(-1) === 1 ? null : 'the blob is incomplete'), 60_000);
  lab.settle();
  expect(Buffer.compare(await fetched, blob)).toBe(0);
  expect([progress.length, (await empty).length, stalledTicks(pages)]).toEqual([63, 0, 0]);
});

test('a download passes over a peer that lacks the blob, and resumes when its source dies', async () => {
  const { lab, pages } = roomWith([false, true, true, false]);
  const onProgress = (received) => {
    const source = pages[3].room.blobs.downloads[0].source.link.peerId;
    if (received === 160_000) lab.network.transports.get(source).kill();
  };
  const fetched = pages[3].room.fetchBlob('map', { onProgress });
  lab.clock.run(40_000);
  expect([Buffer.compare(await fetched, blob), lab.living.length]).toEqual([0, 3]);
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
