import type { Triple } from '../math/vec3.ts';
import type { Modeller } from './modeller.ts';

/** A run of triangles that are near each other, and so are seen or culled together. */
interface Chunk {
  firstIndex: number;
  indexCount: number;
  /** The lowest x, y and z, and then the highest. */
  bounds: number[];
}

const CELL = 900;
const BACKDROP_SECTORS = 12;
/** Further than the wind moves any vertex. */
const SWAY_MARGIN = 12;

/** Sorts a model's triangles by square of the arena, and those from `horizonStart` on by bearing. */
export function chunkModel(
  { positions, indices }: Modeller,
  horizonStart: number,
  centre: Triple,
): { indices: Uint32Array; chunks: Chunk[] } {
  const groups = new Map<number, number[]>();
  for (let at = 0; at < indices.length; at += 3) {
    const x = positions[3 * indices[at]] - centre[0];
    const y = positions[3 * indices[at] + 1] - centre[1];
    const key =
      at < horizonStart
        ? 1000 + Math.floor(x / CELL) + 32 * Math.floor(y / CELL)
        : Math.floor((Math.atan2(y, x) / (2 * Math.PI)) * BACKDROP_SECTORS);
    const group = groups.get(key) ?? [];
    if (group.length === 0) groups.set(key, group);
    group.push(indices[at], indices[at + 1], indices[at + 2]);
  }
  const sorted = new Uint32Array(indices.length);
  let end = 0;
  const chunks = [...groups.values()].map((group) => {
    sorted.set(group, end);
    end += group.length;
    return {
      firstIndex: end - group.length,
      indexCount: group.length,
      bounds: boundsAround(group, positions),
    };
  });
  return { indices: sorted, chunks };
}

function boundsAround(vertices: number[], positions: Float32Array): number[] {
  const bounds = [0, 0, 0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < vertices.length; at++) {
      const place = positions[3 * vertices[at] + axis];
      if (place < low) low = place;
      if (place > high) high = place;
    }
    bounds[axis] = low - SWAY_MARGIN;
    bounds[axis + 3] = high + SWAY_MARGIN;
  }
  return bounds;
}
