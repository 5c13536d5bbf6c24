import { expect, test } from 'vitest';
import { stress } from '../../../src/api/net.ts';
import { Lab } from '../../../src/lab/lab.ts';
import { fleet, noisyEngine } from '../any-game.ts';
import { listen, runUntilPlaying, snapshotReasons } from '../support.ts';

test.each([10, 30, 120])('a game of ordinary data outlives chaos at %i ticks a second', (tickRate) => {
  const report = stress({ game: fleet({ tickRate, seats: 4 }), faults: 'chaos', seconds: 8, runs: 2 });
  expect(report).toMatchObject({ failures: [], stalledTicks: 0, speed: expect.closeTo(1, 1) });
});

test('sixteen people play, and the last seat is predicted like the first', () => {
  const lab = new Lab({
    game: fleet({ seats: 16, tickRate: 20 }),
    input: () => (command) => command.set([1, 0]),
  });
  const pages = lab.startMatch(16);
  lab.clock.run(1000);
  const rollbacks = pages[0].room.stats().rollbacks;
  lab.clock.run(500);
  expect(pages[0].room.match.confirmed.state.ships.size).toBe(16);
  expect(pages[0].room.stats().rollbacks - rollbacks).toBeLessThanOrEqual(1);
});

test.each([2, 12])('a lobby of 8 takes the %i seats of the game that starts', (seats) => {
  const lab = new Lab({ game: fleet({ seats }) });
  const pages = [0, 1, 2].map(() => {
    const page = lab.open({ seats: undefined });
    lab.clock.run(2000);
    return page;
  });
  pages[0].room.start(null);
  lab.clock.run(2000);
  expect(pages.map(({ room }) => [room.seatCount, room.match.seat])).toEqual([
    [seats, 0],
    [seats, 1],
    [seats, seats > 2 ? 2 : null],
  ]);
});

test('each effect plays once on every peer, however its tick is rolled back', () => {
  const lab = new Lab({ game: fleet() });
  const played = [];
  const confirmed = [];
  lab.observers.push((page) => played.push(listen(page, 'effect')));
  lab.observers.push(({ room, machine }) =>
    room.on(
      'confirmed',
      ({ effects }, tick) => machine === 0 && confirmed.push(...effects.map(({ seat }) => [tick, seat])),
    ),
  );
  lab.startMatch(3);
  lab.clock.run(6000);
  const early = (cues) => cues.filter(([tick]) => tick < 300).sort();
  expect(early(confirmed).length).toBeGreaterThan(20);
  for (const calls of played)
    expect(early(calls.map(([{ seat }, tick]) => [tick, seat]))).toEqual(early(confirmed));
});

test('`previous` is the tick before the prediction, after a rollback too', () => {
  const lab = new Lab({ game: fleet() });
  const [{ room }] = lab.startMatch(2);
  const checksums = [];
  room.on('predicted', (simulation, tick) => Object.assign(checksums, { [tick]: simulation.checksum() }));
  lab.clock.run(500);
  for (let sample = 0; sample < 50; sample++) {
    lab.clock.run(21);
    expect(room.match.previous.checksum()).toBe(checksums[room.match.tick - 1]);
  }
  expect(room.stats().rollbacks).toBeGreaterThan(0);
});

test('a latecomer takes a state that needs longer to arrive than commands are kept', () => {
  const lab = new Lab({ game: noisyEngine(300_000) });
  lab.startMatch(2);
  const page = lab.open();
  lab.network.access(page.machine).down.thin(160, 60_000);
  const reasons = snapshotReasons(page);
  lab.clock.run(18_000);
  expect(reasons).toEqual([]);
  lab.runUntil(() => (page.room.match ? null : 'no snapshot came'), 60_000);
  runUntilPlaying(lab, page);
  expect(reasons[0]).toBe('join');
});

test('a desync in a large state names its field, and is repaired', () => {
  const lab = new Lab({ game: noisyEngine(200_000) });
  const pages = lab.startMatch(3);
  const reports = listen(pages[2], 'desync');
  const reasons = snapshotReasons(pages[2]);
  lab.clock.run(1000);
  lab.corrupt(pages[2], true);
  lab.settle();
  expect(reasons).toEqual(['repair']);
  const [[{ version, fields }]] = reports;
  expect([version, fields[0].name, fields[0].local - fields[0].remote]).toEqual([2, 'tick', 1]);
});

test('a download that began with another member turns to the coordinator, whose snapshot alone is taken', () => {
  const lab = new Lab({ game: noisyEngine(80_000) });
  const [coordinator] = lab.startMatch(2);
  const page = lab.open();
  lab.runUntil(
    () => (page.room.members.filter(({ pingMs }) => pingMs !== null).length === 2 ? null : 'not linked'),
    30_000,
  );
  // The cut outlasts the time for which the first donor is kept.
  lab.cut([coordinator], [page], 6500);
  lab.clock.run(6500);
  runUntilPlaying(lab, page);
  expect(page.room.match.seat).toBe(2);
});
