import type { Brush } from '../level-data.ts';
import { type Fixed, WHOLE } from '../math/fixed.ts';
import { Vector } from '../math/vector.ts';
import type { Rotation } from './rotation.ts';
import { CLEARANCE, Thing, type Trace } from './trace.ts';

/** Bounds are stored as min x, y, z, then max x, y, z. */
export const BOUNDS_WORDS = 6;
/** Planes are stored as normal x, y, z, then distance. */
const PLANE_WORDS = 4;

/** Gaps to planes have 34 fractional bits. */
const CLEAR_GAP = CLEARANCE * WHOLE;
/** How far rounding a position to the grid can move it toward a plane. */
const ROUNDING_GAP = 2 * WHOLE;

const turnedNormal = new Vector();

export interface Piece extends Brush {
  /** Too thin to have its edges shaved. */
  isThin?: boolean;
}

/** The sides of a brush's bounds, in the order that they are stored: each is an axis, and which way it faces. */
const SIDE_AXES = [2, 2, 0, 0, 1, 1];
const SIDE_SIGNS = [1, -1, -1, 1, -1, 1];

/** Convex brushes, packed flat. Everything that a box can hit is one of these. */
export class Brushes {
  readonly bounds: Int32Array;
  readonly contents: Int32Array;
  private readonly surfaces: Int32Array;
  /** How deep a passing box may cut a brush's edges. Quake 3 maps are built to expect a little. */
  private readonly shaveDepths: Uint8Array;
  private readonly firstPlane: Int32Array;
  /** Whole numbers, too large for 32 bits. */
  private readonly planes: Float64Array;

  constructor(brushes: readonly Piece[]) {
    this.bounds = new Int32Array(brushes.length * BOUNDS_WORDS);
    this.contents = Int32Array.from(brushes, (brush) => brush.contents);
    this.surfaces = Int32Array.from(brushes, (brush) => brush.surface);
    this.shaveDepths = Uint8Array.from(brushes, (brush) => (brush.isThin ? 0 : CLEARANCE));
    this.firstPlane = new Int32Array(brushes.length + 1);
    const planeCount = brushes.reduce((sum, brush) => sum + brush.planes.length + BOUNDS_WORDS, 0);
    this.planes = new Float64Array(planeCount * PLANE_WORDS);
    let at = 0;
    brushes.forEach((brush, index) => {
      this.bounds.set(brush.min, index * BOUNDS_WORDS);
      this.bounds.set(brush.max, index * BOUNDS_WORDS + 3);
      for (const { normal, distance } of brush.planes) {
        this.planes[at++] = normal[0];
        this.planes[at++] = normal[1];
        this.planes[at++] = normal[2];
        this.planes[at++] = distance;
      }
      for (let side = 0; side < BOUNDS_WORDS; side++, at += PLANE_WORDS) {
        const axis = SIDE_AXES[side];
        const outward = SIDE_SIGNS[side] * WHOLE;
        this.planes[at + axis] = outward;
        this.planes[at + 3] = (outward > 0 ? brush.max : brush.min)[axis] * outward;
      }
      this.firstPlane[index + 1] = at;
    });
  }

  /**
   * Makes the first brush here a copy of another, turned about the origin. There must be room for its planes and six
   * more: the sides of its new bounds, which keep a box from catching on air beyond its edges.
   */
  copyTurned(source: Brushes, brush: number, rotation: Rotation): void {
    const { planes, bounds } = this;
    this.contents[0] = source.contents[brush];
    this.surfaces[0] = source.surfaces[brush];
    this.shaveDepths[0] = source.shaveDepths[brush];
    rotation.enclose(source.bounds, brush * BOUNDS_WORDS, bounds, false);
    let at = 0;
    for (let from = source.firstPlane[brush]; from < source.firstPlane[brush + 1]; from += PLANE_WORDS) {
      rotation.apply(
        turnedNormal.set(source.planes[from] | 0, source.planes[from + 1] | 0, source.planes[from + 2] | 0),
      );
      planes[at++] = turnedNormal.x;
      planes[at++] = turnedNormal.y;
      planes[at++] = turnedNormal.z;
      planes[at++] = source.planes[from + 3];
    }
    for (let side = 0; side < BOUNDS_WORDS; side++) {
      const outward = side < 3 ? -WHOLE : WHOLE;
      for (let axis = 0; axis < 3; axis++) planes[at++] = axis === side % 3 ? outward : 0;
      planes[at++] = bounds[side] * outward;
    }
    this.firstPlane[1] = at;
  }

