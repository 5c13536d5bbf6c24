// Floods a level from its spawn points. From each node the scout runs toward the eight cells around it;
// where that meets a ledge or a gap, it tries again with a jump. Whatever it survives becomes a link.

import type { CompiledLevel } from '../../collision/compile.ts';
import { type Fixed, magnitude, mulDiv, TICKS_PER_SECOND, UNIT, units } from '../../math/fixed.ts';
import { Vector } from '../../math/vector.ts';
import type { Rules } from '../../rules.ts';
import { NONE } from '../../seats.ts';
import { isSupported } from '../footing.ts';
import { CELL, cellOf, Footing, Graph, Move, RUN_UP } from './graph.ts';
import { Probe, THROUGH_THE_WALL } from './probe.ts';
import { Outcome, Scout } from './scout.ts';

/** Straight ones first, so that most nodes are found at the middle of their cell. */
const EAST_STEPS = [1, 0, -1, 0, 1, -1, -1, 1];
const NORTH_STEPS = [0, 1, 0, -1, 1, 1, -1, -1];

/** The survey stops here, with what it has: some seconds of work, and more than any known map needs. */
const MAX_STEPS = 1_000_000;
/** A few milliseconds of work. */
const SLICE_STEPS = 1000;

/** Nodes of one cell that are closer in height than this, with nothing between them, are one place. */
const SAME_FLOOR = units(40);
/** The most that a walk to the next cell can climb or descend. */
const STEEPEST_WALK = units(96);
const SAME_SPOT = units(8);
const MAX_NODES_PER_CELL = 12;
const DEEPEST_DROP = units(640);
/** A jump over a gap is worth having only if it ends about as high as it began. */
const DEEPEST_LEAP = units(96);
/** A bot seldom jumps from the very edge, so the scout does not either. */
const BEFORE_THE_EDGE = units(15);
const BEFORE_THE_LEDGE = units(24);
/** A bot goes a second out of its way to save itself a hard fall. */
const TICKS_PER_WARMTH = 12;
const SCRAPE_TICKS = 3;
const SCRAPE_COST = 60;

const here = new Vector();
const there = new Vector();
const doorway = new Vector();
const takeOff = new Vector();

export class Survey {
  readonly graph = new Graph();
  private readonly scout: Scout;
  private readonly probe: Probe;
  /** Of the last run. */
  private outcome: Outcome = Outcome.Blocked;

  constructor(level: CompiledLevel, rules: Rules) {
    this.scout = new Scout(level, rules);
    this.probe = new Probe(this.scout.world);
  }

  /** Yields every few milliseconds, with the share of the nodes known so far that have been explored. */
  *flood(): Generator<number> {
    const { graph, scout } = this;
    for (const { position } of scout.world.level.data.spawns) {
      scout.start(here.setPoint(position));
      if (scout.land(0, 0, scout.world.level.min[2])) this.nodeAtScout();
      yield 0;
    }
    for (let node = 0, pauseAt = 0; node < graph.size && scout.steps < MAX_STEPS; node++) {
      for (let way = 0; way < EAST_STEPS.length; way++) this.explore(node, EAST_STEPS[way], NORTH_STEPS[way]);
      if (scout.steps < pauseAt) continue;
      pauseAt = scout.steps + SLICE_STEPS;
      yield node / graph.size;
    }
  }

  private explore(node: number, east: number, north: number): void {
    const { graph } = this;
    const column = cellOf(graph.x[node]) + east;
    const row = cellOf(graph.y[node]) + north;
    const x = column * CELL + CELL / 2;
    const y = row * CELL + CELL / 2;
    if (graph.footing[node] === Footing.Platform) this.tryRide(node, x + east * CELL, y + north * CELL);

    const known = this.nodeInCell(column, row, graph.z[node]);
    if (known !== NONE && (graph.linkBetween(node, known) !== NONE || this.tryWalk(node, known))) return;
    // A walk to a known node has just been tried. If that is at the middle, it has told us all.
    const isSameTrial = known !== NONE && this.wasAimedNear(known, x, y);
    const outcome = isSameTrial ? this.outcome : this.runFrom(node, x, y);

    if (outcome === Outcome.Arrived) this.linkWalk(node, this.nodeAtScout(), x, y);
    else if (outcome === Outcome.Blocked) this.meetObstacle(node, x, y, east, north);
    else this.meetEdge(node, x, y, outcome);
  }

