// A moving model may wear an .md3 over brushes that are not drawn. Without it, a fan would kill unseen.

import { FULL_TURN, QUARTER_TURN } from '../../sim/math/angle.ts';
import { clamp, WHOLE } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { viewOf } from '../bytes.ts';
import { readLatin1, readText } from './encodings.ts';
import { MapError } from './limits.ts';
import { LARGEST_FLOAT, type Triangles } from './sprites.ts';
import { normalPath, withoutExtension } from './text.ts';

export interface Md3Surface extends Triangles {
  shader: string;
}

/** The file and each of its surfaces begin with a header of this size. */
const HEADER_BYTES = 108;
const NAME_BYTES = 64;
const FileField = { surfaceCount: 84, surfaces: 100 };
const SurfaceField = {
  vertexCount: 80,
  triangleCount: 84,
  triangles: 88,
  shaders: 92,
  uvs: 96,
  vertices: 100,
  end: 104,
};
/** Quake allows no more. */
const MOST_SURFACES = 32;
const STEPS_IN_UNIT = 64;

const damaged = () => new MapError('it is damaged or cut short');

function slice(bytes: Uint8Array, start: number, length: number): Uint8Array {
  if (start + length > bytes.length) throw damaged();
  return bytes.subarray(start, start + length);
}

/** Two bytes: how far round, and how far down from straight up. */
function normalOf(round: number, down: number): number[] {
  const step = FULL_TURN / 256;
  const normal = new Vector().setDirection(round * step, QUARTER_TURN - down * step);
  return normal.toPoint().map((part) => part / WHOLE);
}

function readSurface(bytes: Uint8Array): Md3Surface {
  const header = viewOf(slice(bytes, 0, HEADER_BYTES));
  const field = (name: keyof typeof SurfaceField) => header.getUint32(SurfaceField[name], true);
  const count = field('vertexCount');
  const places = viewOf(slice(bytes, field('vertices'), count * 8));
  const uvs = viewOf(slice(bytes, field('uvs'), count * 8));
  const corners = viewOf(slice(bytes, field('triangles'), field('triangleCount') * 12));
  const vertices = Array.from({ length: count }, (_, at) => [
    ...[0, 2, 4].map((axis) => places.getInt16(at * 8 + axis, true) / STEPS_IN_UNIT),
    ...[0, 4].map((axis) => clamp(uvs.getFloat32(at * 8 + axis, true) || 0, -LARGEST_FLOAT, LARGEST_FLOAT)),
    ...[0, 0],
    ...normalOf(places.getUint8(at * 8 + 7), places.getUint8(at * 8 + 6)),
    ...[255, 255, 255, 255],
  ]);
  const indices = Array.from({ length: corners.byteLength / 4 }, (_, at) => corners.getUint32(at * 4, true));
  if (indices.some((index) => index >= count)) throw damaged();
  const shader = withoutExtension(normalPath(readText(slice(bytes, field('shaders'), NAME_BYTES))));
  // Quake's fronts are clockwise.
  return { shader, vertices, indices: indices.reverse() };
}

/** The first frame of each surface. */
export function readMd3(bytes: Uint8Array): Md3Surface[] {
  if (readLatin1(bytes.subarray(0, 4)) !== 'IDP3') throw new MapError('it is not an MD3 model');
  const header = viewOf(slice(bytes, 0, HEADER_BYTES));
  const count = header.getUint32(FileField.surfaceCount, true);
  if (count > MOST_SURFACES) throw new MapError(`it has more than ${MOST_SURFACES} surfaces`);
  let start = header.getUint32(FileField.surfaces, true);
  return Array.from({ length: count }, () => {
    const length = viewOf(slice(bytes, start, HEADER_BYTES)).getUint32(SurfaceField.end, true);
    start += length;
    return readSurface(slice(bytes, start - length, length));
  });
}
