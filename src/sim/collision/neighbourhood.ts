import { type Fixed, units } from '../math/fixed.ts';
import type { Trace } from './trace.ts';
import type { BrushTree } from './tree.ts';

/** A runner leaves this margin about every eight ticks. Wider, and the list gets long. */
const MARGIN: Fixed = units(40);
const VERTICAL_MARGIN: Fixed = units(24);

/**
 * The brushes around one place, kept between sweeps so that a moving body seldom searches the tree.
 * It is a cache and not state: a sweep gives the same answer whatever is in here.
 */
export class Neighbourhood {
  brushes = new Int32Array(128);
  count = 0;
  /** The contents of all of them together. */
  contents = 0;
  minX: Fixed = 0;
  minY: Fixed = 0;
  minZ: Fixed = 0;
  maxX: Fixed = 0;
  maxY: Fixed = 0;
  maxZ: Fixed = 0;
  private tree: BrushTree | undefined;

  /** Makes sure that the list has every brush that the trace comes near. */
  cover(tree: BrushTree, trace: Trace): void {
    const coversX = trace.minX >= this.minX && trace.maxX <= this.maxX;
    const coversY = trace.minY >= this.minY && trace.maxY <= this.maxY;
    const coversZ = trace.minZ >= this.minZ && trace.maxZ <= this.maxZ;
    if (!(coversX && coversY && coversZ && tree === this.tree)) this.gather(tree, trace);
  }

  add(brush: number, contents: number): void {
    if (this.count === this.brushes.length) {
      const longer = new Int32Array(this.count * 2);
      longer.set(this.brushes);
      this.brushes = longer;
    }
    this.brushes[this.count++] = brush;
    this.contents |= contents;
  }

  overlaps(bounds: Int32Array, at: number): boolean {
    return (
      this.maxX > bounds[at] &&
      this.minX < bounds[at + 3] &&
      this.maxY > bounds[at + 1] &&
      this.minY < bounds[at + 4] &&
      this.maxZ > bounds[at + 2] &&
      this.minZ < bounds[at + 5]
    );
  }

  private gather(tree: BrushTree, trace: Trace): void {
    this.tree = tree;
    this.minX = trace.minX - MARGIN;
    this.minY = trace.minY - MARGIN;
    this.minZ = trace.minZ - VERTICAL_MARGIN;
    this.maxX = trace.maxX + MARGIN;
    this.maxY = trace.maxY + MARGIN;
    this.maxZ = trace.maxZ + VERTICAL_MARGIN;
    this.count = 0;
    this.contents = 0;
    tree.collect(this);
  }
}
