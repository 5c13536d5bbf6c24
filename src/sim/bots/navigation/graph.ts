// Places where a body can stand or float, about one for each cell of a grid, and the moves between them.

import { type Fixed, magnitude, type Ticks, units } from '../../math/fixed.ts';
import type { Vector } from '../../math/vector.ts';
import { NONE } from '../../seats.ts';

/** A cell is 64 units wide: two bodies, or a fifth of a second's run. */
const CELL_BITS = 16;
export const CELL: Fixed = 1 << CELL_BITS;

/** A level with more places than this is known only as far as the flood from its spawns had come. */
export const MAX_NODES = 16_384;
/** A walk or a drop in each of eight directions, and as many jumps. */
export const LINKS_PER_NODE = 16;
const BUCKETS = 1 << 15;

export const Move = {
  /** Straight to the next node, on foot or swimming. */
  Walk: 0,
  /** Run toward `via`, and over an edge. */
  Drop: 1,
  /** Run to `via`, and jump there. */
  Jump: 2,
  /** Run toward `via`, and be thrown by a pad or taken by a teleporter. */
  Pad: 3,
  /** Wait for the platform underfoot to rise, then walk off it. */
  Ride: 4,
} as const;
export type Move = (typeof Move)[keyof typeof Move];

/** A jump over a gap has this much room behind its take-off, to gather speed in. */
export const RUN_UP: Fixed = units(40);

export const Footing = { Firm: 0, Slick: 1, Water: 2, Platform: 3 } as const;
export type Footing = (typeof Footing)[keyof typeof Footing];

export function cellOf(coordinate: Fixed): number {
  return coordinate >> CELL_BITS;
}

function bucketOf(column: number, row: number): number {
  return (column + row * 181) & (BUCKETS - 1);
}

/** Nodes and links are numbers. A node's links run from `firstLink(node)` to just before `endLink(node)`. */
export class Graph {
  size = 0;
  readonly x = new Int32Array(MAX_NODES);
  readonly y = new Int32Array(MAX_NODES);
  readonly z = new Int32Array(MAX_NODES);
  readonly footing = new Uint8Array(MAX_NODES);
  /** How many of a node's links are walks. Fewer than eight means a wall or an edge. */
  readonly walks = new Uint8Array(MAX_NODES);
  /** 1 where a step to some side leads to a long fall, into water or to harm. */
  readonly nearEdge = new Uint8Array(MAX_NODES);

  readonly target = new Uint16Array(MAX_NODES * LINKS_PER_NODE);
  readonly move = new Uint8Array(MAX_NODES * LINKS_PER_NODE);
  /** How long the move took when it was tried, and more if it hurt or only just worked. */
  readonly ticks = new Uint16Array(MAX_NODES * LINKS_PER_NODE);
  /** From the link's own node, in whole map units. */
  readonly viaX = new Int16Array(MAX_NODES * LINKS_PER_NODE);
  readonly viaY = new Int16Array(MAX_NODES * LINKS_PER_NODE);

  private readonly linkCounts = new Uint8Array(MAX_NODES);
  private readonly firstInBucket = new Int16Array(BUCKETS).fill(NONE);
  private readonly nextInBucket = new Int16Array(MAX_NODES);

  /** Returns NONE when the graph is full. */
  addNode(position: Vector, footing: Footing): number {
    if (this.size === MAX_NODES) return NONE;
    const node = this.size++;
    this.x[node] = position.x;
    this.y[node] = position.y;
    this.z[node] = position.z;
    this.footing[node] = footing;
    const bucket = bucketOf(cellOf(position.x), cellOf(position.y));
    this.nextInBucket[node] = this.firstInBucket[bucket];
    this.firstInBucket[bucket] = node;
    return node;
  }

  /** Two nodes keep the first link found between them. */
  addLink(from: number, to: number, move: Move, ticks: Ticks, viaX = 0, viaY = 0): void {
    if (from === to || this.linkCounts[from] === LINKS_PER_NODE || this.linkBetween(from, to) !== NONE)
      return;
    const link = this.firstLink(from) + this.linkCounts[from]++;
    this.target[link] = to;
    this.move[link] = move;
    this.ticks[link] = Math.max(1, ticks);
    this.viaX[link] = viaX;
    this.viaY[link] = viaY;
    if (move === Move.Walk) this.walks[from]++;
  }

  firstLink(node: number): number {
    return node * LINKS_PER_NODE;
  }

  endLink(node: number): number {
    return node * LINKS_PER_NODE + this.linkCounts[node];
  }

  source(link: number): number {
    return (link / LINKS_PER_NODE) | 0;
  }

  /** Firm, and more than a ledge or a nook. */
  isRoomy(node: number): boolean {
    return this.walks[node] >= 6 && this.footing[node] === Footing.Firm;
  }

  /** Firm, with room on every side. */
  isOpenGround(node: number): boolean {
    return this.walks[node] >= 8 && this.nearEdge[node] === 0 && this.footing[node] === Footing.Firm;
  }

  linkBetween(from: number, to: number): number {
    for (let link = this.firstLink(from), end = this.endLink(from); link < end; link++) {
      if (this.target[link] === to) return link;
    }
    return NONE;
  }

  positionOf(node: number, position: Vector): Vector {
    return position.set(this.x[node], this.y[node], this.z[node]);
  }

  /** Sets `way` to the level offset from a position to a node. */
  wayTo(node: number, from: Vector, way: Vector): Vector {
    return way.set(this.x[node] - from.x, this.y[node] - from.y, 0);
  }

  flatDistance(node: number, position: Vector): Fixed {
    return magnitude(this.x[node] - position.x, this.y[node] - position.y, 0);
  }

  /** A cell's nodes, at every height: start with `after` NONE, and go on until this returns NONE. */
  nextInCell(column: number, row: number, after: number): number {
    let node = after === NONE ? this.firstInBucket[bucketOf(column, row)] : this.nextInBucket[after];
    while (node !== NONE && (cellOf(this.x[node]) !== column || cellOf(this.y[node]) !== row)) {
      node = this.nextInBucket[node];
    }
    return node;
  }

  /** The best node in the nine cells around a position, among those that are worse than `passedOver`. */
  nearest(position: Vector, passedOver = NONE): number {
    const floor = passedOver === NONE ? -1 : this.remoteness(passedOver, position);
    let best = NONE;
    let least = 0;
    for (let cell = 0; cell < 9; cell++) {
      const column = cellOf(position.x) + (cell % 3) - 1;
      const row = cellOf(position.y) + ((cell / 3) | 0) - 1;
      let node = this.nextInCell(column, row, NONE);
      for (; node !== NONE; node = this.nextInCell(column, row, node)) {
        const remoteness = this.remoteness(node, position);
        if (remoteness <= floor || (best !== NONE && remoteness >= least)) continue;
        best = node;
        least = remoteness;
      }
    }
    return best;
  }

  /** A node overhead is much harder to reach than one below. */
  private remoteness(node: number, position: Vector): Fixed {
    const rise = this.z[node] - position.z;
    return this.flatDistance(node, position) + Math.abs(rise) + (rise > HIGHER_THAN_A_STEP ? 4 * CELL : 0);
  }
}

const HIGHER_THAN_A_STEP = units(40);
