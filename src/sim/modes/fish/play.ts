import { hasBody, type Player } from '../../body.ts';
import { Box } from '../../collision/box.ts';
import { contentsAt, nextTrigger, sweep } from '../../collision/sweep.ts';
import { Trace } from '../../collision/trace.ts';
import { EventKind } from '../../events.ts';
import { findTaker } from '../../game/reach.ts';
import { credit } from '../../game/tally.ts';
import { Contents, Mask } from '../../level-data.ts';
import { type Fixed, TICKS_PER_SECOND, units } from '../../math/fixed.ts';
import { randomBelow } from '../../math/hash.ts';
import { Vector } from '../../math/vector.ts';
import { MAX_SEATS, NONE } from '../../seats.ts';
import type { World } from '../../world.ts';

/** It comes to rest as high as a player's centre. */
const FISH_BOX = Box.inUnits([-8, -8, -24], [8, 8, 8]);
const FALL_PER_TICK: Fixed = units(8);
/** How much nearer one team a spawn point may be than the fairest is, and still get the fish now and then. */
const LUCK: Fixed = units(300);
const FAR: Fixed = units(262_144);

const trace = new Trace();
const spot = new Vector();

/** The seat that has the fish, or NONE. */
export function findCarrier({ players }: World): number {
  for (let seat = 0; seat < MAX_SEATS; seat++) if (players[seat].hasFish) return seat;
  return NONE;
}

/** The whole seconds for which a team has held it in this round. */
export function fishPoints({ fish }: World, team: number): number {
  return (fish.heldTicks[team] / TICKS_PER_SECOND) | 0;
}

function distanceFromTeam({ players }: World, team: number, place: Vector): Fixed {
  let least = FAR;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const player = players[seat];
    if (player.team === team && hasBody(player)) least = Math.min(least, player.position.distanceTo(place));
  }
  return least;
}

/** Every level has spawn points, and they are places that a player can stand. */
function moveToFairestSpawnPoint(world: World): void {
  const { spawns } = world.level.data;
  let least = 0;
  for (let index = 0; index < spawns.length; index++) {
    spot.setPoint(spawns[index].position);
    const lead = Math.abs(distanceFromTeam(world, 0, spot) - distanceFromTeam(world, 1, spot));
    const unfairness = lead + randomBelow(world.game, LUCK);
    if (index > 0 && unfairness >= least) continue;
    least = unfairness;
    world.fish.position.copy(spot);
  }
}

function placeFish(world: World): void {
  const { fish } = world;
  const places = world.level.data.fish;
  if (places && places.length > 0) fish.position.setPoint(places[randomBelow(world.game, places.length)]);
  else moveToFairestSpawnPoint(world);
  fish.looseTicks = 0;
  world.events.add(EventKind.FishPlaced, NONE, NONE, 0).position.copy(fish.position);
}

export function resetFish(world: World): void {
  for (let seat = 0; seat < MAX_SEATS; seat++) world.players[seat].hasFish = 0;
  world.fish.inPlay = 1;
  world.fish.heldTicks.fill(0);
  placeFish(world);
}

export function dropFish(world: World, player: Player): void {
  if (!player.hasFish) return;
  player.hasFish = 0;
  world.fish.position.copy(player.position);
  world.events.addAt(EventKind.FishDropped, player);
}

function touchesHurtTrigger({ level, fish }: World): boolean {
  let trigger = nextTrigger(level, trace, fish.position, FISH_BOX, NONE);
  for (; trigger !== NONE; trigger = nextTrigger(level, trace, fish.position, FISH_BOX, trigger)) {
    if (level.data.triggers[trigger].action.kind === 'hurt') return true;
  }
  return false;
}

/** It falls straight down, and floats on water. Returns false if it has come to where nobody should follow. */
function fall(world: World): boolean {
  const { position } = world.fish;
  const around = contentsAt(world.level, trace, spot.set(position.x, position.y, position.z + FISH_BOX.minZ));
  if (!(around & Contents.Water)) {
    spot.set(position.x, position.y, position.z - FALL_PER_TICK);
    sweep(world, trace, position, spot, FISH_BOX, Mask.Walls);
    position.copy(trace.position);
  }
  const isBurning = (around & (Contents.Lava | Contents.Slime | Contents.Pit)) !== 0;
  return !isBurning && position.z > world.level.min[2] && !touchesHurtTrigger(world);
}

const anyone = () => true;

function lieLoose(world: World): void {
  const { fish } = world;
  const seat = findTaker(world, fish.position, anyone);
  if (seat !== NONE) {
    const player = world.players[seat];
    player.hasFish = 1;
    player.protectionTicks = 0;
    fish.looseTicks = 0;
    world.events.addAt(EventKind.FishTaken, player);
  } else if (!fall(world) || ++fish.looseTicks >= world.rules.fishReturnTicks) {
    placeFish(world);
  }
}

function carry(world: World, carrier: Player): void {
  const { fish } = world;
  fish.position.copy(carrier.position);
  credit(world, carrier, 'fishTicks');
  if (++fish.heldTicks[carrier.team] % TICKS_PER_SECOND === 0)
    world.events.addAt(EventKind.FishPoint, carrier, NONE, fishPoints(world, carrier.team));
}

export function moveFish(world: World): void {
  const seat = findCarrier(world);
  if (seat === NONE) lieLoose(world);
  else carry(world, world.players[seat]);
}
