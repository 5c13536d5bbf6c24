import { countWarp, findEye, fullWarmth, isGhost, type Player, Status } from '../body.ts';
import { Button, type Command, FULL_MOVE } from '../command.ts';
import { EventKind } from '../events.ts';
import { QUARTER_TURN } from '../math/angle.ts';
import { clamp, mulDiv, perTick, UNIT } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { turnView } from './controls.ts';

const direction = new Vector();

/** The first live teammate round the table from a seat, that seat itself last; or NONE. */
function nextFreeTeammate(world: World, ghost: Player, after: number, botsOnly: boolean): number {
  const { seats } = world.version;
  for (let step = 1; step <= seats; step++) {
    const other = world.players[(after + step) % seats];
    if (other.team !== ghost.team || other.status !== Status.Alive) continue;
    if (other.bot || !botsOnly) return other.seat;
  }
  return NONE;
}

/** The bot that this ghost would swap with: the one followed, if it can. NONE if there is no swap. */
export function findSwap(world: World, ghost: Player): number {
  const { rules, game } = world;
  if (!rules.ghostSwap || ghost.bot || !isGhost(ghost, rules) || game.phase !== Phase.Play) return NONE;
  return nextFreeTeammate(
    world,
    ghost,
    ghost.following === NONE ? ghost.seat : ghost.following + world.version.seats - 1,
    true,
  );
}

function swapPlaces(world: World, ghost: Player, bot: Player): void {
  world.swapBodies(ghost.seat, bot.seat);
  ghost.warmth = Math.min(ghost.warmth, fullWarmth(world.rules, ghost.seat));
  turnView(ghost, ghost.yaw);
  ghost.following = NONE;
  countWarp(ghost);
  countWarp(bot);
  findEye(bot, bot.ghostPosition);
  world.events.addAt(EventKind.Swap, ghost, bot.seat);
}

function chooseWhomToFollow(world: World, ghost: Player): void {
  const isFollowing = ghost.following !== NONE;
  const lostThem = isFollowing && world.players[ghost.following].status !== Status.Alive;
  if (ghost.pressed & Button.Snowball) {
    ghost.following = NONE;
  } else if (ghost.pressed & Button.Beam || lostThem) {
    ghost.following = nextFreeTeammate(world, ghost, isFollowing ? ghost.following : ghost.seat, false);
  }
}

/** A ghost has no velocity: it moves only while it is asked to. */
function flyFree({ rules, level: { min, max } }: World, ghost: Player, command: Command): void {
  const place = ghost.ghostPosition;
  const stride = perTick(rules.ghostSpeed * UNIT);
  const forward = mulDiv(stride, clamp(command.forward, -FULL_MOVE, FULL_MOVE), FULL_MOVE);
  const right = mulDiv(stride, clamp(command.right, -FULL_MOVE, FULL_MOVE), FULL_MOVE);
  place.addScaled(direction.setDirection(ghost.viewYaw, ghost.viewPitch), forward);
  place.addScaled(direction.setDirection(ghost.viewYaw - QUARTER_TURN, 0), right);
  if (ghost.buttons & Button.Jump) place.z += stride;
  if (ghost.buttons & Button.Slide) place.z -= stride;
  place.set(clamp(place.x, min[0], max[0]), clamp(place.y, min[1], max[1]), clamp(place.z, min[2], max[2]));
}

/** What a frozen player does: is held in the ice for a while, then flies, follows or swaps. */
export function moveGhost(world: World, player: Player, command: Command): void {
  if (!isGhost(player, world.rules)) {
    findEye(player, player.ghostPosition);
    return;
  }
  chooseWhomToFollow(world, player);
  const bot = player.pressed & Button.Tag ? findSwap(world, player) : NONE;
  if (bot !== NONE) swapPlaces(world, player, world.players[bot]);
  else if (player.following === NONE) flyFree(world, player, command);
  else findEye(world.players[player.following], player.ghostPosition);
}
