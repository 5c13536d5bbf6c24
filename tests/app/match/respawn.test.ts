import { expect, it } from 'vitest';
import { RespawnGuard } from '../../../src/app/match/respawn.ts';
import { Status } from '../../../src/sim/body.ts';
import { Button } from '../../../src/sim/command.ts';
import { Phase } from '../../../src/sim/world.ts';
import { solo } from '../../sim/stage.ts';

const HIT = { blamed: 2, blameTicks: 250 };

it.each([
  [{}, Phase.Play, undefined, Status.Down],
  [HIT, Phase.Warmup, undefined, Status.Down],
  [{ ...HIT, protectionTicks: 60 }, Phase.Play, undefined, Status.Down],
  [HIT, Phase.Play, 'would freeze you. Wait 5 s', Status.Frozen],
  [{ respawnCooldown: 700 }, Phase.Play, 'again in 12 s', Status.Alive],
  [{ status: Status.Frozen }, Phase.Play, 'while frozen', Status.Frozen],
  [{}, Phase.Countdown, 'until the round starts', Status.Alive],
])('objects only where the simulation would not respawn: %j in phase %i', (fields, phase, words, outcome) => {
  const { world, player, play } = solo();
  Object.assign(player, fields);
  world.game.phase = phase;
  expect(new RespawnGuard().objection(world, 0)).toEqual(words && expect.stringContaining(words));
  play(1, { buttons: Button.Respawn });
  expect(player.status).toBe(outcome);
});

it('lets a player insist on being frozen, but only just after the warning', () => {
  const { world, player, play } = solo();
  const guard = new RespawnGuard();
  Object.assign(player, HIT);
  guard.objection(world, 0);
  play(200);
  expect(guard.objection(world, 0)).toContain('press again');
  play(20);
  expect(guard.objection(world, 0)).toBeUndefined();
});
