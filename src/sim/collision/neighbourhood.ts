import { type Fixed, units } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import type { Box } from './box.ts';
import { Extent } from './extent.ts';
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
  readonly extent = new Extent();
  private tree: BrushTree | undefined = undefined;

  /** Whether the list has every brush that the trace comes near. */
  covers(tree: BrushTree, trace: Trace): boolean {
    return tree === this.tree && this.extent.contains(trace.extent);
  }

  cover(tree: BrushTree, trace: Trace): void {
    if (!this.covers(tree, trace)) this.gather(tree, trace);
  }

  /** Whether it can tell, with no search, that a box at this position touches nothing with these contents. */
  lacks(tree: BrushTree, contents: number, position: Vector, box: Box): boolean {
    return tree === this.tree && (this.contents & contents) === 0 && this.extent.surrounds(position, box);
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

  gather(tree: BrushTree, trace: Trace): void {
    this.tree = tree;
    this.extent.surround(trace.extent, MARGIN, VERTICAL_MARGIN);
    this.count = 0;
    this.contents = 0;
    tree.collect(this);
  }
}
