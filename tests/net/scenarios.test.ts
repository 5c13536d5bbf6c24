// Rare orders of events, most of them first found by chaos. The safety checker watches each, and each must end in one
// match with no stalled tick.

import { expect, test, vi } from 'vitest';
import { unpack } from '../../src/net/wire/message-pack.ts';
import {
  humansByTick,
  listen,
  runningMatch,
  runUntilPlaying,
  snapshotReasons,
  stalledTicks,
  tinyLab,
} from './support.ts';

const CLEAN = { link: { jitterMs: 0, lossPercent: 0 } };

function dropLossy(from, to, isDropped) {
  const link = [...from.transport.links].find(({ peerId }) => peerId === to.transport.id);
  const send = link.sendLossy.bind(link);
  link.sendLossy = (bytes) => isDropped(unpack(bytes)) || send(bytes);
}

/** The masks of the ticks on which any of these seats was a bot's. */
const withoutAny = (humans, seats) => [...humans.values()].filter((mask) => (mask & seats) !== seats);

function settle(lab) {
  lab.settle();
  expect(stalledTicks(lab.pages)).toBe(0);
}

test('a guest drops for 3.9 s and the host for 5.2 s, and the other three keep their history', () => {
  const { lab, pages } = runningMatch(5, { link: { roundTripMs: 60, jitterMs: 0, lossPercent: 0 } });
  const reasons = pages.slice(2).map(snapshotReasons);
  const humans = humansByTick(pages[2]);
  lab.cut([pages[1]], pages, 3930);
  lab.clock.run(1594);
  lab.cut([pages[0]], pages, 5150);
  lab.clock.run(15_000);
  settle(lab);
  expect([reasons.flat(), withoutAny(humans, 0b11100)]).toEqual([[], []]);
});

test('a newcomer gets in although the host dies just after listing them', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const newcomer = lab.open();
  pages[0].room.on('member', () => {
    lab.cut([pages[0]], [newcomer], 1000);
    lab.clock.after(200, () => pages[0].transport.kill());
  });
  runUntilPlaying(lab, newcomer);
  // The dead host still has the code, so the newcomer cannot have come in by it.
  expect(lab.network.codeHolder).toBe(pages[0].transport);
  settle(lab);
});

test('peers that slept through a start join the match of a host who has gone', () => {
  const lab = tinyLab(CLEAN);
  const [host, ...others] = lab.gather(6);
  const pausedPages = others.slice(3);
  lab.cut([host], pausedPages, 20_000);
  for (const paused of pausedPages) paused.pause(10_000);
  host.room.start(null);
  lab.clock.run(8800);
  host.transport.unload();
  lab.clock.run(1100);
  expect(others.map(({ room }) => room.phase)).toEqual(['match', 'match', 'match', 'lobby', 'lobby']);
  lab.clock.run(6500);
  expect(pausedPages.map(({ room }) => room.match?.seat)).toEqual([4, 5]);
  settle(lab);
});

test('four leaders are lost in a row, and those who are left need no snapshot', () => {
  const { lab, pages } = runningMatch(7, CLEAN);
  const reasons = pages.map(snapshotReasons);
  for (const waitMs of [700, 700, 6000, 700]) {
    lab.living.find(({ room }) => room.roster.isLeader).transport.kill();
    lab.clock.run(waitMs);
  }
  settle(lab);
  expect([reasons.flat(), lab.living.map(({ room }) => room.lineage.length)]).toEqual([[], [1, 1, 1]]);
});

test.each([150, 950])('most players crash, and the rest go on alone together (%i ms)', (roundTripMs) => {
  const { lab, pages } = runningMatch(7, { link: { ...CLEAN.link, roundTripMs } });
  const reasons = pages.map(snapshotReasons);
  for (const page of pages.slice(0, 4)) page.transport.kill();
  settle(lab);
  expect([reasons.flat(), lab.living.map(({ room }) => room.lineage.length)]).toEqual([[], [2, 2, 2]]);
});

test('a vote that splits is held again', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const reasons = pages.map(snapshotReasons);
  pages[0].transport.kill();
  for (const { room } of pages.slice(1)) room.roster.consensus.becomeCandidate();
  lab.clock.run(2000);
  expect(pages.slice(1).map(({ room }) => room.roster.roomState.revisionTerm)).toEqual([3, 3]);
  settle(lab);
  expect(reasons.flat()).toEqual([]);
});

test('a host that is heard, but too slowly to lead, costs the others no command', () => {
  const { lab, pages } = runningMatch(6, CLEAN);
  const reasons = pages.slice(1).map(snapshotReasons);
  const humans = humansByTick(pages[2]);
  lab.network.access(0).down.thin(20, 25_000);
  lab.clock.run(3000);
  expect(pages.slice(1).some(({ room }) => room.roster.isLeader)).toBe(true);
  lab.clock.run(22_000);
  settle(lab);
  expect([reasons.flat(), withoutAny(humans, 0b111110)]).toEqual([[], []]);
});

