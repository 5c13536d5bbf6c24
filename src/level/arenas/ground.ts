import { clamp, magnitude, mulDiv, round } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import type { Spot } from './kit.ts';
import type { Ground } from './scenery.ts';

/** Levels the ground to `height` within `radius` of a line, and blends into what was there over `skirt`. */
interface Landform {
  from: Spot;
  to?: Spot;
  radius: number;
  skirt: number;
  height: number;
  /** Whether its level part is bare, slick ice. */
  slick?: boolean;
}

const FULL = 4096;
const DEPTH = 128;

function distanceToLine({ from, to = from }: Landform, x: number, y: number): number {
  const [alongX, alongY] = [to[0] - from[0], to[1] - from[1]];
  const square = Math.max(1, alongX * alongX + alongY * alongY);
  const reach = clamp((x - from[0]) * alongX + (y - from[1]) * alongY, 0, square);
  return magnitude(
    x - from[0] - mulDiv(alongX, reach, square),
    y - from[1] - mulDiv(alongY, reach, square),
    0,
  );
}

/** Each landform has a copy half a turn away, and the nearer of the two counts. */
function distanceTo(form: Landform, x: number, y: number): number {
  return Math.min(distanceToLine(form, x, y), distanceToLine(form, -x, -y));
}

function shape(height: number, form: Landform, x: number, y: number): number {
  const near = FULL - clamp(mulDiv(distanceTo(form, x, y) - form.radius, FULL, form.skirt), 0, FULL);
  const eased = mulDiv(near * near, 3 * FULL - 2 * near, FULL * FULL);
  return height + mulDiv(form.height - height, eased, FULL);
}

/** A height field centred on the origin, shaped by each landform in turn. */
export function sculpt(cellSize: number, columns: number, rows: number, forms: Landform[]): Ground {
  const [west, south] = [(-columns * cellSize) / 2, (-rows * cellSize) / 2];
  const heights: number[] = [];
  const slick: boolean[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [x, y] = [west + column * cellSize, south + row * cellSize];
      heights.push(forms.reduce((height, form) => shape(height, form, x, y), 0));
      if (row === rows || column === columns) continue;
      const [middleX, middleY] = [x + cellSize / 2, y + cellSize / 2];
      slick.push(forms.some((form) => form.slick && distanceTo(form, middleX, middleY) <= form.radius));
    }
  }
  return { origin: [west, south, Math.min(...heights) - DEPTH], cellSize, columns, rows, heights, slick };
}

/** At (x, y), or at the nearest place that the ground covers. */
export function groundHeight(
  { origin, cellSize, columns, rows, heights }: Ground,
  x: number,
  y: number,
): number {
  const east = clamp(x - origin[0], 0, columns * cellSize);
  const north = clamp(y - origin[1], 0, rows * cellSize);
  const column = Math.min(columns - 1, Math.floor(east / cellSize));
  const row = Math.min(rows - 1, Math.floor(north / cellSize));
  const corner = row * (columns + 1) + column;
  const u = east - column * cellSize;
  const v = north - row * cellSize;
  const low = heights[corner];
  const side = heights[u > v ? corner + 1 : corner + columns + 1];
  const high = heights[corner + columns + 2];
  return low + ((side - low) * Math.max(u, v) + (high - side) * Math.min(u, v)) / cellSize;
}

/** The point of the ground at (x, y), to the nearest unit. */
export function onGround(ground: Ground, x: number, y: number): Point {
  return [x, y, round(groundHeight(ground, x, y))];
}
