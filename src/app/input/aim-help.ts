import { Button } from '../../sim/command.ts';
import { attackFor, findTagTarget, isBehind } from '../../sim/game/attacks.ts';
import { clamp, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { Phase } from '../../sim/world.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import { Probe } from '../../view/probe.ts';
import type { DrawnBody } from '../../view/timeline/drawn-body.ts';
import type { Viewpoint } from '../../view/viewpoint.ts';
import type { Settings } from '../settings/settings.ts';
import type { Device } from './bindings.ts';

/** One player's picture, as it was last drawn. */
export type Sight = Pick<Viewpoint, 'timeline' | 'director' | 'crosshair'>;

export interface AimOptions {
  /** The view slows and follows near an enemy. */
  assists: boolean;
  /** An attack's button tags whoever is within reach. */
  tagsInReach: boolean;
  autoFires: boolean;
}

const NO_AIM_HELP: AimOptions = { assists: false, tagsInReach: false, autoFires: false };

/** A browser cannot tell a trackpad from a mouse, so the player has to say. */
export function aimOptionsFor(
  device: Device,
  settings: Pick<Settings, 'aimHelp' | 'trackpadAimHelp' | 'autoFire'>,
): AimOptions {
  const assists = device === 'keyboard' ? settings.trackpadAimHelp : settings.aimHelp;
  const isTouch = device === 'touch';
  return { assists, tagsInReach: isTouch, autoFires: isTouch && assists && settings.autoFire };
}

/** How far a finger turns the view. An enemy at fighting range is some 20 pixels of travel wide. */
export const DEGREES_PER_PX = 0.3;
const DEGREES_PER_RADIAN = 180 / Math.PI;
/** Help is whole this near to an enemy's centre, in map units, and has faded to nothing this many degrees further out. */
const BODY_RADIUS = 20;
const FADE_DEGREES = 7;
const FARTHEST = 2400;
/** Anyone nearer crosses the view so fast that following them would spin it. */
const NEAREST = 120;
/** The shares of a turn that are taken away, and of an enemy's movement that are followed. */
const SLOWDOWN = 0.45;
const FOLLOWING = 0.6;
/** How long the crosshair must be on an enemy, with the beam ready, before that fires by itself. */
const AUTO_FIRE_MS = 120;
/** The attacks share a cooldown, so a player who asks for a snowball is left this long to ask again. */
const MANUAL_MS = 600;

/** Helps one player to aim, from what their own picture shows. It only shapes input, so no peer can tell. */
export class AimHelp {
  /** What is left of a turn that the player asks for. */
  turnShare = 1;
  /** How fast the view should turn to follow, in degrees a millisecond. */
  readonly following = { right: 0, up: 0 };
  isInReach = false;
  private options = NO_AIM_HELP;
  private isReady = false;
  private onTargetMs = 0;
  private manualMs = 0;
  private readonly probe = new Probe();
  private readonly eye = new Vec3();
  private readonly point = new Vec3();

  /** Without a sight, or for a player who cannot attack, it does nothing until the next call. */
  watch(sight: Sight | undefined, options: AimOptions, elapsedMs: number): void {
    const { onTargetMs } = this;
    this.options = options;
    this.clear();
    this.manualMs -= elapsedMs;
    const me = sight?.director.subject;
    if (!sight || !me || !canAttack(sight, me)) return;
    const { current } = sight.timeline;
    const near = options.tagsInReach ? current.players[findTagTarget(current, me.player)] : undefined;
    this.isInReach = near !== undefined && near.team !== me.player.team;
    this.isReady = me.player.attackCooldown === 0;
    const target = options.assists ? this.assist(sight, me) : undefined;
    const isOnTarget = target && hasShot(sight, target) && !this.isSneakingUp(sight, me, target);
    if (this.isReady && isOnTarget) this.onTargetMs = onTargetMs + elapsedMs;
  }

  /** Forgets the last picture, as when a hidden tab draws no more of them. */
  clear(): void {
    this.turnShare = 1;
    this.following.right = this.following.up = this.onTargetMs = 0;
    this.isInReach = this.isReady = false;
  }

  /** The attack buttons to send, given those that the player presses. */
  attack(pressed: number): number {
    if (pressed & Button.Snowball && !this.isInReach) this.manualMs = MANUAL_MS;
    const isDue = this.isInReach || (this.onTargetMs >= AUTO_FIRE_MS && this.manualMs <= 0);
    const fires = this.options.autoFires && isDue;
    const buttons = pressed || (fires ? Button.Beam : 0);
    if (!this.isInReach || buttons === 0) return buttons;
    return this.isReady ? Button.Tag : 0;
  }

  /** Slows and follows for the visible enemy who is nearest to the crosshair, and returns them. */
  private assist(sight: Sight, me: DrawnBody): DrawnBody | undefined {
    const { lens } = sight.director;
    const { point } = this;
    let target: DrawnBody | undefined;
    let strength = 0;
    for (const body of sight.timeline.bodies) {
      if (!body.isAlive || body.player.team === me.player.team) continue;
      const distance = point.copy(body.position).subtract(lens.position).length();
      const offCentre = Math.acos(clamp(point.dot(lens.forward) / distance, -1, 1));
      const offEdge = (offCentre - Math.atan2(BODY_RADIUS, distance)) * DEGREES_PER_RADIAN;
      const share = Math.min(1, 1 - offEdge / FADE_DEGREES);
      if (share <= strength || distance > FARTHEST || !this.isVisible(sight, me, body)) continue;
      target = body;
      strength = share;
    }
    if (!target) return undefined;
    const range = Math.max(NEAREST, target.position.distanceTo(me.position));
    point.copy(target.velocity).subtract(me.velocity);
    point.scale((FOLLOWING * strength * DEGREES_PER_RADIAN) / range / 1000);
    this.following.right = point.dot(lens.right);
    this.following.up = point.dot(lens.up);
    this.turnShare = 1 - SLOWDOWN * strength;
    return target;
  }

  /** Whether the player would reach a back before a beam had cooled down, which would cost a tag that freezes. */
  private isSneakingUp({ timeline: { current } }: Sight, me: DrawnBody, target: DrawnBody): boolean {
    const line = this.point.copy(target.position).subtract(me.position);
    const range = line.length();
    const closing = (line.dot(me.velocity) - line.dot(target.velocity)) / range;
    const cooldownSeconds = current.rules.beamRefireTicks / TICKS_PER_SECOND;
    return range < closing * cooldownSeconds && isBehind(current, me.player, target.player);
  }

  /** The camera must show them, and the eye have a line to them: each sees round cover that the other does not. */
  private isVisible({ timeline, director }: Sight, me: DrawnBody, body: DrawnBody): boolean {
    const { probe, eye } = this;
    me.findEye(eye);
    const isClear = (point: Vec3) =>
      probe.reach(timeline.current, director.lens.position, point) === 1 &&
      probe.reach(timeline.current, eye, point) === 1;
    return isClear(body.position) || isClear(body.findEye(this.point));
  }
}

function canAttack({ timeline: { current }, director }: Sight, { player, isAlive }: DrawnBody): boolean {
  const isFighting = current.game.phase === Phase.Play || current.game.phase === Phase.Warmup;
  return (
    isFighting && isAlive && player.seat === director.viewer && attackFor(current, player, Button.Beam) !== 0
  );
}

function hasShot({ timeline, crosshair }: Sight, target: DrawnBody): boolean {
  return (
    timeline.current.rules.beamAllowed === 1 && crosshair.seat === target.player.seat && !crosshair.isBlocked
  );
}
