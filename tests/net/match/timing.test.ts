import { expect, test } from 'vitest';
import { listen, runningMatch, snapshotReasons, stalledTicks, tinyLab } from '../support.ts';

test('clocks that drift 1% either way stay within 3 ticks of each other', () => {
  const { lab, pages } = runningMatch(3);
  pages[0].drift(0.99);
  pages[1].drift(1.01);
  lab.clock.run(30_000);
  const ticks = pages.map(({ room }) => room.match.tick);
  expect(Math.max(...ticks) - Math.min(...ticks)).toBeLessThanOrEqual(3);
});

test('a peer that runs at 90% speed runs extra ticks, and does not drag the others down to it', () => {
  const { lab, pages } = runningMatch(3);
  const start = pages[0].room.match.tick;
  pages[2].drift(0.9);
  lab.clock.run(20_000);
  expect(pages[0].room.match.tick - start).toBeGreaterThanOrEqual(0.98 * 1200);
  expect(pages[0].room.match.tick - pages[2].room.match.tick).toBeLessThan(10);
});

test('a pause of half a second is caught up, with no eviction and no slowing of the other', () => {
  const { lab, pages } = runningMatch(2);
  const reasons = snapshotReasons(pages[1]);
  const start = pages[0].room.match.tick;
  pages[1].pause(500);
  lab.clock.run(2000);
  for (const { room } of pages) expect(Math.abs(room.match.tick - start - 120)).toBeLessThanOrEqual(2);
  expect(reasons).toEqual([]);
});

test.each([
  [10, 0],
  [150, 2],
  [400, 4],
])('at %i ms the input delay settles on %i ticks', (roundTripMs, delay) => {
  const { lab, pages } = runningMatch(2, { link: { roundTripMs, jitterMs: 4 } });
  lab.clock.run(2000);
  expect(pages[1].room.stats().inputDelay).toBe(delay);
});

test.each([3, 6])('one distant player of %i raises only their own input delay', (players) => {
  const { lab, pages } = runningMatch(players, { link: { roundTripMs: 20, jitterMs: 2 } });
  pages[1].room.impairment = { lagMs: 400, lossPercent: 0 };
  // Lag that comes suddenly looks like a queue, so the link sends less and is slow to be measured again.
  lab.clock.run(15_000);
  expect(pages.map(({ room }) => room.stats().inputDelay)).toEqual(pages.map((_, at) => (at === 1 ? 4 : 0)));
});

test('distant spectators raise no input delay', () => {
  const { lab, pages } = runningMatch(2, { spectators: 2, link: { roundTripMs: 20, jitterMs: 2 } });
  for (const { room } of pages.slice(2)) room.impairment = { lagMs: 300, lossPercent: 0 };
  lab.clock.run(8000);
  expect(pages.slice(0, 2).map(({ room }) => room.stats().inputDelay)).toEqual([0, 0]);
});

test.each([1, 2, 3, 6])('both ends of an even link roll back equally deep (seed %i)', (seed) => {
  const { lab, pages } = runningMatch(2, { seed });
  lab.clock.run(3000);
  const meters = pages.map((page) => ({
    page,
    ticks: listen(page, 'predicted'),
    before: page.room.stats().rollbacks,
  }));
  lab.clock.run(20_000);
  const [host, guest] = meters.map(
    ({ page, ticks, before }) =>
      ticks.filter(([, , again]) => again).length / (page.room.stats().rollbacks - before),
  );
  expect(host).toBeGreaterThan(2);
  expect(Math.abs(host - guest)).toBeLessThan(0.5);
});

test('when the input delay changes mid-match, every tick is still read once, and runs that much later', () => {
  const reads = [];
  const input = (seat) => (_command, _predicted, tick) => {
    if (seat === 1) reads.push({ tick, lead: tick - lab.pages[1].room.match.tick });
  };
  const lab = tinyLab({ input });
  const { room } = lab.startMatch(2)[1];
  for (const delay of [4, 0, 3, 1]) {
    room.inputDelay = delay;
    lab.clock.run(500);
    expect(reads.at(-1).lead).toBe(delay);
  }
  lab.settle();
  expect(reads.map(({ tick }) => tick)).toEqual([...reads.keys()]);
});

test('a first command that is mispredicted at 300 ms raises no desync', () => {
  const lab = tinyLab({
    link: { roundTripMs: 300 },
    input: () => (command) => command.set([100, -100, 3, 999, 5]),
  });
  const pages = lab.startMatch(2);
  const predictions = listen(pages[0], 'predicted');
  lab.settle();
  expect(predictions.some(([, tick, resimulated]) => tick === 1 && resimulated)).toBe(true);
  expect(pages.map(({ room }) => room.stats().desyncs)).toEqual([0, 0]);
});

test('tick and sequence counters wrap, and a peer can join after they have', () => {
  const { lab, pages } = runningMatch(2);
  lab.clock.run((65_536 / 60) * 1000);
  lab.open();
  lab.settle();
  expect(pages[1].room.match.confirmedTick).toBeGreaterThan(65_536 + 120);
  expect(stalledTicks(pages)).toBe(0);
  expect(Object.values(pages[0].room.stats().droppedPackets)).toEqual([0, 0, 0, 0, 0]);
});

test('the statistics show the link, and lag and loss that a player adds', () => {
  const { lab, pages } = runningMatch(2, { link: { roundTripMs: 40, jitterMs: 0, lossPercent: 0 } });
  const link = () => pages[0].room.stats().links[0];
  expect(link()).toMatchObject({ pingMs: expect.closeTo(40, -0.5), lossPercent: expect.closeTo(0, -1) });
  pages[1].room.impairment = { lagMs: 200, lossPercent: 20 };
  lab.clock.run(15_000);
  expect(Math.abs(link().pingMs - 245)).toBeLessThan(15);
  expect(Math.abs(link().lossPercent - 20)).toBeLessThan(10);
  expect(link().receivedBytesPerSecond).toBeGreaterThan(400);
  expect(Math.max(...pages[0].room.stats().rollbackDepths)).toBeGreaterThan(3);
});
