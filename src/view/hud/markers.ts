import { hasBody } from '../../sim/body.ts';
import { NONE, startingTeam, WORLD_SEATS } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { thawShare } from '../bodies/figure.ts';
import { seatName } from '../frame.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const ABOVE_CENTRE = 44;
/** Further off, a teammate's name is clutter. */
const NAME_DISTANCE = 900;
const TOO_NEAR = 45;
/** Nobody needs pointing to a block that they are standing by. */
const AT_HAND = 170;
/** A marker that is off the screen waits on an oval this far out, clear of the score and the warmth bar. */
const EDGE_X = 0.88;
const EDGE_Y = 0.62;

const point = new Vec3();
const onScreen = new Vec3();
const probe = new Probe();

/** What floats over one seat: its badge and name, or for a frozen teammate a beacon that shows through walls. */
class Marker {
  private readonly name = new Widget('hud-name');
  private readonly pointer = new Widget('hud-pointer');
  private readonly beacon = new Widget('hud-beacon', this.pointer, icon('flake'));
  private readonly badge: Widget;
  readonly widget: Widget;

  constructor(team: number) {
    this.badge = new Widget('hud-badge', badge(team));
    this.widget = new Widget(
      `hud-marker ${teamClass(team)}`,
      new Widget('', this.name, this.badge, this.beacon),
    );
  }

  update(hud: HudFrame, body: DrawnBody): void {
    const { viewer, subject, lens } = hud.director;
    const { seat } = body.player;
    const isFriend = viewer === NONE || body.player.team === hud.confirmed.players[viewer].team;
    const needsHelp = isFriend && body.isFrozen && hud.confirmed.game.phase === Phase.Play;
    const distance = lens.position.distanceTo(body.position);
    point.copy(body.position).z += ABOVE_CENTRE - (body.player.sliding ? 18 : 0);
    lens.project(point, onScreen);
    const isOffScreen = onScreen.z <= 0 || Math.abs(onScreen.x) > 0.96 || Math.abs(onScreen.y) > 0.9;
    const isMarked =
      hasBody(body.player) && body !== subject && distance > (isOffScreen ? AT_HAND : TOO_NEAR);
    const isWanted = isOffScreen
      ? needsHelp && viewer !== NONE
      : needsHelp || (isMarked && isInSight(hud, body));
    if (!this.widget.show(isMarked && isWanted)) return;

    if (this.pointer.show(isOffScreen)) this.pointFromEdge();
    this.widget.moveTo(((1 + onScreen.x) * hud.width) / 2, ((1 - onScreen.y) * hud.height) / 2);
    this.badge.show(!needsHelp);
    if (this.beacon.show(needsHelp)) this.beacon.setAmount(thawShare(body.player, hud.confirmed.rules));
    const isNamed = hud.crosshair.seat === seat || needsHelp || (isFriend && distance < NAME_DISTANCE);
    if (this.name.show(isNamed && !isOffScreen))
      this.name.setText(isYou(hud, seat) ? 'You' : seatName(hud.frame, seat));
  }

  private pointFromEdge(): void {
    // What is behind belongs at the bottom, however high it is.
    if (onScreen.z <= 0) onScreen.y = -1;
    onScreen.scale(1 / Math.sqrt((onScreen.x / EDGE_X) ** 2 + (onScreen.y / EDGE_Y) ** 2));
    this.pointer.setAmount(Math.atan2(onScreen.x, onScreen.y));
  }
}

function isInSight({ director: { lens }, timeline }: HudFrame, body: DrawnBody): boolean {
  return probe.reach(timeline.current, lens.position, body.findEye(point)) === 1;
}

export class Markers {
  private readonly markers = Array.from({ length: WORLD_SEATS }, (_, seat) => new Marker(startingTeam(seat)));
  readonly widget = new Widget('hud-layer', ...this.markers.map((marker) => marker.widget));

  update(hud: HudFrame): void {
    for (let seat = 0; seat < WORLD_SEATS; seat++) this.markers[seat].update(hud, hud.timeline.bodies[seat]);
  }
}
