import { fullWarmth } from '../../sim/body.ts';
import { Ping } from '../../sim/game/calls.ts';
import { isCocoaServed } from '../../sim/game/cocoa.ts';
import { UNIT } from '../../sim/math/fixed.ts';
import { findCarrier } from '../../sim/modes/fish/play.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { seatName } from '../frame.ts';
import { Vec3 } from '../math/vec3.ts';
import type { HudFrame } from './hud-frame.ts';
import { Pin } from './pin.ts';
import { type IconName, icon, teamClass, Widget } from './widget.ts';

/** Below this share of their warmth, a player is shown the way to the nearest cocoa. */
const THIRSTY = 0.6;
const NO_MUGS = [] as const;

const point = new Vec3();
const mug = new Vec3();

class Waypoint {
  private readonly words = new Widget('hud-name');
  readonly pin: Pin;

  constructor(name: IconName) {
    this.pin = new Pin([icon(name)], this.words);
  }

  /** Stands this far over `point`. With no words it is hidden. */
  show(hud: HudFrame, words: string | false, look = '', height = 0): void {
    if (!this.pin.widget.show(words !== false) || !words) return;
    point.z += height;
    if (this.words.show(this.pin.find(hud, point))) this.words.setText(words);
    this.pin.place(hud);
    this.pin.widget.setMode(look);
  }
}

/** Places worth going to, which show through walls: teammates' pings, the fish, and cocoa for someone cold. */
export class Waypoints {
  private readonly pings = Array.from({ length: MAX_SEATS }, () => new Waypoint('alert'));
  private readonly fish = new Waypoint('fish');
  private readonly cocoa = new Waypoint('mug');
  readonly widget = new Widget(
    'hud-layer',
    ...[this.cocoa, ...this.pings, this.fish].map(({ pin }) => pin.widget),
  );

  update(hud: HudFrame): void {
    for (const body of hud.timeline.bodies) {
      const { seat, team, ping, pingTicks, pingPosition } = body.player;
      const isSeen = pingTicks > 0 && ping !== Ping.ThawMe && hud.director.isFriend(body);
      const isEnemy = ping === Ping.Enemy;
      point.setFixed(pingPosition);
      const words = isSeen && (isEnemy ? 'Enemy!' : seatName(hud.frame, seat));
      this.pings[seat].show(hud, words, isEnemy ? 'enemy' : teamClass(team), isEnemy ? 60 : 0);
    }
    this.showFish(hud);
    this.cocoa.show(hud, findCocoa(hud) && 'Cocoa', 'cocoa', 36);
  }

  private showFish(hud: HudFrame): void {
    const { director, timeline } = hud;
    const { fish, game } = timeline.current;
    const carrier = timeline.bodies[findCarrier(timeline.current)];
    if (!fish.inPlay || game.phase > Phase.Play || (carrier && carrier === director.subject))
      this.fish.show(hud, false);
    else if (carrier) {
      point.copy(carrier.position);
      const order = director.isFriend(carrier) ? 'Protect' : 'Freeze!';
      const words = director.viewer === NONE ? 'Fish' : order;
      // Clear of the carrier's name and warmth, however far off they are.
      const height = 72 + 0.07 * director.lens.position.distanceTo(point);
      this.fish.show(hud, words, teamClass(carrier.player.team), height);
    } else {
      point.setFixed(fish.position);
      this.fish.show(hud, 'Grab it!', 'fish', 40);
    }
  }
}

/** Leaves `point` at the nearest full mug, if the viewer needs one. */
function findCocoa({ director: { viewer }, timeline: { bodies, current } }: HudFrame): boolean {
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