test('a guest whose seat has long been filled keeps it when the host dies', () => {
  const { lab, pages } = runningMatch(2, CLEAN);
  const humans = humansByTick(pages[1]);
  lab.network.access(1).up.thin(8, 5000);
  lab.clock.run(5000);
  pages[0].transport.kill();
  lab.clock.run(8000);
  settle(lab);
  expect(withoutAny(humans, 0b10)).toEqual([]);
});

test('a peer whose window is about to fill plays on alone rather than stall', () => {
  const { lab, pages } = runningMatch(2, CLEAN);
  // It hears the host well, and takes in none of its commands.
  const deafness = vi.spyOn(pages[1].room.play.live.exchange, 'accept').mockImplementation(() => {});
  dropLossy(pages[0], pages[1], ({ type }) => type === 'snapshot');
  lab.clock.run(9800);
  expect(pages[1].room.lineage).toHaveLength(2);
  deafness.mockRestore();
  pages[0].transport.kill();
  settle(lab);
});

test('a new leader goes on without the last commands of an ended span, if only the dead one had them', () => {
  const { lab, pages } = runningMatch(5, CLEAN);
  const [leader, leaver, ...rest] = pages;
  const reasons = rest.map(snapshotReasons);
  // They hear of the span's end, but get no more commands from the leader.
  for (const page of rest) dropLossy(leader, page, ({ type }) => type !== 'roomState');
  lab.cut([leaver], rest, 1000);
  lab.clock.run(60);
  leaver.room.leave();
  lab.clock.run(150);
  leader.transport.kill();
  lab.clock.run(100);
  const endOfSpan = () => rest[0].room.roster.roomState.match.spans.find(({ seat }) => seat === 1).end;
  const firstEnd = endOfSpan();
  lab.clock.run(2500);
  expect([firstEnd < 1000, endOfSpan() < firstEnd]).toEqual([true, true]);
  settle(lab);
  expect(reasons.flat()).toEqual([]);
});

test('a host starts another match as its link fails, and the start is not lost', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  lab.cut([pages[0]], pages, 2000);
  pages[0].room.start('second');
  lab.clock.run(1900);
  expect(pages[1].room.roster.isLeader).toBe(true);
  lab.clock.run(3000);
  settle(lab);
  expect(pages.map(({ room }) => room.match.setup)).toEqual(['second', 'second', 'second']);
});

test('a host that does not lead can remove the member who does', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const news = listen(pages[2], 'member');
  lab.cut([pages[0]], pages, 1500);
  lab.clock.run(5000);
  expect(pages[1].room.roster.isLeader).toBe(true);
  pages[0].room.remove(pages[1].room.me.id);
  lab.clock.run(2000);
  expect([pages[1].room.closeReason, news.map(([, what]) => what)]).toEqual(['removed', ['removed']]);
  settle(lab);
});

test('a player whose only way round a broken link is a newcomer takes a snapshot', () => {
  const { lab, pages } = runningMatch(2, { ...CLEAN, seed: 3 });
  const reasons = snapshotReasons(pages[1]);
  lab.cut([pages[0]], [pages[1]], 11_000);
  lab.clock.run(400);
  lab.open();
  lab.clock.run(11_000);
  settle(lab);
  expect(reasons).toEqual(['rejoin']);
});

test('held-up packets from a leader that has died since change nothing', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const humans = humansByTick(pages[2]);
  pages[0].transport.kill();
  lab.clock.run(4900);
  lab.network.access(1).darken(5900);
  lab.clock.run(800);
  pages[1].transport.kill();
  lab.clock.run(20_000);
  settle(lab);
  expect(withoutAny(humans, 0b100)).toEqual([]);
});

test('a peer that wakes far behind does not run its clock past the window', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const paused = pages[2];
  // It hears the others' clocks, and none of the commands that would let it confirm.
  const deafness = vi.spyOn(paused.room.play.live.exchange, 'accept').mockImplementation(() => {});
  lab.clock.run(6500);
  paused.pause(4000);
  lab.clock.run(4500);
  deafness.mockRestore();
  lab.settle();
  expect(stalledTicks(pages)).toBe(0);
});

test('a short pause just before the window would fill does not overrun it', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const { room } = pages[2];
  // The others seem to be there, so it waits until the last resort.
  vi.spyOn(room.roster, 'hasQuorum').mockReturnValue(true);
  lab.cut([pages[2]], pages, 12_000);
  lab.runUntil(() => (room.match.tick - room.match.confirmedTick > 560 ? null : 'it went alone'), 11_000);
  pages[2].pause(900);
  lab.clock.run(1500);
  expect([room.lineage.length > 1, room.stats().stalledTicks]).toEqual([true, 0]);
});
