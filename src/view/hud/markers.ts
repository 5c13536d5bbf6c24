import { fullWarmth, hasBody } from '../../sim/body.ts';
import { Call } from '../../sim/command.ts';
import { EventKind } from '../../sim/events.ts';
import { Ping } from '../../sim/game/calls.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { thawShare } from '../bodies/figure.ts';
import { seatName } from '../frame.ts';
import { Vec3 } from '../math/vec3.ts';
import { Probe } from '../probe.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { Pin } from './pin.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const ABOVE_CENTRE = 46;
/** Further off, a teammate's name is clutter. */
const NAME_DISTANCE = 900;
const TOO_NEAR = 45;
/** Nobody needs pointing to a block that they are standing by. */
const AT_HAND = 170;
const WARMTH_SECONDS = 3;

export const EMOTE_WORDS: Record<number, string> = {
  [Call.Wave]: 'Hi!',
  [Call.Dance]: 'Woo-hoo!',
  [Call.Laugh]: 'Ha ha!',
  [Call.Bow]: 'Thanks!',
};

const point = new Vec3();
const probe = new Probe();

/**
 * What floats over one seat: its badge and name, what it says, and its warmth after a hit. A frozen teammate has a
 * beacon, and only that shows through walls.
 */
class Marker {
  warmthSecondsLeft = 0;
  private readonly bubble = new Widget('hud-bubble');
  private readonly name = new Widget('hud-name');
  private readonly warmth = new Widget('hud-meter');
  private readonly badge = new Widget('hud-badge', badge(0), badge(1));
  readonly pin = new Pin([icon('flake')], this.bubble, this.name, this.badge, this.warmth);

  update(hud: HudFrame, body: DrawnBody): void {
    const { director, confirmed } = hud;
    const { pin } = this;
    const { player } = body;
    const isFriend = director.isFriend(body);
    const isSubject = body === director.subject;
    const isStuck = isFriend && body.isFrozen && confirmed.game.phase === Phase.Play;
    const needsHelp = isStuck && !isSubject;
    const isCalling = isStuck && player.pingTicks > 0 && player.ping === Ping.ThawMe;
    const words = isCalling ? 'Thaw me!' : player.emoteTicks > 0 && EMOTE_WORDS[player.emote];
    const distance = director.lens.position.distanceTo(body.position);
    this.warmthSecondsLeft -= hud.seconds;
    point.copy(body.position).z += ABOVE_CENTRE - (player.sliding ? 18 : 0) + (body.isCarrying ? 22 : 0);
    const isOnScreen = pin.find(hud, point);
    const isMarked =
      hasBody(player) && (!isSubject || !!words) && distance > (isOnScreen ? TOO_NEAR : AT_HAND);
    const isWanted = isOnScreen
      ? needsHelp || (isMarked && isInSight(hud, body))
      : needsHelp && director.viewer !== NONE;
    if (!pin.widget.show(isMarked && isWanted)) return;

    pin.place(hud);
    pin.widget.setMode(teamClass(player.team));
    if (this.bubble.show(!!words) && words) this.bubble.setText(words).setMode(isCalling ? 'help' : 'emote');
    if (pin.beacon.show(needsHelp))
      pin.beacon
        .setAmount(thawShare(player, confirmed.rules))
        .setMode(body.isCooling ? 'cooling' : 'warming');
    this.warmth.setAmount(player.warmth / fullWarmth(confirmed.rules, player.seat));
    const isHurt = this.warmth.show(this.warmthSecondsLeft > 0 && body.isAlive && !isSubject);
    this.badge.show(!needsHelp && !isHurt && !isSubject && !body.isCarrying);
    const isNamed =
      hud.crosshair.seat === player.seat ||
      director.attacker === player.seat ||
      needsHelp ||
      (isFriend && distance < NAME_DISTANCE);
    if (this.name.show(isNamed && isOnScreen && !isSubject))
      this.name.setText(isYou(hud, player.seat) ? 'You' : seatName(hud.frame, player.seat));
  }
}

function isInSight({ director: { lens }, timeline }: HudFrame, body: DrawnBody): boolean {
  return probe.reach(timeline.current, lens.position, body.findEye(point)) === 1;
}

export class Markers {
  private readonly markers = Array.from({ length: MAX_SEATS }, () => new Marker());
  readonly widget = new Widget('hud-layer', ...this.markers.map((marker) => marker.pin.widget));

  play({ kind, seat }: Cue): void {
    if (kind === EventKind.Hurt || kind === EventKind.Cocoa)
      this.markers[seat].warmthSecondsLeft = WARMTH_SECONDS;
  }

  update(hud: HudFrame): void {
    for (let seat = 0; seat < MAX_SEATS; seat++) this.markers[seat].update(hud, hud.timeline.bodies[seat]);
  }

  clear(): void {
    for (const marker of this.markers) marker.warmthSecondsLeft = 0;
  }
}
