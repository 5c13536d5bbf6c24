// A lone player in a world of its own, moved by the game's own code to find out what can be done.

import { Depth, type Player, Status } from '../../body.ts';
import type { CompiledLevel } from '../../collision/compile.ts';
import { moverOfThing } from '../../collision/trace.ts';
import { Button, createCommands } from '../../command.ts';
import { Harm } from '../../game/harm.ts';
import { hasFallenOut } from '../../game/hazards.ts';
import { moveMovers, resetMovers } from '../../game/movers.ts';
import { placeBody } from '../../game/spawn.ts';
import { touchTriggers } from '../../game/triggers.ts';
import {
  type Fixed,
  magnitude,
  mulDiv,
  perTick,
  seconds,
  type Ticks,
  UNIT,
  units,
} from '../../math/fixed.ts';
import { Vector } from '../../math/vector.ts';
import { movePlayer } from '../../movement/move.ts';
import { senseSurroundings } from '../../movement/water.ts';
import type { Rules } from '../../rules.ts';
import { NONE } from '../../seats.ts';
import { World } from '../../world.ts';
import { pursue, setMoveAxes } from '../axes.ts';
import { BURNING, isSkating, isSupported, isSwimming } from '../footing.ts';
import { Footing } from './graph.ts';

export const Outcome = { Arrived: 0, Blocked: 1, Airborne: 2, Harmed: 3 } as const;
export type Outcome = (typeof Outcome)[keyof typeof Outcome];

/** Gaining less than a fifth of full speed for this many ticks in a row is being blocked. */
const BLOCKED_TICKS = 2;
const MAX_WALK_TICKS = seconds(3);
const MAX_FLIGHT_TICKS = seconds(8);
const MAX_RIDE_TICKS = seconds(12);
/** A shuttle that rises by more than this is a platform to whoever stands on it, and not a door. */
const PLATFORM_RISE = units(24);

const lineStart = new Vector();
const lineEnd = new Vector();
const heading = new Vector();

export class Scout {
  readonly world: World;
  readonly body: Player;
  /** The last safe place where it stood. */
  readonly foothold = new Vector();
  /** Since `start`. */
  ticks: Ticks = 0;
  thrown = false;
  teleported = false;
  moversDisturbed = true;
  /** Every tick that it has ever moved for. */
  effort = 0;
  private readonly command = createCommands()[0];

  constructor(level: CompiledLevel, rules: Rules) {
    this.world = new World(level, rules);
    this.body = this.world.players[0];
    this.body.status = Status.Alive;
    this.body.team = NONE;
  }

  /** Stands it at a position, with every door shut but those that it opens from there. */
  start(position: Vector): void {
    const { world, body } = this;
    if (this.moversDisturbed) resetMovers(world);
    this.moversDisturbed = false;
    placeBody(body, position);
    body.warmth = world.rules.warmth;
    body.buttons = 0;
    body.harms = 0;
    body.hurtTriggerCooldown = 0;
    this.foothold.copy(position);
    this.thrown = false;
    this.teleported = false;
    this.ticks = 0;
    senseSurroundings(world, body);
    if (world.movers.length > 0) touchTriggers(world, body);
    this.tick(0, 0);
  }

  /** Gives it a running start toward (x, y). */
  runToward(x: Fixed, y: Fixed): void {
    const { position, velocity } = this.body;
    const length = Math.max(1, magnitude(x - position.x, y - position.y, 0));
    velocity.set(x - position.x, y - position.y, 0).resize(this.topSpeed(), length);
  }

  walkTo(x: Fixed, y: Fixed): Outcome {
    const { body } = this;
    const { position } = body;
    lineStart.copy(position);
    lineEnd.set(x, y, 0);
    const startsAfloat = isSwimming(body);
    let left = magnitude(x - position.x, y - position.y, 0);
    for (let ticks = 0, slowTicks = 0; ticks < MAX_WALK_TICKS && slowTicks < BLOCKED_TICKS; ticks++) {
      const stride = perTick(this.topSpeed());

      if (left <= stride && isSupported(body)) return Outcome.Arrived;
      pursue(lineStart, lineEnd, position, heading);
      this.tick(heading.x, heading.y);
      if (this.isInDanger()) return Outcome.Harmed;
      if (this.thrown || this.teleported) return Outcome.Airborne;
      if (isSupported(body)) this.foothold.copy(position);
      else if (!startsAfloat) return Outcome.Airborne;
      const before = left;
      left = magnitude(x - position.x, y - position.y, 0);
      const isClimbingOut = body.skidTicks > 0 || !isSupported(body);
      slowTicks = 5 * (before - left) < stride && !isClimbingOut ? slowTicks + 1 : 0;
    }
    return Outcome.Blocked;
  }

