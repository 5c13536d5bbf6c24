import { fullWarmth, type Player } from '../body.ts';
import { EventKind } from '../events.ts';
import { Vector } from '../math/vector.ts';
import { NONE } from '../seats.ts';
import { Phase, type World } from '../world.ts';
import { findTaker } from './reach.ts';
import { credit } from './tally.ts';

const place = new Vector();

/** Whether a full mug stands at this one of the level's places. */
export function isCocoaServed(world: World, mug: number): boolean {
  return world.rules.cocoaWarmth > 0 && world.cocoa[mug] === 0;
}

function isCold({ rules }: World, player: Player): boolean {
  return player.warmth < fullWarmth(rules, player.seat);
}

function drink(world: World, player: Player, mug: number): void {
  const { rules } = world;
  const gained = Math.min(rules.cocoaWarmth, fullWarmth(rules, player.seat) - player.warmth);
  player.warmth += gained;
  if (world.game.phase === Phase.Play) credit(world, player, 'cocoas');
  world.cocoa[mug] = rules.cocoaRefillTicks;
  world.events.add(EventKind.Cocoa, player.seat, NONE, gained).position.copy(place);
}

export function serveCocoa(world: World): void {
  const mugs = world.level.data.cocoa;
  if (!mugs || world.rules.cocoaWarmth === 0) return;
  for (let mug = 0; mug < mugs.length; mug++) {
    if (world.cocoa[mug] > 0 && --world.cocoa[mug] > 0) continue;
    const seat = findTaker(world, place.setPoint(mugs[mug]), isCold);
    if (seat !== NONE) drink(world, world.players[seat], mug);
  }
}
