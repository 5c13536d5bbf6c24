// A patch is a grid of quadratic Bézier spans. A span is halved until it is flat enough, all across the
// patch at once, so a patch's own triangles always share their edges.

/** Rows of points. A point is x, y and z, then any numbers that should be blended along with them. */
type Grid = number[][][];

/** Halves the way from one point to another. Collision rounds here, and drawing does not. */
type Halfway = (a: number, b: number) => number;

const MOST_HALVINGS = 4;

function transpose(grid: Grid): Grid {
  return grid[0].map((_, column) => grid.map((row) => row[column]));
}

/** The square of how far a span's middle lies from the middle of its chord. */
function sagSquared(start: number[], control: number[], end: number[]): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const sag = (2 * control[axis] - start[axis] - end[axis]) / 4;
    sum += sag * sag;
  }
  return sum;
}

/** Replaces rows of control points with rows that lie on the curve. */
function flattenRows(grid: Grid, tolerance: number, halfway: Halfway): Grid {
  const between = (a: number[][], b: number[][]) =>
    a.map((point, at) => point.map((value, part) => halfway(value, b[at][part])));
  const rows = [grid[0]];
  const addSpan = (start: number[][], control: number[][], end: number[][], halvings: number) => {
    const isFlat = start.every(
      (point, at) => sagSquared(point, control[at], end[at]) < tolerance * tolerance,
    );
    if (isFlat || halvings === MOST_HALVINGS) {
      rows.push(end);
      return;
    }
    const before = between(start, control);
    const after = between(control, end);
    const middle = between(before, after);
    addSpan(start, before, middle, halvings + 1);
    addSpan(middle, after, end, halvings + 1);
  };
  for (let row = 0; row + 2 < grid.length; row += 2) addSpan(grid[row], grid[row + 1], grid[row + 2], 0);
  return rows;
}

/** The points of a mesh that strays less than `tolerance` from the curve along each of its two directions. */
export function flattenPatch(controls: Grid, tolerance: number, halfway: Halfway): Grid {
  return flattenRows(transpose(flattenRows(transpose(controls), tolerance, halfway)), tolerance, halfway);
}

export function gridOf(columns: number, rows: number, pointAt: (index: number) => number[]): Grid {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => pointAt(row * columns + column)),
  );
}

/** Three indices into `grid.flat()` for each triangle, counter-clockwise from the front. */
export function gridTriangles(grid: Grid): number[] {
  const columns = grid[0].length;
  const indices: number[] = [];
  for (let row = 0; row + 1 < grid.length; row++) {
    for (let at = row * columns; at + 1 < (row + 1) * columns; at++) {
      indices.push(at, at + 1, at + columns + 1, at, at + columns + 1, at + columns);
    }
  }
  return indices;
}
