import { groundHeight } from '../../level/arenas/ground.ts';
import { boundsOf } from '../../level/arenas/kit.ts';
import type { Ground } from '../../level/arenas/scenery.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import type { Lighting } from './lighting.ts';
import { axesAcross, dot } from './triples.ts';

export const LIGHTMAP_WIDTH = 1024;
/** A stored byte of 255 is this much light. */
export const BRIGHTEST = 1.5;
/** The most texels across one chart. A longer face gets coarser ones. */
const LONGEST_CHART = 512;
/** Texels are baked in squares of this many each way, which share their surroundings. */
const TILE = 12;

const [at, normal, light] = [new Vec3(), new Vec3(), new Vec3()];

/** A rectangle of the lightmap, spread over a face or over the ground. */
export class Chart {
  readonly width: number;
  readonly height: number;
  /** Its place in the lightmap, once packed. */
  left = 0;
  top = 0;
  readonly texel: number;
  private readonly axes: [Triple, Triple];
  private readonly low: Triple;
  private readonly ground: Ground | undefined;

  constructor(
    private readonly normal: Triple,
    corners: readonly Triple[],
    texel: number,
    ground?: Ground,
  ) {
    this.ground = ground;
    this.axes = axesAcross(normal);
    const [low, high] = boundsOf(
      corners.map((at) => [dot(at, this.axes[0]), dot(at, this.axes[1]), dot(at, normal)]),
    );
    this.low = low;
    this.texel = Math.max(texel, (high[0] - low[0]) / LONGEST_CHART, (high[1] - low[1]) / LONGEST_CHART);
    this.width = Math.ceil((high[0] - low[0]) / this.texel) + 1;
    this.height = Math.ceil((high[1] - low[1]) / this.texel) + 1;
  }

  /** Where a point of the surface is in the lightmap, in texels. */
  locate(point: Triple): [number, number] {
    const along = (axis: number, size: number) =>
      0.5 + Math.min(size - 1, Math.max(0, (dot(point, this.axes[axis]) - this.low[axis]) / this.texel));
    return [this.left + along(0, this.width), this.top + along(1, this.height)];
  }

  /** Sets the position and the normal of one texel. */
  sample(column: number, row: number, at: Vec3, facing: Vec3): void {
    const { axes, normal, low, ground } = this;
    const u = low[0] + column * this.texel;
    const v = low[1] + row * this.texel;
    at.x = axes[0][0] * u + axes[1][0] * v + normal[0] * low[2];
    at.y = axes[0][1] * u + axes[1][1] * v + normal[1] * low[2];
    at.z = axes[0][2] * u + axes[1][2] * v + normal[2] * low[2];
    facing.set(normal[0], normal[1], normal[2]);
    if (!ground) return;
    // The slope over a whole cell each way hides the edges between triangles.
    const { x, y } = at;
    const step = ground.cellSize;
    const westward = groundHeight(ground, x - step, y) - groundHeight(ground, x + step, y);
    const southward = groundHeight(ground, x, y - step) - groundHeight(ground, x, y + step);
    at.z = groundHeight(ground, x, y) + 1;
    facing.set(westward, southward, 2 * step).normalize();
  }
}

/** The light on every surface of an arena, as one RGBA picture. */
export class Lightmap {
  readonly height: number;
  readonly pixels: Uint8ClampedArray;
  private readonly charts: Chart[];

  /** Packs the charts on shelves. */
  constructor(charts: Chart[]) {
    this.charts = [...charts].sort((a, b) => b.height - a.height);
    let [left, top, bottom] = [0, 0, 1];
    for (const chart of this.charts) {
      if (left + chart.width > LIGHTMAP_WIDTH) [left, top] = [0, bottom];
      [chart.left, chart.top] = [left, top];
      left += chart.width;
      bottom = Math.max(bottom, top + chart.height);
    }
    this.height = bottom;
    this.pixels = new Uint8ClampedArray(LIGHTMAP_WIDTH * bottom * 4);
  }

  /** With a `stride`, one sample stands for that many texels each way. Yields after each small piece of work. */
  *bake(lighting: Lighting, stride = 1): Generator<void> {
    const tile = stride === 1 ? TILE : 2 * TILE;
    for (const chart of this.charts) {
      for (let top = 0; top < chart.height; top += tile) {
        for (let left = 0; left < chart.width; left += tile)
          this.bakeTile(lighting, chart, left, top, tile, stride);
        yield;
      }
    }
  }

  private bakeTile(
    lighting: Lighting,
    chart: Chart,
    left: number,
    top: number,
    tile: number,
    stride: number,
  ): void {
    const [right, bottom] = [Math.min(left + tile, chart.width), Math.min(top + tile, chart.height)];
    chart.sample((left + right) / 2, (top + bottom) / 2, at, normal);
    const surroundings = lighting.around(at, normal, (chart.texel * tile) / 2);
    for (let row = top; row < bottom; row += stride) {
      for (let column = left; column < right; column += stride) {
        const width = Math.min(stride, right - column);
        const height = Math.min(stride, bottom - row);
        chart.sample(column + (width - 1) / 2, row + (height - 1) / 2, at, normal);
        lighting.onSurface(at, normal, surroundings, light);
        this.fill((chart.top + row) * LIGHTMAP_WIDTH + chart.left + column, width, height, light);
      }
    }
  }

  private fill(first: number, width: number, height: number, { x, y, z }: Vec3): void {
    const { pixels } = this;
    for (let row = first; row < first + height * LIGHTMAP_WIDTH; row += LIGHTMAP_WIDTH) {
      for (let texel = row; texel < row + width; texel++) {
        pixels[4 * texel] = (x * 255) / BRIGHTEST;
        pixels[4 * texel + 1] = (y * 255) / BRIGHTEST;
        pixels[4 * texel + 2] = (z * 255) / BRIGHTEST;
        pixels[4 * texel + 3] = 255;
      }
    }
  }
}
