import { UNIT, WHOLE } from '../math/fixed.ts';
import type { Brushes } from './brushes.ts';
import { buildTree, MAX_TREE_DEPTH, NODE_BRUSH, NODE_CONTENTS, NODE_NEXT, NODE_WORDS } from './build-tree.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { Thing, type Trace } from './trace.ts';

/** Nodes are tested this much too large, so the divisions that prune can never change an answer. */
const SLACK = UNIT;
/** Stands in for a move of zero, which cannot be divided by. */
const HAIR = 1e-9;

const pending = new Int32Array(MAX_TREE_DEPTH + 1);

/** A flat bounding-volume tree over the brushes that never move. */
export class BrushTree {
  private readonly nodes: Int32Array;

  constructor(
    private readonly brushes: Brushes,
    count: number,
  ) {
    this.nodes = buildTree(brushes.bounds, brushes.contents, count);
  }

  collect(near: Neighbourhood): void {
    const { nodes } = this;
    for (let node = 0; node < nodes.length; ) {
      if (!near.extent.overlaps(nodes, node, 0, 0, 0)) {
        node = nodes[node + NODE_NEXT];
        continue;
      }
      const brush = nodes[node + NODE_BRUSH];
      if (brush >= 0) near.add(brush, nodes[node + NODE_CONTENTS]);
      node += NODE_WORDS;
    }
  }

  /** Clips a long trace, nearer nodes first, skipping all that lies beyond the best hit so far. */
  clip(trace: Trace): void {
    const { nodes } = this;
    const { box, mask, moveX, moveY, moveZ } = trace;
    const perX = WHOLE / (moveX || HAIR);
    const perY = WHOLE / (moveY || HAIR);
    const perZ = WHOLE / (moveZ || HAIR);
    // Along each axis: the side of a node that is met first, and the sides of the box that lead and trail.
    const nearX = moveX < 0 ? 3 : 0;
    const nearY = moveY < 0 ? 4 : 1;
    const nearZ = moveZ < 0 ? 5 : 2;
    const leadX = trace.startX + (moveX < 0 ? box.minX - SLACK : box.maxX + SLACK);
    const leadY = trace.startY + (moveY < 0 ? box.minY - SLACK : box.maxY + SLACK);
    const leadZ = trace.startZ + (moveZ < 0 ? box.minZ - SLACK : box.maxZ + SLACK);
    const trailX = trace.startX + (moveX < 0 ? box.maxX + SLACK : box.minX - SLACK);
    const trailY = trace.startY + (moveY < 0 ? box.maxY + SLACK : box.minY - SLACK);
    const trailZ = trace.startZ + (moveZ < 0 ? box.maxZ + SLACK : box.minZ - SLACK);
    const backwardAxes = (moveX < 0 ? 1 : 0) | (moveY < 0 ? 2 : 0) | (moveZ < 0 ? 4 : 0);

    let waiting = nodes.length > 0 ? 1 : 0;
    pending[0] = 0;
    while (waiting > 0) {
      const node = pending[--waiting];
      if ((nodes[node + NODE_CONTENTS] & mask) === 0) continue;
      const entryX = (nodes[node + nearX] - leadX) * perX;
      const entryY = (nodes[node + nearY] - leadY) * perY;
      const exitX = (nodes[node + 3 - nearX] - trailX) * perX;
      const exitY = (nodes[node + 5 - nearY] - trailY) * perY;
      if (entryX > exitY || entryY > exitX || exitX < 0 || exitY < 0) continue;
      const entryZ = (nodes[node + nearZ] - leadZ) * perZ;
      const exitZ = (nodes[node + 7 - nearZ] - trailZ) * perZ;
      if (entryZ > exitX || entryZ > exitY || entryX > exitZ || entryY > exitZ || exitZ < 0) continue;
      if (entryX > trace.fraction || entryY > trace.fraction || entryZ > trace.fraction) continue;

      const brush = nodes[node + NODE_BRUSH];
      if (brush >= 0) {
        this.brushes.clip(trace, brush, Thing.Level, 0, 0, 0);
        continue;
      }
      const low = node + NODE_WORDS;
      const high = nodes[low + NODE_NEXT];
      const isBackward = (backwardAxes >> (-1 - brush)) & 1;
      pending[waiting++] = isBackward ? low : high;
      pending[waiting++] = isBackward ? high : low;
    }
  }
}
