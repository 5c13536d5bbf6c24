import { expect, test } from 'vitest';
import { tinyGame } from '../../../src/lab/tiny-game.ts';
import {
  humansByTick,
  listen,
  runningMatch,
  runUntilPlaying,
  scoreOf,
  snapshotReasons,
  stalledTicks,
} from '../support.ts';

const SEEDS = [1, 2, 3, 4, 5];
const alwaysScores = () => (command) => command.set([0, 0, 1]);

test.each(SEEDS)('a latecomer takes over a bot within 1.5 s of its channel opening (seed %i)', (seed) => {
  const { lab, pages } = runningMatch(3, { seed });
  const masks = humansByTick(pages[1]);
  const late = lab.open();
  const reasons = snapshotReasons(late);
  runUntilPlaying(lab, late);
  expect(lab.clock.nowMs - late.transport.linkedAtMs).toBeLessThan(1500);
  lab.settle();
  expect([reasons, [...new Set(masks.values())]]).toEqual([['join'], [0b0111, 0b1111]]);
});

test.each(SEEDS)('a reloaded page has its seat and score back within 1.5 s (seed %i)', (seed) => {
  const { lab, pages } = runningMatch(3, { seed, input: alwaysScores });
  const score = scoreOf(pages[1], 1);
  pages[1].transport.unload();
  lab.clock.run(200);
  const back = lab.reopen(pages[1]);
  runUntilPlaying(lab, back);
  expect(lab.clock.nowMs - back.transport.linkedAtMs).toBeLessThan(1500);
  expect(back.room.match.seat).toBe(1);
  expect(scoreOf(back, 1)).toBeGreaterThanOrEqual(score);
  lab.settle();
});

test.each([0, 1])(
  'a duplicate of tab %i becomes a new player, and the original keeps its seat',
  (original) => {
    const { lab, pages } = runningMatch(2);
    const duplicate = lab.open({ secret: pages[original].room.secret });
    lab.settle();
    expect(lab.pages.map(({ room }) => room.match.seat)).toEqual([0, 1, 2]);
    expect(duplicate.room.secret).not.toBe(pages[original].room.secret);
  },
);

test('an absent player’s seat is kept for two minutes, against a newcomer and against its public id', () => {
  const { lab, pages } = runningMatch(2);
  pages[0].room.configure(null, 2);
  pages[1].transport.kill();
  lab.clock.run(2000);
  const newcomer = lab.open({ secret: pages[1].room.me.id });
  lab.settle();
  newcomer.room.chooseSeat(1);
  lab.clock.run(2000);
  expect(newcomer.room.me.seat).toBeNull();
  lab.clock.run(120_000);
  newcomer.room.chooseSeat(1);
  runUntilPlaying(lab, newcomer);
});

test.each([0, 1])('after a pause longer than the history, peer %i of 2 is the one that rejoins', (paused) => {
  const { lab, pages } = runningMatch(2);
  const reasons = pages.map(snapshotReasons);
  const merges = listen(pages[paused], 'merged');
  pages[paused].pause(25_000);
  lab.clock.run(25_000);
  lab.settle();
  expect([reasons[paused], reasons[1 - paused], merges]).toEqual([['rejoin'], [], [[]]]);
  expect(pages[paused].room.match.tick).toBeGreaterThan(27 * 60);
  expect(stalledTicks(pages)).toBe(0);
});

test('both sides of a partition play on, and the one with fewer humans rejoins, coordinator or not', () => {
  const { lab, pages } = runningMatch(5);
  const reasons = pages.map(snapshotReasons);
  lab.cut(pages.slice(0, 2), pages.slice(2), 9000);
  lab.clock.run(8900);
  for (const { room } of pages) expect(room.match.tick - room.match.confirmedTick).toBeLessThan(30);
  lab.clock.run(200);
  lab.settle();
  expect(reasons).toEqual([['rejoin'], ['rejoin'], [], [], []]);
  expect(pages.map(({ room }) => room.match.seat)).toEqual([0, 1, 2, 3, 4]);
});

test.each([2, 4])(
  'after an even split of %i, the host’s side prevails, keeps its points, and the other is told',
  (count) => {
    const { lab, pages } = runningMatch(count, { input: alwaysScores });
    const merges = pages.map((page) => listen(page, 'merged'));
    const scoreAtSplit = scoreOf(pages[0], 0);
    lab.cut(pages.slice(0, count / 2), pages.slice(count / 2), 6000);
    lab.clock.run(6000);
    expect(scoreOf(pages[0], 0)).toBeGreaterThan(scoreAtSplit + 300);
    lab.runUntil(() => (merges.at(-1).length > 0 ? null : 'no merge'), 5000);
    lab.settle();
    expect(pages[0].room.isCoordinator).toBe(true);
    for (const page of pages) expect(scoreOf(page, 0)).toBeGreaterThan(scoreAtSplit + 300);
    for (const told of merges.slice(count / 2)) expect(told).toHaveLength(1);
  },
);

test('latecomers who never got the match do not outvote the one player who has it', () => {
  const { lab, pages } = runningMatch(2);
  const { id } = pages[1].room.match;
  const latecomers = [2, 3].map((machine) => ({ machine }));
  lab.cut([pages[1]], latecomers, 16_000);
  for (const _ of latecomers)
    lab.open({ loadGame: () => (pages[0].isAlive ? new Promise(() => {}) : tinyGame) });
  lab.clock.run(3000);
  pages[0].transport.kill();
  lab.clock.run(12_500);
  expect(lab.pages.slice(2).map(({ room }) => room.phase)).toEqual(['lobby', 'lobby']);
  lab.settle();
  expect(lab.living.map(({ room }) => room.match.id)).toEqual([id, id, id]);
});

test('a peer that is let back in as its coordinator dies carries its own match on', () => {
  const { lab, pages } = runningMatch(2);
  const { id } = pages[0].room.match;
  pages[1].room.on('merged', () => pages[0].transport.kill());
  lab.cut([pages[0]], [pages[1]], 7000);
  lab.clock.run(9000);
  expect(pages[0].isAlive).toBe(false);
  lab.settle();
  expect(pages[1].room.match.id).toBe(id);
});
