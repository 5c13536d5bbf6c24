import { expect, test } from 'vitest';
import {
  humansByTick,
  listen,
  runningMatch,
  runUntilPlaying,
  snapshotReasons,
  stalledTicks,
} from '../support.ts';

const everyTickDiffers = () => (command, _predicted, tick) => command.set([0, 0, 0, tick]);

test('the survivors keep the newest command that any of them got, and the bot rewrites nothing', () => {
  const { lab, pages } = runningMatch(3, { input: everyTickDiffers, link: { lossPercent: 0 } });
  const [coordinator, witness, victim] = pages;
  let lastYaw = 0;
  coordinator.room.on('confirmed', (_simulation, _tick, commands) => {
    lastYaw = Math.max(lastYaw, commands[2 * 5 + 3]);
  });
  lab.cut([victim], [coordinator], 9000);
  lab.clock.run(200);
  const lastSent = victim.room.match.tick - 1 + victim.room.stats().inputDelay;
  victim.transport.kill();
  lab.clock.run(900);
  const masks = humansByTick(witness);
  lab.clock.run(6000);
  expect(lastYaw).toBe(lastSent);
  expect([...new Set(masks.values())]).toEqual([0b111, 0b011]);
  expect(Math.max(...witness.room.stats().rollbackDepths.slice(-120))).toBeLessThan(8);
});

test('a fully caught-up peer leaves, and its seat is free at once', () => {
  const { lab, pages } = runningMatch(3, { link: { roundTripMs: 0, jitterMs: 0, lossPercent: 0 } });
  const news = listen(pages[1], 'member');
  pages[2].room.leave();
  lab.clock.run(200);
  expect(news.map(([, what]) => what)).toEqual(['left']);
  const newcomer = lab.open();
  lab.settle();
  expect(newcomer.room.match.seat).toBe(2);
  expect(stalledTicks(pages)).toBe(0);
});

test.each(['kill', 'unload'])(
  'after the creator goes (%s), the match goes on and the code still works',
  (how) => {
    const { lab, pages } = runningMatch(3);
    const reasons = [snapshotReasons(pages[1]), snapshotReasons(pages[2])];
    pages[0].transport[how]();
    lab.clock.run(12_000);
    expect(pages[1].room.isCoordinator).toBe(true);
    runUntilPlaying(lab, lab.open());
    lab.settle();
    expect([reasons, stalledTicks(pages)]).toEqual([[[], []], 0]);
  },
);

test('a coordinator who says goodbye is shown as having left, not as lost', () => {
  const { lab, pages } = runningMatch(3);
  const news = listen(pages[2], 'member');
  pages[0].room.leave();
  lab.settle();
  expect([news.map(([, what]) => what), pages[2].room.members.length]).toEqual([['left'], 2]);
});

test('three coordinators lost in a row stall nobody', () => {
  const { lab, pages } = runningMatch(5);
  for (const page of pages.slice(0, 3)) {
    page.transport.kill();
    lab.clock.run(page === pages[0] ? 5100 : 1100);
  }
  lab.settle();
  expect([pages[3].room.isCoordinator, stalledTicks(pages)]).toEqual([true, 0]);
});

test('a spectator watches a player drop, and its own leaving holds up no confirmation', () => {
  const { lab, pages } = runningMatch(3, { spectators: 2 });
  const masks = humansByTick(pages[3]);
  pages[1].transport.kill();
  lab.settle();
  expect([...new Set(masks.values())]).toEqual([0b111, 0b101]);
  pages[4].transport.kill();
  lab.clock.run(900);
  expect(pages[0].room.match.tick - pages[0].room.match.confirmedTick).toBeLessThan(10);
  lab.settle();
});

test('a spectator carries the match on when every player has gone', () => {
  const { lab, pages } = runningMatch(2, { spectators: 1 });
  for (const page of pages.slice(0, 2)) page.transport.unload();
  lab.clock.run(500);
  const back = lab.reopen(pages[1]);
  lab.settle();
  expect([pages[2].room.isCoordinator, back.room.match.seat]).toEqual([true, 1]);
});

test.each([
  ['two players', 1, 2, true],
  ['the coordinator and a player', 0, 1, true],
  ['one direction', 1, 0, false],
])('commands go round a broken link between %s', (_name, a, b, bothWays) => {
  const { lab, pages } = runningMatch(3);
  const masks = humansByTick(pages[b]);
  lab.cut([pages[a]], [pages[b]], 15_000, bothWays);
  lab.clock.run(14_000);
  expect(pages[a].room.members[b].route).toBe('forwarded');
  expect(pages[b].room.match.tick - pages[b].room.match.confirmedTick).toBeLessThan(30);
  lab.clock.run(12_000);
  expect(pages[a].room.members[b].route).toBe('direct');
  expect([...new Set(masks.values())]).toEqual([0b111]);
});

test('signalling dies and returns without the match noticing', () => {
  const { lab, pages } = runningMatch(3);
  const changes = listen(pages[1], 'change');
  lab.network.signallingOutages++;
  lab.network.codeHolder = undefined;
  lab.clock.run(15_000);
  lab.network.signallingOutages--;
  lab.clock.run(1500);
  expect(changes).toEqual([]);
  runUntilPlaying(lab, lab.open());
});
