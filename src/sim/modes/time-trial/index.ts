import { Status } from '../../body.ts';
import { EventKind } from '../../events.ts';
import { setStatus, spawnPlayer } from '../../game/spawn.ts';
import { seconds, units } from '../../math/fixed.ts';
import { Vector } from '../../math/vector.ts';
import { MAX_SEATS, NONE } from '../../seats.ts';
import type { World } from '../../world.ts';
import { classic } from '../classic.ts';
import { type Mode, UNDECIDED } from '../mode.ts';

export const RUNNER = 0;
/** A gate is passed when the runner's centre comes this near to its own, from any side. */
export const GATE_REACH = units(84);

const gate = new Vector();

export function hasFinished({ trial, level }: World): boolean {
  return trial.gatesPassed === level.data.gates?.length;
}

/** One player runs through the level's gates in order. */
export const timeTrial: Mode = {
  ...classic,
  name: 'time-trial',
  title: 'Time trial',
  summary: 'Through every gate, against the clock.',
  isSolo: true,
  rules: {
    teamSize: 1,
    warmupTicks: 0,
    countdownTicks: 0,
    roundTicks: seconds(300),
    spawnProtectionTicks: 0,
  },
  isUnarmed: () => true,
  defeat: (_, player) => setStatus(player, Status.Down),

  prepare(world) {
    world.trial.ticks = world.trial.gatesPassed = 0;
    for (let seat = 0; seat < MAX_SEATS; seat++) setStatus(world.players[seat], Status.Absent);
    spawnPlayer(world, world.players[RUNNER]);
  },

  play(world) {
    const { trial } = world;
    const runner = world.players[RUNNER];
    const next = world.level.data.gates?.[trial.gatesPassed];
    if (!next || (trial.ticks === 0 && runner.velocity.flatLength() === 0)) return;
    trial.ticks++;
    if (runner.position.distanceTo(gate.setPoint(next)) > GATE_REACH) return;
    trial.gatesPassed++;
    world.events.add(EventKind.GatePassed, RUNNER, NONE, trial.ticks).position.copy(gate);
  },

  winner(world) {
    const { status, team } = world.players[RUNNER];
    if (hasFinished(world)) return team;
    return status === Status.Alive && world.game.ticksLeft > 0 ? UNDECIDED : NONE;
  },
};
