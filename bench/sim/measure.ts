// Runs unchanged in Node and in Chromium.

import { ARENA_NAMES, loadArena } from '../../src/level/arenas/index.ts';
import { type Player, Status } from '../../src/sim/body.ts';
import { compileLevel } from '../../src/sim/collision/compile.ts';
import { createCommands } from '../../src/sim/command.ts';
import { readCommand } from '../../src/sim/game/controls.ts';
import type { LevelData } from '../../src/sim/level-data.ts';
import { movePlayer } from '../../src/sim/movement/move.ts';
import { microsToRun, race } from '../timing.ts';
import { FIGHT_RULES, FIGHT_TICKS, Fight } from './fight.ts';
import { loadRapier, RapierWalker } from './rapier.ts';

const ticksEvery = (stride: number, spare = 0): number[] =>
  Array.from({ length: Math.floor((FIGHT_TICKS - spare) / stride) }, (_, at) => at * stride);

/** One sample is the mean move of a tick's live players, since a clock is too coarse for one move. */
function timeMoves(fight: Fight, move: (player: Player) => void, commandWords: Int32Array): number[] {
  const { world } = fight.match;
  const commands = createCommands(commandWords);
  return ticksEvery(1).flatMap((tick) => {
    fight.restore(tick);
    commandWords.set(fight.commands[tick]);
    world.events.clear();
    const live = world.players.filter((player) => player.status === Status.Alive);
    for (const player of live) readCommand(world, player, commands[player.seat]);
    const micros = microsToRun(() => {
      for (const player of live) move(player);
    });
    return live.length > 0 ? [micros / live.length] : [];
  });
}

function measureMoves(fight: Fight) {
  const { world } = fight.match;
  const words = fight.commands[0].slice();
  const commands = createCommands(words);
  const walker = new RapierWalker(world.level.data, FIGHT_RULES);
  const spreads = race({
    coldsnap: () => timeMoves(fight, (player) => movePlayer(world, player, commands[player.seat]), words),
    rapier: () => timeMoves(fight, (player) => walker.move(player), words),
  });
  return { ...spreads, skippedBrushes: walker.skippedBrushes, rapierSnapshotBytes: walker.snapshotBytes() };
}

function timeRollbacks(fight: Fight, depth: number): number[] {
  return ticksEvery(depth > 8 ? 10 : 2, depth).map((from) =>
    microsToRun(() => {
      fight.restore(from);
      for (let tick = from; tick < from + depth; tick++) fight.playAndSave(tick);
    }),
  );
}

function measureTicks(fight: Fight) {
  const spreads = race({
    tick: () => {
      fight.restore(0);
      return ticksEvery(1).map((tick) => microsToRun(() => fight.playAndSave(tick)));
    },
    rollback8: () => timeRollbacks(fight, 8),
    rollback60: () => timeRollbacks(fight, 60),
  });
  return { ...spreads, stateBytes: fight.match.state.byteLength };
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** The built-in arenas, and these imported maps. */
export class SimulationBench {
  private readonly fights: Record<string, Fight>;
  private readonly mapFights: Record<string, Fight>;

  constructor(maps: Record<string, LevelData>) {
    this.mapFights = mapValues(maps, (data) => new Fight(compileLevel(data)));
    const arenaFights = ARENA_NAMES.map((name) => [name, new Fight(loadArena(name).physics)]);
    this.fights = { ...Object.fromEntries(arenaFights), ...this.mapFights };
  }

  async time() {
    await loadRapier();
    return { ticks: mapValues(this.fights, measureTicks), moves: mapValues(this.mapFights, measureMoves) };
  }

  /** For a profiler to watch. Returns how many ticks it ran. */
  playAll(): number {
    const fights = Object.values(this.fights);
    for (const fight of fights) fight.playThrough();
    return fights.length * FIGHT_TICKS;
  }
}
