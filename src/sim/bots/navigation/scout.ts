// A lone player in a world of its own, moved by the game's own code to find out what can be done. It takes several
// ticks in one step.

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

/** The game's ticks in one of the scout's long steps. A longer stride would stumble on steep stairs. */
const PACE = 3;
/** Speeds, and accelerations and frictions that are multiples of a speed. */
const RATES = /(Speed|Acceleration|[fF]riction)$/;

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

/** The same state, under rules by which one tick goes as far as `PACE` do. */
function spedUp({ level, rules, words, gravity, traces }: World): World {
  const scaled = Object.entries(rules).map(([name, value]) => [
    name,
    RATES.test(name) ? PACE * value : value,
  ]);
  const fast = new World(level, Object.fromEntries(scaled), words);
  return Object.assign(fast, { gravity: PACE * PACE * gravity, traces });
}

export class Scout {
  readonly world: World;
  readonly body: Player;
  /** The last safe place where it stood. */
  readonly foothold = new Vector();
  /** The game's, since `start`. */
  ticks: Ticks = 0;
  /** By a pad or a teleporter. */
  isCarried = false;
  moversDisturbed = true;
  /** Every step that it has ever taken. */
  steps = 0;
  private readonly fastWorld: World;
  private readonly command = createCommands()[0];

  constructor(level: CompiledLevel, rules: Rules) {
    this.world = new World(level, rules);
    this.fastWorld = spedUp(this.world);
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
    this.isCarried = false;
    senseSurroundings(world, body);
    if (world.movers.length > 0) touchTriggers(world, body);
    this.step(0, 0);
    this.ticks = 0;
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
    for (let ticks = 0, slowTicks = 0; ticks < MAX_WALK_TICKS && slowTicks < BLOCKED_TICKS; ) {
      const stride = perTick(this.topSpeed());
      if (left <= stride && isSupported(body)) return Outcome.Arrived;
      pursue(lineStart, lineEnd, position, heading);
      const pace = this.step(heading.x, heading.y, left >= PACE * stride);
      if (this.isInDanger()) return Outcome.Harmed;
      if (this.isCarried) return Outcome.Airborne;
      if (isSupported(body)) this.foothold.copy(position);
      else if (!startsAfloat) return Outcome.Airborne;
      const before = left;
      left = magnitude(x - position.x, y - position.y, 0);
      const isClimbingOut = body.skidTicks > 0 || !isSupported(body);
      slowTicks = 5 * (before - left) < pace * stride && !isClimbingOut ? slowTicks + pace : 0;
      ticks += pace;
    }
    return Outcome.Blocked;
  }

  jump(x: number, y: number): void {
    this.body.buttons = Button.Jump;
    this.step(x, y);
    this.body.buttons = 0;
  }

  /** Holds (x, y) unless it is thrown. Returns false if it comes to harm, or falls below `lowest` unthrown. */
  land(x: number, y: number, lowest: Fixed): boolean {
    const { body } = this;
    for (const end = this.ticks + MAX_FLIGHT_TICKS; this.ticks < end; ) {
      if (this.isInDanger()) return false;
      if (isSupported(body) && body.padTouched === 0 && body.depth !== Depth.Under) return true;
      const coasts = this.isCarried || body.depth === Depth.Under;
      if (!coasts && body.position.z < lowest) return false;
      if (coasts) this.step(0, 0);
      else this.step(x, y);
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
      for (let tick = 0; tick < PACE; tick++) moveMovers(world);
      this.step(0, 0);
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

  /** Returns how many ticks it took. Pads and skids count the game's own ticks, so they are never hurried. */
  private step(x: number, y: number, mayHurry = true): Ticks {
    const { body, command } = this;
    const { warps } = body;
    const pace = mayHurry && !this.isCarried && body.skidTicks === 0 ? PACE : 1;
    const world = pace === 1 ? this.world : this.fastWorld;
    this.openDoors();
    setMoveAxes(command, body.yaw, x, y);
    world.events.clear();
    body.velocity.resize(pace, 1);
    movePlayer(world, body, command);
    body.velocity.resize(1, pace);
    // A pad may set a speed that is the level's, and knows nothing of the pace.
    if (body.padTouched !== 0 && pace > 1) touchTriggers(this.world, body);
    this.isCarried ||= body.padTouched !== 0 || body.warps !== warps;
    this.ticks += pace;
    this.steps++;
    return pace;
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
