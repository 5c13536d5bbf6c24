import { expect, test } from 'vitest';
import { humansByTick, listen, runningMatch, scoreOf, snapshotReasons, stalledTicks } from '../support.ts';

/** Scores on every tick, and puts the tick in its yaw. No prediction does either. */
const scoresAndCounts = () => (command, _predicted, tick) => command.set([0, 0, 1, tick]);
const YAW = 3;

/** How many ticks the page confirms from now on without each seat's own command. */
function countIgnored(page, seats) {
  const ignored = Array(seats).fill(0);
  page.room.on('confirmed', (_simulation, tick, commands) => {
    for (const seat of ignored.keys()) if (commands[seat * 5 + YAW] !== tick - 1) ignored[seat]++;
  });
  return ignored;
}

function deepestRollback({ room }) {
  const seen = { depth: 0 };
  let present = 0;
  room.on('predicted', (_simulation, tick) => {
    present = Math.max(present, tick);
    seen.depth = Math.max(seen.depth, present - tick + 1);
  });
  return seen;
}

const GAPS = {
  cut: (lab, page, durationMs) => lab.cut([page], lab.pages, durationMs),
  'held up': (lab, page, durationMs) => lab.network.access(page.machine).darken(durationMs),
  paused: (_lab, page, durationMs) => page.pause(durationMs),
};

test.each(
  Object.keys(GAPS).flatMap((how) => [
    [how, 1000, 1, 2],
    [how, 4000, 1, 2],
    [how, 4000, 0, 2],
    [how, 2500, 0, 3],
    [how, 4000, 2, 3],
  ]),
)(
  '%s for %i ms, peer %i of %i keeps the seat, the score and the host role',
  (how, durationMs, who, count) => {
    const { lab, pages } = runningMatch(count, { input: scoresAndCounts });
    const news = pages.flatMap((page) => [
      listen(page, 'member'),
      listen(page, 'merged'),
      snapshotReasons(page),
    ]);
    const masks = humansByTick(pages[0]);
    const ignored = countIgnored(pages[0], count);
    GAPS[how](lab, pages[who], durationMs);
    lab.clock.run(durationMs + 2000);
    lab.settle();
    expect([news.flat(), pages[0].room.isCoordinator, stalledTicks(pages)]).toEqual([[], true, 0]);
    expect([...new Set(masks.values())]).toEqual([(1 << count) - 1]);
    for (const seat of pages.keys())
      expect(scoreOf(pages[0], seat)).toBe(pages[0].room.match.confirmedTick - ignored[seat]);
    expect(Math.max(...ignored)).toBeLessThanOrEqual(durationMs * 0.06);
  },
);

test('a late guest’s ticks are filled, and the others see at most 75 ticks rewritten', () => {
  const { lab, pages } = runningMatch(3, { input: scoresAndCounts });
  const rollbacks = pages.slice(0, 2).map(deepestRollback);
  const ignored = countIgnored(pages[1], 3);
  GAPS['held up'](lab, pages[2], 3000);
  lab.clock.run(2900);
  const { match, members } = pages[1].room;
  expect(match.tick - match.confirmedTick).toBeLessThan(75);
  expect(members.map(({ late }) => late)).toEqual([false, false, true]);
  expect(pages[2].room.me.late).toBe(true);
  lab.clock.run(3000);
  expect(pages.flatMap(({ room }) => room.members.filter(({ late }) => late))).toEqual([]);
  expect(ignored.slice(0, 2)).toEqual([0, 0]);
  expect(ignored[2]).toBeGreaterThan(120);
  for (const { depth } of rollbacks) expect(depth).toBeLessThanOrEqual(75);
});

test('a gap within the deadline costs no command', () => {
  const { lab, pages } = runningMatch(2, { input: scoresAndCounts });
  const ignored = countIgnored(pages[0], 2);
  GAPS.cut(lab, pages[1], 400);
  lab.settle();
  expect(ignored).toEqual([0, 0]);
});

test('a host whose link is cut loses its own commands and the lead, and nothing else changes', () => {
  const { lab, pages } = runningMatch(4, { input: scoresAndCounts });
  const ignored = countIgnored(pages[1], 4);
  const rollbacks = pages.slice(1).map(deepestRollback);
  GAPS.cut(lab, pages[0], 3500);
  lab.clock.run(1000);
  expect(pages[1].room.roster.isLeader).toBe(true);
  lab.clock.run(5000);
  lab.settle();
  expect([ignored[0] > 120, ignored.slice(1)]).toEqual([true, [0, 0, 0]]);
  expect(pages.map(({ room }) => room.members[0].isCoordinator)).toEqual([true, true, true, true]);
  for (const { depth } of rollbacks) expect(depth).toBeLessThanOrEqual(90);
});

