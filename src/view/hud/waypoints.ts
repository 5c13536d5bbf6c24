import { fullWarmth } from '../../sim/body.ts';
import { Ping } from '../../sim/game/calls.ts';
import { isCocoaServed } from '../../sim/game/cocoa.ts';
import { UNIT } from '../../sim/math/fixed.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import { seatName } from '../frame.ts';
import { Vec3 } from '../math/vec3.ts';
import type { HudFrame } from './hud-frame.ts';
import { Waypoint } from './pin.ts';
import { teamClass, Widget } from './widget.ts';

/** Below this share of their warmth, a player is shown the way to the nearest cocoa. */
const THIRSTY = 0.6;
const NO_MUGS = [] as const;

const mug = new Vec3();

/** Places worth going to, which show through walls: teammates' pings, and cocoa for someone cold. */
export class Waypoints {
  private readonly pings = Array.from({ length: MAX_SEATS }, () => new Waypoint('alert'));
  private readonly cocoa = new Waypoint('mug');
  readonly widget = new Widget('hud-layer', ...[this.cocoa, ...this.pings].map(({ pin }) => pin.widget));

  update(hud: HudFrame): void {
    for (const body of hud.timeline.bodies) {
      const { seat, team, ping, pingTicks, pingPosition } = body.player;
      const isSeen = pingTicks > 0 && ping !== Ping.ThawMe && hud.director.isFriend(body);
      const isEnemy = ping === Ping.Enemy;
      this.pings[seat].point.setFixed(pingPosition);
      const words = isSeen && (isEnemy ? 'Enemy!' : seatName(hud.frame, seat));
      this.pings[seat].show(hud, words, isEnemy ? 'enemy' : teamClass(team), isEnemy ? 60 : 0);
    }
    this.cocoa.show(hud, findCocoa(hud, this.cocoa.point) && 'Cocoa', 'cocoa', 36);
  }
}

/** Leaves `point` at the nearest full mug, if the viewer needs one. */
function findCocoa({ director: { viewer }, timeline: { bodies, current } }: HudFrame, point: Vec3): boolean {
  const body = bodies[viewer];
  if (!body?.isAlive || body.player.warmth >= THIRSTY * fullWarmth(current.rules, viewer)) return false;
  let least = Number.POSITIVE_INFINITY;
  for (const [index, place] of (current.level.data.cocoa ?? NO_MUGS).entries()) {
    const distance = mug
      .set(...place)
      .scale(1 / UNIT)
      .distanceTo(body.position);
    if (distance >= least || !isCocoaServed(current, index)) continue;
    least = distance;
    point.copy(mug);
  }
  return Number.isFinite(least);
}
