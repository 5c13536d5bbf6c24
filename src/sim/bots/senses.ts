// With `errands.ts`, the only part of a bot that reads other players. It writes an observation and nothing else, and the rest of
// the bot is handed that observation at least 200 ms later.

import { findEye, hasBody, type Player, Status } from '../body.ts';
import { canSee } from '../collision/sweep.ts';
import { Trace } from '../collision/trace.ts';
import { countFree } from '../game/teams.ts';
import { angleOf, cosine, degrees, FULL_TURN, QUARTER_TURN } from '../math/angle.ts';
import { type Fixed, scale, units } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import { modeOf } from '../modes/index.ts';
import { MAX_SEATS, NONE } from '../seats.ts';
import type { Snowball, World } from '../world.ts';
import { chooseErrand } from './errands.ts';
import type { Observation } from './memory.ts';
import type { Navigation } from './navigation/navigation.ts';
import type { Skill } from './skill.ts';

const EDGE_OF_VIEW = cosine(degrees(70));
/** Steps are heard from behind this near, a run from further, and shots this far. It still takes a clear line to fight. */
const STEPS_HEARD = units(140);
const RUNNING_HEARD = units(300);
const RUNNING = units(220);
const SHOTS_HEARD = units(700);
const SIGHT_RANGE = units(2400);
/** A snowball further off than this leaves time for another look. */
const SNOWBALL_NOTICED = units(560);
const SNOWBALL_CLOSE_PASS = units(90);
const OBSTACLE_NOTICED = units(220);
const OBSTACLE_HEIGHT = units(64);

const eye = new Vector();
const other = new Vector();
const facing = new Vector();
const offset = new Vector();

export class Senses {
  private readonly trace = new Trace();

  constructor(private readonly navigation: Navigation) {}

  /** `turn` counts looks. It keeps to the foe and the friend of the `last` one, unless it has good reason. */
  look(
    world: World,
    me: Player,
    skill: Skill,
    turn: number,
    last: Observation,
    observation: Observation,
  ): void {
    findEye(me, eye);
    facing.setDirection(me.yaw, 0);
    observation.tick = world.game.tick;

    const seen = this.spotFoe(world, me, turn, last.inSight ? last.foe : NONE);
    observation.inSight = seen === NONE ? 0 : 1;
    observation.foe = seen === NONE ? nearestFoe(world, me) : seen;
    if (observation.foe !== NONE) {
      const foe = world.players[observation.foe];
      observation.foePosition.copy(foe.position);
      observation.foeVelocity.copy(foe.velocity);
    }

    chooseErrand(this.navigation, world, me, skill, last, observation);

    observation.advantage = countFree(world, me.team) - countFree(world, 1 - me.team);
    observation.dodgeYaw = this.wayToDodge(world, me);

    observation.obstacle = nearestObstacle(world, me);
    if (observation.obstacle !== NONE) {
      observation.obstacleX = world.players[observation.obstacle].position.x;
      observation.obstacleY = world.players[observation.obstacle].position.y;
    }
  }

  /** Rays are most of what a bot costs, so a look tries the objective's holder and two foes: one, and the rest in turn. */
  private spotFoe(world: World, me: Player, turn: number, watched: number): number {
    const { players } = world;
    const holder = modeOf(world.rules).objective?.holder(world) ?? NONE;
    if (holder !== NONE && players[holder].team !== me.team && this.sees(world, players[holder]))
      return holder;
    const first =
      watched !== NONE && players[watched].status === Status.Alive ? watched : nearestFoe(world, me);
    if (first === NONE) return NONE;
    const second = foeInTurn(world, me, turn);
    const firstSeen = (first === watched || notices(me, players[first])) && this.sees(world, players[first]);
    if (second === first || players[second].status !== Status.Alive) return firstSeen ? first : NONE;
    const muchNearer = 2 * distance(me, players[second]) < distance(me, players[first]);
    if (firstSeen && !muchNearer) return first;
    if (notices(me, players[second]) && this.sees(world, players[second])) return second;
    return firstSeen ? first : NONE;
  }

  private sees(world: World, foe: Player): boolean {
    findEye(foe, other);
    return eye.distanceTo(other) < SIGHT_RANGE && canSee(world, this.trace, eye, other);
  }

  private wayToDodge(world: World, me: Player): number {
    const { snowballs } = world;
    for (let at = 0; at < snowballs.length; at++) {
      const ball = snowballs[at];
      if (ball.ticksLeft === 0 || world.players[ball.owner].team === me.team) continue;
      const side = sideOfPath(ball, me);
      if (side === 0 || !canSee(world, this.trace, eye, ball.position)) continue;
      return (angleOf(ball.velocity.x, ball.velocity.y) + side * QUARTER_TURN) & (FULL_TURN - 1);
    }
    return NONE;
  }
}

function distance(a: Player, b: Player): Fixed {
  return a.position.distanceTo(b.position);
}

function notices(me: Player, foe: Player): boolean {
  const apart = offset.copy(foe.position).subtract(me.position).flatLength();
  const heard = foe.velocity.flatLength() > RUNNING ? RUNNING_HEARD : STEPS_HEARD;
  if (apart < (foe.attackCooldown > 0 ? SHOTS_HEARD : heard)) return true;
  if (me.blameTicks > 0 && me.blamed & (1 << foe.seat)) return true;
  return offset.along(facing) > scale(apart, EDGE_OF_VIEW);
}

/** Counts round the opponents, of whom there is at least one. */
function foeInTurn({ players, rules }: World, me: Player, turn: number): number {
  let foe = NONE;
  for (let seat = 0, left = turn % rules.teamSize; seat < MAX_SEATS && left >= 0; seat++) {
    if (players[seat].team === me.team || players[seat].status === Status.Absent) continue;
    foe = seat;
    left--;
  }
  return foe;
}

function nearestFoe(world: World, me: Player): number {
  let nearest = NONE;
  let least = -1;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    if (world.players[seat].team === me.team || world.players[seat].status !== Status.Alive) continue;
    const apart = distance(me, world.players[seat]);
    if (least >= 0 && apart >= least) continue;
    nearest = seat;
    least = apart;
  }
  return nearest;
}

/** The ball's own left (1) or right (-1), whichever the bot is on; or 0 if it is behind the bot or will pass wide. */
function sideOfPath(ball: Snowball, me: Player): number {
  offset.copy(me.position).subtract(ball.position);
  if (offset.along(facing) > 0 || offset.length() > SNOWBALL_NOTICED) return 0;
  other.copy(ball.velocity).normalize();
  if (offset.along(other) < 0) return 0;
  const left = scale(offset.y, other.x) - scale(offset.x, other.y);
  if (Math.abs(left) > SNOWBALL_CLOSE_PASS) return 0;
  return left < 0 ? -1 : 1;
}

function nearestObstacle(world: World, me: Player): number {
  let nearest = NONE;
  let least = OBSTACLE_NOTICED;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const body = world.players[seat];
    if (body === me || !hasBody(body)) continue;
    // A live opponent will have moved by the time that the bot reacts, and is there to be run into.
    if (body.status === Status.Alive && body.team !== me.team) continue;
    if (Math.abs(body.position.z - me.position.z) > OBSTACLE_HEIGHT) continue;
    const apart = me.position.flatDistanceTo(body.position);
    if (apart >= least) continue;
    nearest = seat;
    least = apart;
  }
  return nearest;
}