  private wasAimedNear(node: number, x: Fixed, y: Fixed): boolean {
    return magnitude(this.graph.x[node] - x, this.graph.y[node] - y, 0) < SAME_SPOT;
  }

  private runFrom(node: number, x: Fixed, y: Fixed): Outcome {
    this.scout.start(this.graph.positionOf(node, here));
    this.scout.runToward(x, y);
    this.outcome = this.scout.walkTo(x, y);
    return this.outcome;
  }

  private tryWalk(from: number, to: number): boolean {
    const { graph, scout } = this;
    if (this.runFrom(from, graph.x[to], graph.y[to]) !== Outcome.Arrived) return false;
    if (Math.abs(scout.body.position.z - graph.z[to]) > SAME_FLOOR) return false;
    this.addWalk(from, to);
    return true;
  }

  /** A bot heads straight for the next node, so that is what must have been tried. */
  private linkWalk(from: number, to: number, x: Fixed, y: Fixed): void {
    if (to === NONE || to === from || this.graph.linkBetween(from, to) !== NONE) return;
    if (this.wasAimedNear(to, x, y)) this.addWalk(from, to);
    else this.tryWalk(from, to);
  }

  private addWalk(from: number, to: number): void {
    const { graph, scout } = this;
    const length = graph.positionOf(from, here).distanceTo(graph.positionOf(to, there));
    const delay = scout.ticks - mulDiv(length, TICKS_PER_SECOND, scout.world.rules.runSpeed * UNIT);
    const isFirm = graph.footing[from] === Footing.Firm && graph.footing[to] === Footing.Firm;
    // One that scraped along a wall may not work from a slightly different start, so it is a last resort.
    graph.addLink(from, to, Move.Walk, scout.ticks + (isFirm && delay > SCRAPE_TICKS ? SCRAPE_COST : 0));
    // One that nothing slowed works both ways, which halves the survey.
    if (isFirm && delay <= 1 && !scout.moversDisturbed) graph.addLink(to, from, Move.Walk, scout.ticks);
  }

  private meetObstacle(node: number, x: Fixed, y: Fixed, east: number, north: number): void {
    const { graph, scout, probe } = this;
    const { x: stopX, y: stopY, z: stopZ } = takeOff.copy(scout.body.position);
    const hasLeftTheCell = cellOf(stopX) !== cellOf(graph.x[node]) || cellOf(stopY) !== cellOf(graph.y[node]);
    const stop = hasLeftTheCell && isSupported(scout.body) ? this.nodeAtScout() : NONE;
    if (stop !== NONE && graph.linkBetween(node, stop) === NONE) this.tryWalk(node, stop);
    // A slanting jump at a ledge slides along it, by more the faster a bot comes.
    if (east * north !== 0) return;
    if (probe.isLedge(takeOff, x, y)) this.tryJump(node, x, y, BEFORE_THE_LEDGE, DEEPEST_DROP);
    for (let side = -1; side <= 1; side += 2) {
      if (probe.findDoorway(doorway.set(stopX, stopY, stopZ), east, north, side))
        this.tryDoorway(node, east, north);
    }
  }

  /** Puts a node square in front of `doorway` and another behind it, whatever their cells already have. */
  private tryDoorway(node: number, east: number, north: number): void {
    const front = this.walkToNewNode(node, doorway.x, doorway.y);
    if (front !== NONE)
      this.walkToNewNode(front, doorway.x + east * THROUGH_THE_WALL, doorway.y + north * THROUGH_THE_WALL);
  }

  private walkToNewNode(from: number, x: Fixed, y: Fixed): number {
    if (this.runFrom(from, x, y) !== Outcome.Arrived) return NONE;
    const node = this.nodeAtScout(SAME_SPOT);
    this.linkWalk(from, node, x, y);
    return node;
  }

  private meetEdge(node: number, x: Fixed, y: Fixed, outcome: Outcome): void {
    const { graph, scout } = this;
    takeOff.copy(scout.foothold);
    const { isCarried } = scout;
    const landed = outcome === Outcome.Airborne && this.linkLanding(node, Move.Drop, x, y, DEEPEST_DROP);
    const isSmallStep =
      landed && scout.footing() !== Footing.Water && scout.body.position.z > graph.z[node] - SAME_FLOOR;
    if (isCarried || isSmallStep) return;
    graph.nearEdge[node] = 1;
    this.tryJump(node, x, y, BEFORE_THE_EDGE, DEEPEST_LEAP);
  }

