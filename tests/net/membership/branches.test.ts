import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import { yieldsTo } from '../../../src/net/membership/branches.ts';
import { createRoom } from '../../../src/net/room.ts';
import { listen, runningMatch, snapshotReasons, tinyLab } from '../support.ts';

const CLEAN = { link: { roundTripMs: 60, jitterMs: 0, lossPercent: 0 } };

const fork = (parent, tick, more) => ({ parent, matchCount: 1, tick, wasAwake: true, people: 1, ...more });
const part = (branch, forks, more) => ({
  branch,
  forks,
  revisionTerm: 1,
  revision: 0,
  locked: false,
  hasMatch: true,
  people: 1,
  ...more,
});

test.each([
  [
    'a branch, to the part that kept its quorum',
    part(2, [fork(1, 900, { people: 5 })], { people: 5 }),
    part(1, []),
  ],
  ['the branch that had confirmed less', part(3, [fork(1, 80, { people: 3 })]), part(2, [fork(1, 81)])],
  ['the branch of an earlier match', part(3, [fork(1, 80)]), part(2, [fork(1, 5, { matchCount: 2 })])],
  ['a paused, where that is equal', part(3, [fork(1, 80, { wasAwake: false })]), part(2, [fork(1, 80)])],
  ['of rooms founded apart, the smaller', part(9, []), part(1, [], { people: 2 })],
  ['or the one with no match', part(9, [], { people: 3, hasMatch: false }), part(1, [])],
  ['or the one that is not locked', part(9, [], { people: 3 }), part(1, [], { locked: true })],
])('which yields: %s', (_name, loser, winner) => {
  expect([yieldsTo(loser, winner), yieldsTo(winner, loser)]).toEqual([true, false]);
});

test('the branches of one room are in one total order', () => {
  const forks = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.boolean()), { minLength: 2, maxLength: 7 });
  const property = fc.property(forks, (draws) => {
    const parts = [part(1, [])];
    for (const [pick, tick, wasAwake] of draws) {
      const parent = parts[pick % parts.length];
      parts.push(part(parts.length + 1, [...parent.forks, fork(parent.branch, tick, { wasAwake })]));
    }
    const wins = parts.map((one) => parts.filter((other) => yieldsTo(other, one)).length);
    expect(wins.sort()).toEqual([...parts.keys()]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a room that was founded under the code while its host was gone becomes one with it', () => {
  const lab = tinyLab();
  const [host] = lab.gather(1);
  host.pause(15_000);
  lab.clock.run(12_000);
  const friend = createRoom(lab.network.createTransport(5), {
    version: 'lab',
    name: 'friend',
    now: () => lab.clock.nowMs,
    random: lab.random.next,
    loadGame: () => tinyGame,
    readCommand() {},
  });
  const run = (durationMs) => {
    for (let passedMs = 0; passedMs < durationMs; passedMs += 10) {
      lab.clock.run(10);
      friend.update();
    }
  };
  run(2000);
  expect(friend.members.map(({ name }) => name)).toEqual(['friend']);
  run(8000);
  const names = (room) => room.members.map(({ name }) => name).sort();
  expect([names(host.room), names(friend)]).toEqual(Array(2).fill(['friend', 'peer 0']));
  expect([host.room.isCoordinator, friend.isCoordinator].sort()).toEqual([false, true]);
});

test('after two minutes apart the larger part prevails, and the other’s match ends rather than changes', () => {
  const { lab, pages } = runningMatch(2, { link: { lossPercent: 0 } });
  const [ends, reasons] = [listen(pages[0], 'matchEnd'), snapshotReasons(pages[1])];
  lab.cut([pages[0]], [pages[1], { machine: 2 }], 135_000);
  lab.clock.run(7000);
  pages[0].transport.releaseCode();
  lab.clock.run(2000);
  lab.open();
  lab.clock.run(126_000);
  lab.settle();
  expect([ends.length, reasons, pages[1].room.isCoordinator]).toEqual([1, [], true]);
});

test('a branch that joins a leader with no quorum keeps the ticks that a quorum confirmed without that leader', () => {
  const { lab, pages } = runningMatch(3, CLEAN);
  const [host, guest, leaver] = pages;
  lab.cut([host], pages, 6000);
  host.pause(6000);
  lab.clock.run(2500);
  leaver.transport.unload();
  lab.clock.run(3400);
  const [{ tick: keptTick }] = guest.room.roster.roomState.forks;
  const [merges, snapshots] = [listen(guest, 'merged'), listen(guest, 'snapshot')];
  // For a moment after a pause, voters who have gone still seem to be there.
  const belief = vi.spyOn(host.room.roster, 'hasQuorum').mockReturnValue(true);
  lab.runUntil(() => (merges.length > 0 ? null : 'the guest was not let in'), 3000);
  expect(host.room.match.confirmedTick).toBeLessThan(keptTick);
  lab.clock.run(500);
  belief.mockRestore();
  lab.settle();
  expect(snapshots.filter(([, tick]) => tick < keptTick)).toEqual([]);
});

test('a follower who never got the first ticks of its branch does not outrank one who confirmed them', () => {
  const { lab, pages } = runningMatch(4, CLEAN);
  const [host, founder, rival, follower] = pages;
  const deafness = vi.spyOn(follower.room.play.live.exchange, 'read').mockImplementation(() => {});
  const reasons = snapshotReasons(rival);
  lab.clock.run(1000);
  lab.cut([rival], pages, 16_000);
  lab.clock.run(1000);
  host.transport.kill();
  lab.runUntil(() => (follower.room.lineage.length > 1 ? null : 'there is no branch'), 10_000);
  expect(follower.room.lineage).toEqual(founder.room.lineage);
  founder.transport.unload();
  lab.clock.run(300);
  deafness.mockRestore();
  lab.settle();
  expect(reasons).toEqual([]);
});