test('a latecomer can join while a seat is being filled', () => {
  const { lab, pages } = runningMatch(3, { input: scoresAndCounts });
  GAPS['held up'](lab, pages[2], 4000);
  lab.clock.run(500);
  const reasons = snapshotReasons(lab.open());
  lab.clock.run(3000);
  expect([reasons, pages[0].room.members[2].late]).toEqual([['join'], true]);
  lab.settle();
  expect(reasons).toEqual(['join']);
});

test.each([
  ['kill', 4900, 5500],
  ['unload', 500, 1500],
])('a player who goes (%s) is away between %i and %i ms later', (how, earliestMs, latestMs) => {
  const { lab, pages } = runningMatch(3, { link: { lossPercent: 0 } });
  const isPresent = () => pages[0].room.members[2].present;
  pages[2].transport[how]();
  lab.clock.run(earliestMs);
  expect(isPresent()).toBe(true);
  lab.clock.run(latestMs - earliestMs);
  expect(isPresent()).toBe(false);
});

test('a thin uplink gets fewer packets and loses no command, and its pace comes back afterwards', () => {
  const { lab, pages } = runningMatch(4, {
    input: scoresAndCounts,
    link: { roundTripMs: 60, lossPercent: 0 },
  });
  const ignored = countIgnored(pages[0], 4);
  const packetsPerSecond = (to) => {
    const path = lab.network.path(3, to);
    path.resetCounts();
    lab.clock.run(3000);
    return path.sentPackets / 3;
  };
  lab.network.access(3).up.thin(96, 8000);
  lab.clock.run(5000);
  expect(packetsPerSecond(1)).toBeLessThan(30);
  lab.clock.run(8000);
  expect(packetsPerSecond(1)).toBeGreaterThan(58);
  expect(ignored).toEqual([0, 0, 0, 0]);
});

test('at 300 ms and 20% loss, no bot takes a seat and under 1% of commands are ignored', () => {
  const link = { roundTripMs: 300, lossPercent: 20 };
  const { lab, pages } = runningMatch(2, { input: scoresAndCounts, link });
  lab.clock.run(3000);
  const masks = humansByTick(pages[0]);
  const ignored = countIgnored(pages[0], 2);
  lab.clock.run(60_000);
  expect([...new Set(masks.values())]).toEqual([0b11]);
  expect(ignored[1]).toBeLessThan(36);
});

test('a path that has become longer is not taken for a queue for long', () => {
  const { lab, pages } = runningMatch(3);
  for (const path of lab.paths([pages[2]], pages)) path.extraDelayMs += 200;
  lab.clock.run(12_000);
  const path = lab.network.path(2, 1);
  path.resetCounts();
  lab.clock.run(2000);
  // At this round trip the loss alone allows about 40 packets a second.
  expect(path.sentPackets / 2).toBeGreaterThan(25);
  expect(Math.abs(pages[1].room.members[2].pingMs - 350)).toBeLessThan(30);
});

test.each([900, 1000, 1100, 2000])(
  'a link between two guests is at full pace again soon after a cut of %i ms, though their probes cross',
  (durationMs) => {
    const { lab, pages } = runningMatch(3, { link: { jitterMs: 0, lossPercent: 0 } });
    lab.cut([pages[1]], [pages[2]], durationMs);
    lab.clock.run(durationMs + 2500);
    const path = lab.network.path(1, 2);
    path.resetCounts();
    lab.clock.run(1000);
    expect(path.sentPackets).toBeGreaterThan(55);
  },
);

test('commands that reach only a coordinator who no longer hears their player are fetched from it', () => {
  const link = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
  const { lab, pages } = runningMatch(4, { input: scoresAndCounts, link });
  // This slows the links between guests so much that they go on counting as heard after the cut.
  lab.network.access(3).up.thin(32, 3000);
  lab.clock.run(4000);
  lab.cut([pages[3]], pages.slice(1), 3000);
  lab.cut([pages[0]], [pages[3]], 3000, false);
  const { match } = pages[1].room;
  for (let sample = 0; sample < 25; sample++) {
    lab.clock.run(100);
    expect(match.tick - match.confirmedTick).toBeLessThanOrEqual(75);
  }
});
