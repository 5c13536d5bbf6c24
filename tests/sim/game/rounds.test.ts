import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { startWarmup } from '../../../src/sim/game/rounds.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Phase } from '../../../src/sim/world.ts';
import { FORWARD, REST, stage } from '../stage.ts';

function freezeSeats({ put, run }, seats) {
  for (const seat of seats) put(seat, [seat * 300, 0, REST], Status.Frozen);
  run(1);
}

test('warm-up leads to a countdown that holds everyone, and then to play', () => {
  const { world, run, runUntil, eventsOf } = stage();
  startWarmup(world);
  expect(runUntil(() => world.game.phase === Phase.Countdown)).toBe(360);
  const { x } = world.players[0].position;
  run(180, [{ ...FORWARD, buttons: Button.Beam }]);
  expect([world.game.phase, world.players[0].position.x, eventsOf(EventKind.Beam)]).toEqual([
    Phase.Play,
    x,
    [],
  ]);
  expect(eventsOf(EventKind.Countdown).map((event) => event.value)).toEqual([3, 2, 1]);
});

test('eight players share two spawn points without overlapping, each on their own side', () => {
  const { world } = stage({}, { teamSize: 4 });
  for (const player of world.players) {
    const side = player.seat % 2 ? 1 : -1;
    expect([player.status, isInSolid(world, player), Math.sign(player.position.x)]).toEqual([
      Status.Alive,
      false,
      side,
    ]);
  }
});

test('freezing a whole team wins a point, and everyone respawns', () => {
  const scene = stage();
  const { game, players } = scene.world;
  freezeSeats(scene, [0, 1]);
  expect(game.phase).toBe(Phase.Play);
  freezeSeats(scene, [3]);
  expect([game.phase, ...game.scores]).toEqual([Phase.RoundEnd, 1, 0]);
  scene.runUntil(() => game.phase === Phase.Countdown);
  expect([game.round, ...players.slice(0, 4).map((player) => player.status)]).toEqual([
    2,
    ...Array(4).fill(Status.Alive),
  ]);
});

test('both teams frozen on one tick is a draw', () => {
  const scene = stage();
  freezeSeats(scene, [0, 1, 2, 3]);
  expect([scene.eventsOf(EventKind.RoundEnd)[0].value, ...scene.world.game.scores]).toEqual([-1, 0, 0]);
});

test.each([
  [[0], [0, 1]],
  [
    [0, 1],
    [0, 0],
  ],
])('after 3 minutes the team with more free wins: %o frozen', (seats, scores) => {
  const scene = stage({}, { meltTicks: 20_000 });
  freezeSeats(scene, seats);
  expect(1 + scene.runUntil(() => scene.world.game.phase === Phase.RoundEnd)).toBe(10_800);
  expect([...scene.world.game.scores]).toEqual(scores);
});

function finishedMatch() {
  const scene = stage();
  scene.world.game.scores.set([2, 4]);
  scene.world.players[1].freezes = 9;
  freezeSeats(scene, [0, 2]);
  scene.runUntil(() => scene.world.game.phase === Phase.MatchEnd);
  return scene;
}

test('the first to 5 takes the match, and a rematch starts afresh after 20 s', () => {
  const { world, runUntil, eventsOf } = finishedMatch();
  expect(eventsOf(EventKind.MatchEnd).map((event) => event.value)).toEqual([1]);
  expect(runUntil(() => world.game.phase === Phase.Countdown)).toBe(1200);
  expect([...world.game.scores, world.game.round, world.players[1].freezes]).toEqual([0, 0, 1, 0]);
});

test('the rematch starts sooner once every human has asked', () => {
  const { world, run } = finishedMatch();
  const bots = { 2: { buttons: Button.Bot }, 3: { buttons: Button.Bot } };
  run(100, bots);
  run(1, { ...bots, 0: { buttons: Button.Jump } });
  expect(world.game.phase).toBe(Phase.MatchEnd);
  run(1, { ...bots, 1: { buttons: Button.Jump } });
  expect(world.game.phase).toBe(Phase.Countdown);
});
