// Sprites and flares turn toward the camera in the vertex shader. Here their vertices are given what it needs:
// the point that each hangs from as its position, and how it spreads from there as its normal.

import { type Bsp, VertexField } from './bsp.ts';

/** A vertex is the record's ten floats, then its four bytes of colour. */
export interface Triangles {
  vertices: number[][];
  indices: number[];
}

/** Any other in a file is brought within this. */
export const LARGEST_FLOAT = 1e6;

type Vector = readonly number[];

const FlareField = { origin: 12, color: 15, normal: 21 };
/** Counter-clockwise from the top left: across, then up. */
const CORNERS = [
  [-1, 1],
  [-1, -1],
  [1, -1],
  [1, 1],
];
const QUAD = [0, 1, 2, 0, 2, 3];

const mapAxes = (valueOn: (axis: number) => number) => [0, 1, 2].map(valueOn);
const minus = (a: Vector, b: Vector) => mapAxes((axis) => a[axis] - b[axis]);
const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector) =>
  mapAxes((axis) => a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]);
// biome-ignore lint/plugin: it is only drawn.
const lengthOf = (a: Vector) => Math.sqrt(dot(a, a));
const unit = (a: Vector) => mapAxes((axis) => a[axis] / (lengthOf(a) || 1));

function farthest(points: readonly Vector[], distanceOf: (point: Vector) => number): Vector {
  return points.reduce((best, point) => (distanceOf(point) > distanceOf(best) ? point : best));
}

/** The ends of a rectangle's diagonal and one more corner. The compiler may have added vertices on its edges. */
function cornersOf(points: readonly Vector[]) {
  const a = farthest(points, (point) => lengthOf(minus(point, points[0])));
  const b = farthest(points, (point) => lengthOf(minus(point, a)));
  const c = farthest(points, (point) => lengthOf(cross(minus(point, a), minus(b, a))));
  return { a, b, c, centre: mapAxes((axis) => (a[axis] + b[axis]) / 2) };
}

/** A face of a model may hold many quads, one after another. */
function quadsOf({ vertices, indices }: Triangles): number[][][] {
  if (vertices.length % 4 !== 0 || indices.length !== vertices.length * 1.5) return [vertices];
  return Array.from({ length: vertices.length / 4 }, (_, quad) => vertices.slice(quad * 4, quad * 4 + 4));
}

function square(centre: Vector, like: Vector, spread: (across: number, up: number) => Vector): number[][] {
  return CORNERS.map(([across, up]) => [
    ...centre,
    (1 + across) / 2,
    (1 - up) / 2,
    ...like.slice(VertexField.lightmapUv, VertexField.normal),
    ...spread(across, up),
    ...like.slice(VertexField.color),
  ]);
}

/** Each quad becomes a square that shows the whole image. A normal is how far right and up the corner lies. */
export function facingSprites(face: Triangles): Triangles {
  const quads = quadsOf(face);
  const vertices = quads.flatMap((quad) => {
    const { a, centre } = cornersOf(quad);
    const half = lengthOf(minus(a, centre)) / lengthOf([1, 1, 0]);
    return square(centre, quad[0], (across, up) => [across * half, up * half, 0]);
  });
  return { vertices, indices: quads.flatMap((_, quad) => QUAD.map((corner) => quad * 4 + corner)) };
}

/** Each quad turns about its long axis. A normal lies along that, and is as long as the vertex is far from it. */
export function pivotingSprites(face: Triangles): Triangles {
  const vertices = quadsOf(face).flatMap((quad) => {
    const { a, b, c, centre } = cornersOf(quad);
    const along = unit(farthest([minus(c, a), minus(c, b)], lengthOf));
    const front = unit(cross(minus(c, a), minus(c, b)));
    const side = Math.sign(dot(front, quad[0].slice(VertexField.normal))) || 1;
    return quad.map((vertex) => {
      const offset = minus(vertex, centre);
      const width = dot(offset, cross(along, front)) * side;
      return [
        ...mapAxes((axis) => centre[axis] + along[axis] * dot(offset, along)),
        ...vertex.slice(VertexField.uv, VertexField.normal),
        ...mapAxes((axis) => along[axis] * width),
        ...vertex.slice(VertexField.color),
      ];
    });
  });
  return { vertices, indices: face.indices };
}

/** A flare has no vertices in the file. It keeps the normal of its lamp, and its uv says which corner is which. */
export function flareAt({ lumps: { faces } }: Bsp, face: number): Triangles {
  const [origin, color, normal] = Object.values(FlareField).map((word) => faces.triple(face, word));
  if (![...origin, ...color, ...normal].every(Number.isFinite)) return { vertices: [], indices: [] };
  const bytes = color.map((part) => 255 * Math.min(Math.max(part, 0), 1));
  const like = [...new Array(VertexField.color).fill(0), ...bytes, 255];
  return { vertices: square(origin, like, () => normal), indices: QUAD };
}
