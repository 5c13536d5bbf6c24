import { expect, test } from 'vitest';
import { listen, runningMatch, runUntilPlaying, snapshotReasons, tinyLab } from '../support.ts';

const FOREVER_MS = 1e9;

/** A match of two, and a machine that can reach the guest but never the host. */
function matchWithStranger() {
  const { lab, pages } = runningMatch(2, { link: { lossPercent: 0 } });
  lab.cut([{ machine: 2 }], [pages[0]], FOREVER_MS);
  return { lab, host: pages[0], pages };
}

test('someone who can reach only a guest joins through them, and is back after a reload', () => {
  const { lab, host } = matchWithStranger();
  const page = lab.open();
  runUntilPlaying(lab, page);
  lab.clock.run(30_000);
  expect(host.room.members[2]).toMatchObject({ present: true, seat: 2, route: 'forwarded' });
  page.transport.unload();
  const reloaded = lab.reopen(page);
  runUntilPlaying(lab, reloaded);
  expect(reloaded.room.me).toMatchObject({ id: page.room.me.id, seat: 2 });
  lab.settle();
});

test('after a long gap they rejoin through the guest', () => {
  const { lab, pages } = matchWithStranger();
  const page = lab.open();
  runUntilPlaying(lab, page);
  const reasons = snapshotReasons(page);
  lab.cut([page], pages, 7000);
  lab.clock.run(7000);
  lab.settle();
  expect([reasons, page.room.match.seat]).toEqual([['rejoin'], 2]);
});

test('their requests and their goodbye reach the host', () => {
  const lab = tinyLab();
  const [host, , page] = lab.gather(3);
  const news = listen(host, 'member');
  lab.cut([page], [host], FOREVER_MS);
  lab.clock.run(12_000);
  page.room.rename('Pip');
  page.room.chooseSeat(5);
  lab.clock.run(2000);
  expect(host.room.members[2]).toMatchObject({ name: 'Pip', seat: 5 });
  page.room.leave();
  lab.clock.run(2000);
  expect(news.map(([, what]) => what)).toEqual(['left']);
});

test('a refusal comes back the same way', () => {
  const { lab } = matchWithStranger();
  const page = lab.open({ version: 'other' });
  lab.clock.run(8000);
  expect(page.room.closeReason).toBe('wrong-version');
});

test('a locked room that misses nobody does not call a stranger back', () => {
  const { lab, host } = matchWithStranger();
  host.room.setLocked(true);
  const page = lab.open();
  lab.clock.run(8000);
  expect([page.room.closeReason, page.transport.linkedAtMs]).toEqual(['never-opened', Infinity]);
});
