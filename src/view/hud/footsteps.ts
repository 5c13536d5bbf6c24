import { Thing } from '../../sim/collision/trace.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { Director } from '../camera/director.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { HudFrame } from './hud-frame.ts';
import { icon, Widget } from './widget.ts';

/** About a second of running. */
const FARTHEST = 380;
/** Slower than this, feet make no sound. */
const CREEPING_SPEED = 128;
/** Outlasts a jump, so that a hopping enemy does not flicker. */
const LINGER_SECONDS = 0.8;

const point = new Vec3();
const eye = new Vec3();
const probe = new Probe();

/** How near an enemy is who could come up unseen, from 0 to 1: off the picture, and with no wall between. */
function nearness({ current }: Timeline, director: Director, enemy: DrawnBody): number {
  const { subject, lens } = director;
  if (!subject?.isAlive || !enemy.isAlive || director.isFriend(enemy)) return 0;
  const share = 1 - enemy.position.distanceTo(subject.position) / FARTHEST;
  const { x, y, z } = lens.project(enemy.position, point);
  if (share <= 0 || (z > 0 && Math.abs(x) < 1 && Math.abs(y) < 1)) return 0;
  return probe.reach(current, subject.findEye(eye), enemy.findEye(point)) === 1 ? share : 0;
}

class Footprints {
  private readonly icon = icon('steps');
  readonly widget = new Widget('hud-steps', new Widget('', this.icon));
  private secondsLeft = 0;

  update({ timeline, director, seconds }: HudFrame, enemy: DrawnBody): void {
    const { subject, lens } = director;
    const isHeard = enemy.player.ground !== Thing.Nothing && enemy.velocity.length() > CREEPING_SPEED;
    this.secondsLeft = isHeard ? LINGER_SECONDS : this.secondsLeft - seconds;
    const share = this.secondsLeft > 0 ? nearness(timeline, director, enemy) : 0;
    if (!this.widget.show(share > 0) || !subject) return;
    const { x, y } = point.copy(enemy.position).subtract(subject.position);
    this.widget.setAmount(share);
    const bearing = lens.yaw - Math.atan2(y, x);
    this.widget.element.style.rotate = `${bearing}rad`;
    this.icon.style.rotate = `${-bearing - Math.PI / 4}rad`;
  }
}

/** Footprints round the crosshair, on the side of each enemy whose steps are heard close by. */
export class Footsteps {
  private readonly prints = Array.from({ length: MAX_SEATS }, () => new Footprints());
  readonly widget = new Widget('hud-layer', ...this.prints.map(({ widget }) => widget));

  update(hud: HudFrame): void {
    for (let seat = 0; seat < MAX_SEATS; seat++) this.prints[seat].update(hud, hud.timeline.bodies[seat]);
  }
}
