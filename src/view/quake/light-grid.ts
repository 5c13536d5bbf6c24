import type { LightGrid } from '../../level/quake/scenery.ts';
import type { Vec3 } from '../math/vec3.ts';

/** Bodies never go darker than this, so that nobody can hide in a map's black corners. */
const DARKEST = 0.6;

/** Blends the eight samples around a position, leaving out those that lie inside walls. */
export function sampleLight(
  { origin, spacing, counts, colors }: LightGrid,
  position: Vec3,
  tint: Vec3,
): void {
  const x = (position.x - origin[0]) / spacing[0];
  const y = (position.y - origin[1]) / spacing[1];
  const z = (position.z - origin[2]) / spacing[2];
  let total = 0;
  tint.set(0, 0, 0);
  for (let corner = 0; corner < 8; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + ((corner >> 1) & 1);
    const layer = Math.floor(z) + (corner >> 2);
    if (Math.min(column, row, layer) < 0 || column >= counts[0] || row >= counts[1] || layer >= counts[2])
      continue;
    const at = ((layer * counts[1] + row) * counts[0] + column) * 3;
    if (colors[at] + colors[at + 1] + colors[at + 2] === 0) continue;
    const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * (1 - Math.abs(z - layer));
    tint.set(
      tint.x + colors[at] * weight,
      tint.y + colors[at + 1] * weight,
      tint.z + colors[at + 2] * weight,
    );
    total += weight;
  }
  tint.scale(total > 0 ? (1 - DARKEST) / (255 * total) : 0);
  tint.set(tint.x + DARKEST, tint.y + DARKEST, tint.z + DARKEST);
}
