import { countWarp, findEye, type Player, Status } from '../body.ts';
import { canSee } from '../collision/sweep.ts';
import { Trace } from '../collision/trace.ts';
import { EventKind } from '../events.ts';
import { Contents } from '../level-data.ts';
import { UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { standUpIfThereIsRoom } from '../movement/slide.ts';
import { firstSeatIn, MAX_SEATS } from '../seats.ts';
import type { World } from '../world.ts';
import { hasFallenOut } from './hazards.ts';
import { revive, setStatus, spawnPlayer } from './spawn.ts';
import { credit } from './tally.ts';

const trace = new Trace();
const eye = new Vector();

/** Whether this player is warming that teammate's block. */
export function isRescuing(world: World, rescuer: Player, block: Player): boolean {
  if (rescuer.status !== Status.Alive || rescuer.team !== block.team) return false;
  if (rescuer.position.distanceTo(block.position) > world.rules.thawRadius * UNIT) return false;
  return canSee(world, trace, findEye(rescuer, eye), block.position);
}

function findRescuers(world: World, block: Player): number {
  let rescuers = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    if (isRescuing(world, world.players[seat], block)) rescuers |= 1 << seat;
  }
  return rescuers;
}

function isInHazard(world: World, block: Player): boolean {
  return (block.surroundings & (Contents.Lava | Contents.Pit)) !== 0 || hasFallenOut(world, block);
}

function thaw(world: World, player: Player, rescuers: number): void {
  for (let seat = 0; seat < MAX_SEATS; seat++)
    if (rescuers & (1 << seat)) credit(world, world.players[seat], 'thaws');
  world.events.addAt(EventKind.Thaw, player, firstSeatIn(rescuers), rescuers);
  standUpIfThereIsRoom(world, player);
  if (player.sliding || player.surroundings & Contents.Slime || isInHazard(world, player)) {
    setStatus(player, Status.Down);
    spawnPlayer(world, player);
    return;
  }
  revive(world, player);
  player.velocity.clear();
  countWarp(player);
}

function loseProgress({ rules: { thawDecayTicks } }: World, block: Player): void {
  if (thawDecayTicks === 0) block.thawProgress = 0;
  else if (block.thawProgress > 0 && block.statusTicks % thawDecayTicks === 0) block.thawProgress--;
}

export function warmBlock(world: World, block: Player): void {
  const { rules } = world;
  const rescuers = findRescuers(world, block);
  if (rescuers === 0) loseProgress(world, block);
  else block.thawProgress++;
  // Once begun it runs on, since a block may fall right through a pit's volume.
  if (block.hazardTicks > 0 || isInHazard(world, block)) block.hazardTicks++;
  if (block.thawProgress >= rules.thawTicks) thaw(world, block, rescuers);
  else if (block.statusTicks >= rules.meltTicks || block.hazardTicks >= rules.hazardMeltTicks)
    thaw(world, block, 0);
}