  jump(x: number, y: number): void {
    this.body.buttons = Button.Jump;
    this.tick(x, y);
    this.body.buttons = 0;
  }

  /** Holds (x, y) unless it is thrown. Returns false if it comes to harm, or falls below `lowest` unthrown. */
  land(x: number, y: number, lowest: Fixed): boolean {
    const { body } = this;
    for (let ticks = 0; ticks < MAX_FLIGHT_TICKS; ticks++) {
      if (this.isInDanger()) return false;
      if (isSupported(body) && body.padTouched === 0 && body.depth !== Depth.Under) return true;
      const coasts = this.thrown || this.teleported || body.depth === Depth.Under;
      if (!coasts && body.position.z < lowest) return false;
      if (coasts) this.tick(0, 0);
      else this.tick(x, y);
    }
    return false;
  }

  /** Waits on a platform. Returns whether that took it to the top. */
  ride(): boolean {
    const { world, body } = this;
    const platform = moverOfThing(body.ground);
    if (platform === NONE || world.movers[platform].openTicks === 0) return false;
    const { ticks } = world.level.data.movers[platform].stops[0];
    while (this.ticks < MAX_RIDE_TICKS && world.movers[platform].progress < ticks) {
      moveMovers(world);
      this.tick(0, 0);
    }
    return world.movers[platform].progress === ticks && body.warmth === world.rules.warmth;
  }

  /** NONE on something that will not be there when a bot comes. */
  footing(): Footing | typeof NONE {
    const { body, world } = this;
    if (isSwimming(body)) return Footing.Water;
    const mover = moverOfThing(body.ground);
    if (mover === NONE) return isSkating(body) ? Footing.Slick : Footing.Firm;
    const { motion } = world.level.data.movers[mover];
    if (motion === 'bob' || motion === 'loop') return NONE;
    if (!this.isPlatform(mover)) return Footing.Firm;
    return world.movers[mover].progress === 0 ? Footing.Platform : NONE;
  }

  private topSpeed(): Fixed {
    const { runSpeed, swimSpeedPercent } = this.world.rules;
    return mulDiv(runSpeed * UNIT, isSwimming(this.body) ? swimSpeedPercent : 100, 100);
  }

  private isInDanger(): boolean {
    const { body } = this;
    const isHarmed = (body.surroundings & BURNING) !== 0 || (body.harms & ~Harm.Falling) !== 0;
    return isHarmed || hasFallenOut(this.world, body);
  }

  private isPlatform(mover: number): boolean {
    const { stops } = this.world.level.data.movers[mover];
    return stops[1].offset[2] - stops[0].offset[2] > PLATFORM_RISE;
  }

  private tick(x: number, y: number): void {
    const { world, body, command } = this;
    const { warps } = body;
    this.openDoors();
    setMoveAxes(command, body.yaw, x, y);
    world.events.clear();
    movePlayer(world, body, command);
    if (body.padTouched !== 0) this.thrown = true;
    if (body.warps !== warps) this.teleported = true;
    this.ticks++;
    this.effort++;
  }

  /** A door that it has triggered opens at once: a bot will simply lean on it for a moment. */
  private openDoors(): void {
    const { world, body } = this;
    for (let mover = 0; mover < world.movers.length; mover++) {
      const state = world.movers[mover];
      if (state.openTicks === 0) continue;
      this.moversDisturbed = true;
      const { stops } = world.level.data.movers[mover];
      if (this.isPlatform(mover) && (state.progress > 0 || this.isAbove(mover, body))) continue;
      state.progress = stops[0].ticks;
      state.offset.setPoint(stops[1].offset);
    }
  }

  private isAbove(mover: number, { position }: Player): boolean {
    const top = this.world.level.models[mover].bounds[5] + this.world.movers[mover].offset.z;
    return position.z > top;
  }
}
