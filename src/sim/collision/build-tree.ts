// Groups brushes into nested boxes. The tree's shape decides how fast a sweep is, never what it answers.

import { BOUNDS_WORDS } from './brushes.ts';

/** A node is its bounds, then these words. A branch's first child follows it directly. */
export const NODE_CONTENTS = BOUNDS_WORDS;
/** The node after all that this one holds. */
export const NODE_NEXT = BOUNDS_WORDS + 1;
/** A leaf's brush. For a branch, -1 minus the axis along which its first child is the lower. */
export const NODE_BRUSH = BOUNDS_WORDS + 2;
export const NODE_WORDS = BOUNDS_WORDS + 3;
/** Below this depth brushes are halved by count, which bounds the depth on any input. */
const MAX_CAREFUL_DEPTH = 40;
export const MAX_TREE_DEPTH = 64;
const BINS = 8;
const FAR = 0x7fffffff;

function empty(bounds: Int32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    bounds[at + axis] = FAR;
    bounds[at + axis + 3] = -FAR;
  }
}

function include(bounds: Int32Array, at: number, other: Int32Array, otherAt: number): void {
  for (let axis = 0; axis < 3; axis++) {
    bounds[at + axis] = Math.min(bounds[at + axis], other[otherAt + axis]);
    bounds[at + axis + 3] = Math.max(bounds[at + axis + 3], other[otherAt + axis + 3]);
  }
}

/** The smallest bounds that hold these brushes. */
export function enclose(bounds: Int32Array, brushes: Iterable<number>): Int32Array {
  const all = new Int32Array(BOUNDS_WORDS);
  empty(all, 0);
  for (const brush of brushes) include(all, 0, bounds, brush * BOUNDS_WORDS);
  return all;
}

const binBounds = new Int32Array(BINS * BOUNDS_WORDS);
const binCounts = new Int32Array(BINS);
const cutCosts = new Float64Array(BINS);
const side = new Int32Array(BOUNDS_WORDS);

/** The work that the bins gathered in `side` make for a sweep: the chance of meeting them, times how many they hold. */
function costOfSide(count: number): number {
  const x = side[3] - side[0];
  const y = side[4] - side[1];
  const z = side[5] - side[2];
  return count === 0 ? Number.POSITIVE_INFINITY : count * (x * y + y * z + z * x);
}

/** Sets `cutCosts` to the work of the bins below each cut, plus that of the rest. */
function priceCuts(): void {
  empty(side, 0);
  for (let cut = BINS - 1, count = 0; cut > 0; cut--) {
    if (binCounts[cut] > 0) include(side, 0, binBounds, cut * BOUNDS_WORDS);
    count += binCounts[cut];
    cutCosts[cut] = costOfSide(count);
  }
  empty(side, 0);
  for (let cut = 1, count = 0; cut < BINS; cut++) {
    if (binCounts[cut - 1] > 0) include(side, 0, binBounds, (cut - 1) * BOUNDS_WORDS);
    count += binCounts[cut - 1];
    cutCosts[cut] += costOfSide(count);
  }
}

function binnerFor(bounds: Int32Array, brushes: number[], axis: number): (brush: number) => number {
  const middleOf = (brush: number): number =>
    bounds[brush * BOUNDS_WORDS + axis] + bounds[brush * BOUNDS_WORDS + axis + 3];
  const lowest = brushes.reduce((least, brush) => Math.min(least, middleOf(brush)), FAR);
  const highest = brushes.reduce((most, brush) => Math.max(most, middleOf(brush)), -FAR);
  return (brush) => Math.floor(((middleOf(brush) - lowest) * BINS) / (highest - lowest + 1));
}

interface Split {
  axis: number;
  isLow: (brush: number, index: number) => boolean;
}

function halve(brushes: number[]): Split {
  return { axis: 0, isLow: (_, index) => index < brushes.length >> 1 };
}

function cheapestSplit(bounds: Int32Array, brushes: number[]): Split {
  let best = halve(brushes);
  let leastCost = Number.POSITIVE_INFINITY;
  for (let axis = 0; axis < 3; axis++) {
    const binOf = binnerFor(bounds, brushes, axis);
    binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) empty(binBounds, bin * BOUNDS_WORDS);
    for (const brush of brushes) {
      const bin = binOf(brush);
      binCounts[bin]++;
      include(binBounds, bin * BOUNDS_WORDS, bounds, brush * BOUNDS_WORDS);
    }
    priceCuts();
    for (let cut = 1; cut < BINS; cut++) {
      if (binCounts[cut] === 0 || cutCosts[cut] >= leastCost) continue;
      leastCost = cutCosts[cut];
      best = { axis, isLow: (brush) => binOf(brush) < cut };
    }
  }
  return best;
}

/** The nodes over the first `count` brushes, depth first, with one brush in each leaf. */
export function buildTree(bounds: Int32Array, contents: Int32Array, count: number): Int32Array {
  const nodes = new Int32Array(Math.max(0, 2 * count - 1) * NODE_WORDS);
  let next = 0;
  const addNode = (brushes: number[], depth: number): number => {
    const node = next;
    next += NODE_WORDS;
    empty(nodes, node);
    if (brushes.length === 1) {
      include(nodes, node, bounds, brushes[0] * BOUNDS_WORDS);
      nodes[node + NODE_CONTENTS] = contents[brushes[0]];
      nodes[node + NODE_BRUSH] = brushes[0];
    } else {
      const { axis, isLow } = depth < MAX_CAREFUL_DEPTH ? cheapestSplit(bounds, brushes) : halve(brushes);
      nodes[node + NODE_BRUSH] = -1 - axis;
      for (const half of [brushes.filter(isLow), brushes.filter((brush, index) => !isLow(brush, index))]) {
        const child = addNode(half, depth + 1);
        include(nodes, node, nodes, child);
        nodes[node + NODE_CONTENTS] |= nodes[child + NODE_CONTENTS];
      }
    }
    nodes[node + NODE_NEXT] = next;
    return node;
  };
  const all = Array.from({ length: count }, (_, brush) => brush);
  if (count > 0) addNode(all, 0);
  return nodes;
}