  /** Jumps `margin` short of `takeOff`. */
  private tryJump(node: number, x: Fixed, y: Fixed, margin: Fixed, deepest: Fixed): void {
    const { graph, scout } = this;
    if (graph.footing[node] === Footing.Water) return;
    graph.positionOf(node, here);
    const runUp = Math.max(0, here.flatDistanceTo(takeOff) - margin);
    there.set(x - here.x, y - here.y, 0);
    takeOff.copy(there).resize(runUp, there.length()).add(here);
    scout.start(here);
    if (margin === BEFORE_THE_EDGE && runUp < RUN_UP) {
      there.resize(runUp - RUN_UP, there.length()).add(here);
      if (scout.walkTo(there.x, there.y) !== Outcome.Arrived) return;
      scout.body.velocity.clear();
    }
    if (scout.walkTo(takeOff.x, takeOff.y) !== Outcome.Arrived) return;
    scout.jump(x - here.x, y - here.y);
    this.linkLanding(node, Move.Jump, x, y, deepest);
  }

  private tryRide(node: number, x: Fixed, y: Fixed): void {
    const { graph, scout } = this;
    scout.start(graph.positionOf(node, here));
    if (!scout.ride()) return;
    scout.runToward(x, y);
    if (scout.walkTo(x, y) === Outcome.Harmed || !isSupported(scout.body)) return;
    if (scout.body.position.z < graph.z[node] + SAME_FLOOR) return;
    const to = this.nodeAtScout();
    if (to !== NONE) graph.addLink(node, to, Move.Ride, scout.ticks);
  }

  private linkLanding(node: number, move: Move, x: Fixed, y: Fixed, deepest: Fixed): boolean {
    const { graph, scout } = this;
    if (!scout.land(x - graph.x[node], y - graph.y[node], graph.z[node] - deepest)) return false;
    if (move === Move.Jump && scout.footing() === Footing.Water) return false;
    const to = this.nodeAtScout();
    if (to === NONE) return false;
    const viaX = mulDiv((move === Move.Jump ? takeOff.x : x) - graph.x[node], 1, UNIT);
    const viaY = mulDiv((move === Move.Jump ? takeOff.y : y) - graph.y[node], 1, UNIT);
    const { isCarried } = scout;
    if (move === Move.Jump && isCarried) return false;
    const pain = (scout.world.rules.warmth - scout.body.warmth) * TICKS_PER_WARMTH;
    graph.addLink(node, to, isCarried ? Move.Pad : move, scout.ticks + pain, viaX, viaY);
    return true;
  }

  /** The node of a cell that is nearest to a height, if a walk could lead there. */
  private nodeInCell(column: number, row: number, z: Fixed): number {
    const { graph } = this;
    let best = NONE;
    let least = STEEPEST_WALK;
    for (
      let node = graph.nextInCell(column, row, NONE);
      node !== NONE;
      node = graph.nextInCell(column, row, node)
    ) {
      if (Math.abs(graph.z[node] - z) >= least) continue;
      best = node;
      least = Math.abs(graph.z[node] - z);
    }
    return best;
  }

  /** The node for where the scout stands, added if there is none. NONE if there cannot be one. */
  private nodeAtScout(within: Fixed = 2 * CELL): number {
    const { graph, scout, probe } = this;
    const { position } = scout.body;
    const footing = scout.footing();
    if (footing === NONE) return NONE;
    const column = cellOf(position.x);
    const row = cellOf(position.y);
    let count = 0;
    for (
      let node = graph.nextInCell(column, row, NONE);
      node !== NONE;
      node = graph.nextInCell(column, row, node)
    ) {
      count++;
      if (Math.abs(graph.z[node] - position.z) > SAME_FLOOR) continue;
      if (
        graph.flatDistance(node, position) < within &&
        probe.isLineClear(position, graph.positionOf(node, there))
      )
        return node;
    }
    return count < MAX_NODES_PER_CELL ? graph.addNode(position, footing) : NONE;
  }
}
