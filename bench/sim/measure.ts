// Runs unchanged in Node and in Chromium.

import { ARENA_NAMES, loadArena } from '../../src/level/arenas/index.ts';
import { type Player, Status } from '../../src/sim/body.ts';
import { compileLevel } from '../../src/sim/collision/compile.ts';
import { type Command, createCommands } from '../../src/sim/command.ts';
import { readCommand } from '../../src/sim/game/controls.ts';
import type { LevelData } from '../../src/sim/level-data.ts';
import { MODE_NAMES, modeNumber } from '../../src/sim/modes/index.ts';
import { movePlayer } from '../../src/sim/movement/move.ts';
import { microsToRun, race } from '../timing.ts';
import { FIGHT_TICKS, Fight } from './fight.ts';
import { loadRapier, RapierWalker } from './rapier.ts';

const ticksEvery = (stride: number, spare = 0): number[] =>
  Array.from({ length: Math.floor((FIGHT_TICKS - spare) / stride) }, (_, at) => at * stride);

/** One sample is the mean move of a tick's live players, since a clock is too coarse for one move. */
function timeMoves(
  fight: Fight,
  ticks: number[],
  move: (player: Player, command: Command) => void,
): number[] {
  const { world } = fight.match;
  const words = fight.commands[0].slice();
  const commands = createCommands(words);
  return ticks.flatMap((tick) => {
    fight.restore(tick);
    words.set(fight.commands[tick]);
    world.events.clear();
    const live = world.players.filter((player) => player.status === Status.Alive);
    for (const player of live) readCommand(world, player, commands[player.seat]);
    const micros = microsToRun(() => {
      for (const player of live) move(player, commands[player.seat]);
    });
    return live.length > 0 ? [micros / live.length] : [];
  });
}

function measureMoves(fight: Fight) {
  const { world } = fight.match;
  const walker = new RapierWalker(world.level.data, world.rules);
  const spreads = race({
    coldsnap: () => timeMoves(fight, ticksEvery(1), (player, command) => movePlayer(world, player, command)),
    rapier: () => timeMoves(fight, ticksEvery(1), (player) => walker.move(player)),
  });
  const rapierSnapshotBytes = walker.snapshotBytes();
  walker.free();
  return { ...spreads, skippedBrushes: walker.skippedBrushes, rapierSnapshotBytes };
}

function timeTicks(fight: Fight): number[] {
  fight.restore(0);
  return ticksEvery(1).map((tick) => microsToRun(() => fight.playAndSave(tick)));
}

/** Rapier moves the players of one tick in eight, which takes about as long as all of our ticks. */
function measureTickBesideRapier(fight: Fight) {
  const { level, rules } = fight.match.world;
  const walker = new RapierWalker(level.data, rules);
  const spreads = race({
    tick: () => timeTicks(fight),
    rapier: () => timeMoves(fight, ticksEvery(8), (player) => walker.move(player)),
  });
  walker.free();
  return { ...spreads, rapierMoves: spreads.tick.mean / spreads.rapier.mean };
}

function measureModes(fights: Record<string, Fight>, modes: readonly string[]) {
  const inMode = (mode: number) =>
    mapValues(fights, ({ match }) => measureTickBesideRapier(new Fight(match.world.level, mode)));
  return Object.fromEntries(modes.map((name) => [name, inMode(modeNumber(name))]));
}

function timeRollbacks(fight: Fight, depth: number): number[] {
  return ticksEvery(depth, depth).map((from) =>
    microsToRun(() => {
      fight.restore(from);
      for (let tick = from; tick < from + depth; tick++) fight.playAndSave(tick);
    }),
  );
}

function measureTicks(fight: Fight) {
  const spreads = race({
    tick: () => timeTicks(fight),
    rollback8: () => timeRollbacks(fight, 8),
    rollback60: () => timeRollbacks(fight, 60),
  });
  return { ...spreads, stateBytes: fight.match.state.byteLength };
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** The built-in arenas, and these imported maps. */
export class SimulationBench {
  private readonly fights: Record<string, Fight>;
  private readonly mapFights: Record<string, Fight>;
  private readonly modes: readonly string[];

  constructor(maps: Record<string, LevelData>, quick: boolean) {
    const most = quick ? 1 : undefined;
    this.modes = MODE_NAMES.slice(0, most);
    this.mapFights = mapValues(maps, (data) => new Fight(compileLevel(data)));
    const arenaFights = ARENA_NAMES.slice(0, most).map((name) => [name, new Fight(loadArena(name).physics)]);
    this.fights = { ...Object.fromEntries(arenaFights), ...this.mapFights };
  }

  async time() {
    await loadRapier();
    return {
      ticks: mapValues(this.fights, measureTicks),
      moves: mapValues(this.mapFights, measureMoves),
      modes: measureModes(this.fights, this.modes),
    };
  }

  /** For a profiler to watch. Returns how many ticks it ran. */
  playAll(): number {
    const fights = Object.values(this.fights);
    for (const fight of fights) fight.playThrough();
    return fights.length * FIGHT_TICKS;
  }
}
