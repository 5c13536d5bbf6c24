// One tick of the game. It depends on the world and the commands and on nothing else, and allocates nothing.

import { type Player, Status } from './body.ts';
import type { CompiledLevel } from './collision/compile.ts';
import { type Command, createCommands } from './command.ts';
import { attack } from './game/attacks.ts';
import { handleCalls } from './game/calls.ts';
import { countSettledTicks } from './game/claims.ts';
import { serveCocoa } from './game/cocoa.ts';
import { readCommand } from './game/controls.ts';
import { moveGhost } from './game/ghosts.ts';
import { watchForDrops } from './game/grace.ts';
import { sufferHazards } from './game/hazards.ts';
import { moveMovers } from './game/movers.ts';
import { advanceRound, startWarmup } from './game/rounds.ts';
import { flySnowballs } from './game/snowballs.ts';
import { spawnPlayer } from './game/spawn.ts';
import { countDeeds, keepTally } from './game/tally.ts';
import { seatCount } from './game/teams.ts';
import { randomStateFor } from './math/hash.ts';
import { modeOf } from './modes/index.ts';
import { moveBlock, movePlayer } from './movement/move.ts';
import type { Rules } from './rules.ts';
import { startingTeam } from './seats.ts';
import type { SimulationVersion } from './versions.ts';
import { Phase, World } from './world.ts';

export { SIMULATION_VERSION } from './versions.ts';

const [STAND_STILL] = createCommands();

export function step(world: World, commands: readonly Command[]): void {
  world.events.clear();
  forEachSeat(world, commands, beginTick);
  watchForDrops(world);
  forEachSeat(world, commands, attackIfAlive);
  moveMovers(world);
  forEachSeat(world, commands, move);
  flySnowballs(world);
  forEachSeat(world, commands, defeatIfCold);
  forEachSeat(world, commands, respawnOrRecover);
  serveCocoa(world);
  playMode(world);
  countDeeds(world);
  advanceRound(world);
  world.game.tick++;
}

/** A different seat goes first on each tick, so none wins every race for the same space. */
function forEachSeat(
  world: World,
  commands: readonly Command[],
  act: (world: World, player: Player, command: Command) => void,
): void {
  const seats = seatCount(world);
  for (let turn = 0, seat = world.game.tick % seats; turn < seats; turn++) {
    act(world, world.players[seat], commands[seat]);
    seat = seat + 1 === seats ? 0 : seat + 1;
  }
}

function beginTick(world: World, player: Player, command: Command): void {
  readCommand(world, player, command);
  handleCalls(world, player, command);
  keepTally(world, player, command);
  player.statusTicks++;
  countSettledTicks(world, player);
  if (player.attackCooldown > 0) player.attackCooldown--;
  if (player.protectionTicks > 0) player.protectionTicks--;
  if (player.respawnCooldown > 0) player.respawnCooldown--;
  if (player.blameTicks > 0) player.blameTicks--;
  else player.blamed = 0;
}

function attackIfAlive(world: World, player: Player, command: Command): void {
  if (player.status === Status.Alive) attack(world, player, command);
}

function move(world: World, player: Player, command: Command): void {
  if (player.status === Status.Frozen) moveBlock(world, player);
  if (player.status !== Status.Alive) return;
  movePlayer(world, player, world.game.phase === Phase.Countdown ? STAND_STILL : command);
  sufferHazards(world, player);
}

function defeatIfCold(world: World, player: Player): void {
  if (player.status === Status.Alive && player.warmth <= 0) modeOf(world.rules).defeat(world, player);
}

function respawnOrRecover(world: World, player: Player, command: Command): void {
  if (player.status === Status.Down && player.statusTicks >= world.rules.respawnTicks)
    spawnPlayer(world, player);
  if (player.status === Status.Frozen && world.game.phase === Phase.Play)
    modeOf(world.rules).recover(world, player);
  if (player.status === Status.Frozen) moveGhost(world, player, command);
}

function playMode(world: World): void {
  if (world.game.phase === Phase.Play) modeOf(world.rules).play?.(world);
}

/** The world at tick 0, in `words` if they are given. Only a replay gives an older `version`. */
export function createWorld(
  level: CompiledLevel,
  rules: Rules,
  seed: number,
  words?: Int32Array,
  version?: SimulationVersion,
): World {
  const world = new World(level, rules, words, version);
  world.words.fill(0);
  world.game.random = randomStateFor(seed);
  for (let seat = 0; seat < world.version.seats; seat++) {
    world.players[seat].seat = seat;
    world.players[seat].team = startingTeam(seat);
  }
  startWarmup(world);
  return world;
}