  /** Shortens the trace if it hits this brush, which has been moved by (x, y, z) and belongs to `thing`. */
  clip(trace: Trace, brush: number, thing: number, x: Fixed, y: Fixed, z: Fixed): void {
    if (
      this.contents[brush] & trace.mask &&
      trace.extent.overlaps(this.bounds, brush * BOUNDS_WORDS, x, y, z)
    ) {
      this.clipToPlanes(trace, brush, thing, trace.startX - x, trace.startY - y, trace.startZ - z);
    }
  }

  /** The same for each of the level's brushes in the trace's neighbourhood. */
  clipNearby(trace: Trace): void {
    const { bounds, contents } = this;
    const { near, extent, mask } = trace;
    for (let at = 0; at < near.count; at++) {
      const brush = near.brushes[at];
      if (extent.overlaps(bounds, brush * BOUNDS_WORDS, 0, 0, 0) && contents[brush] & mask)
        this.clipToPlanes(trace, brush, Thing.Level, trace.startX, trace.startY, trace.startZ);
    }
  }

  /** Whether the trace's box, where it starts, touches this brush. */
  touches(trace: Trace, brush: number): boolean {
    if (!trace.extent.overlaps(this.bounds, brush * BOUNDS_WORDS, 0, 0, 0)) return false;
    trace.startSolid = false;
    this.clipToPlanes(trace, brush, Thing.Level, trace.startX, trace.startY, trace.startZ);
    return trace.startSolid;
  }

  /** A path is inside a convex solid from the last plane that it enters to the first that it leaves. */
  private clipToPlanes(trace: Trace, brush: number, thing: number, x: Fixed, y: Fixed, z: Fixed): void {
    const { planes } = this;
    const { box, moveX, moveY, moveZ } = trace;
    let entry = 0;
    let entryPlane = -1;
    let lastCrossing = 0;
    let exit = WHOLE;
    let leaves = false;
    for (let at = this.firstPlane[brush], end = this.firstPlane[brush + 1]; at < end; at += PLANE_WORDS) {
      const normalX = planes[at];
      const normalY = planes[at + 1];
      const normalZ = planes[at + 2];
      const gapBefore =
        normalX * (x + (normalX < 0 ? box.maxX : box.minX)) +
        normalY * (y + (normalY < 0 ? box.maxY : box.minY)) +
        normalZ * (z + (normalZ < 0 ? box.maxZ : box.minZ)) -
        planes[at + 3];
      const approach = -(normalX * moveX + normalY * moveY + normalZ * moveZ);
      const gapAfter = gapBefore - approach;
      if (gapBefore > 0) {
        // Skimming along a slope is not hitting it, though rounding may say that it is.
        const skims = approach <= ROUNDING_GAP && gapAfter >= CLEAR_GAP / 2;
        if (gapAfter >= CLEAR_GAP || approach <= 0 || skims) {
          if (gapBefore <= ROUNDING_GAP) trace.shavedEdge = true;
          return;
        }
        entry = Math.max(entry, Math.floor(((gapBefore - CLEAR_GAP) / approach) * WHOLE));
        // The normal is that of the plane really crossed last, clearance aside. Otherwise a box that
        // slides along a flat wall would catch on the end of the next brush in it.
        if (gapBefore / approach > lastCrossing) {
          lastCrossing = gapBefore / approach;
          entryPlane = at;
        }
      } else if (gapAfter > 0) {
        leaves = true;
        exit = Math.min(exit, Math.floor(((gapBefore + this.shaveDepths[brush] * WHOLE) / approach) * WHOLE));
      }
    }
    const fraction = entry | 0;
    if (entryPlane < 0) {
      trace.startSolid = true;
      if (!leaves) this.recordHit(trace, brush, thing, 0, entryPlane);
    } else if (fraction < exit) {
      this.recordHit(trace, brush, thing, fraction, entryPlane);
    } else {
      trace.shavedEdge = true;
    }
  }

  /** Ties go to the level's lowest brush, never to whichever the tree offered first. */
  private recordHit(trace: Trace, brush: number, thing: number, fraction: number, plane: number): void {
    const winsTie = thing === Thing.Level && brush < trace.brush;
    if (fraction > trace.fraction || (fraction === trace.fraction && !winsTie)) return;
    trace.fraction = fraction;
    trace.brush = brush;
    trace.thing = thing;
    trace.surface = this.surfaces[brush];
    trace.contents = this.contents[brush];
    if (plane < 0) trace.normal.clear();
    else trace.normal.set(this.planes[plane] | 0, this.planes[plane + 1] | 0, this.planes[plane + 2] | 0);
  }
}
