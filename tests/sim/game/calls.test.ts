import { expect, test } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { Call } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { Ping } from '../../../src/sim/game/calls.ts';
import { box, floor, inUnits, REST, solo } from '../stage.ts';

const PING = { call: Call.Ping };
const facingAWall = () => solo({ brushes: [floor(), box([900, -100, 0], [950, 100, 200])] });

test.each([
  ['a wall', undefined, Ping.Place, 900],
  ['an enemy', 1, Ping.Enemy, 585],
  ['a teammate', 2, Ping.Place, 585],
])('a ping at %s marks where the aim meets it', (_, seat, kind, x) => {
  const { player, play, put } = facingAWall();
  if (seat) put(seat, [600, 0, REST]);
  play(1, PING);
  expect(player.ping).toBe(kind);
  expect(inUnits(player.pingPosition)[0]).toBeCloseTo(x, 0);
});

test('a frozen player calls for a thaw', () => {
  const { play, put, eventsOf } = facingAWall();
  put(0, [0, 0, REST], Status.Frozen);
  play(1, PING);
  expect(eventsOf(EventKind.Ping)).toMatchObject([{ seat: 0, value: Ping.ThawMe }]);
});

test.each([
  [Call.Ping, EventKind.Ping, 4],
  [Call.Dance, EventKind.Emote, 3],
])('call %i, held for six seconds, is heard only a few times', (call, kind, times) => {
  const { play, eventsOf } = facingAWall();
  play(360, { call });
  expect(eventsOf(kind)).toHaveLength(times);
});

test('an emote does not hold up a ping, and a call that does not exist does nothing', () => {
  const { player, play, eventsOf } = facingAWall();
  for (const call of [-8, 7, 2 ** 31 - 1, Call.Bow, Call.Ping]) play(1, { call, outfit: -1 });
  expect(eventsOf(EventKind.Emote)).toMatchObject([{ value: Call.Bow }]);
  expect(eventsOf(EventKind.Ping)).toHaveLength(1);
  expect(player.outfit).toBe(63);
});
