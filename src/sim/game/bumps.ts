// What running into a block of ice does to it.

import { type Player, Status } from '../body.ts';
import { EventKind } from '../events.ts';
import { mulDiv, UNIT } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import { Phase, type World } from '../world.ts';
import { credit } from './tally.ts';

/** A block passes on the speed that it has, so a row of them can be pushed out of a narrow passage. */
function shove(world: World, pusher: Player, block: Player, normal: Vector): void {
  const isLive = pusher.status === Status.Alive;
  if (!isLive && !world.version.chainShoves) return;
  const speed = isLive ? world.rules.blockShoveSpeed * UNIT : 0 - pusher.velocity.along(normal);
  const missing = speed + block.velocity.along(normal);
  if (missing > 0) block.velocity.addScaled(normal, 0 - missing);
}

/** It takes a real slide, and not a crawl. */
function crack(world: World, slider: Player, block: Player): void {
  const { slideThawPercent, slideCrawlSpeed, thawTicks } = world.rules;
  if (slideThawPercent === 0 || block.cracked || world.game.phase !== Phase.Play) return;
  if (slider.status !== Status.Alive || slider.team !== block.team) return;
  if (slider.velocity.flatLength() <= slideCrawlSpeed * UNIT) return;
  block.cracked = 1;
  block.thawProgress += mulDiv(thawTicks, slideThawPercent, 100);
  credit(world, slider, 'slideThaws');
  world.events.addAt(EventKind.SlideThaw, block, slider.seat);
}

/** `normal` is that of the side that was hit. */
export function bumpBlock(world: World, body: Player, block: Player, normal: Vector): void {
  if (body.sliding) crack(world, body, block);
  shove(world, body, block, normal);
}
