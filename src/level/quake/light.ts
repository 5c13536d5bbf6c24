import { type Bsp, FaceKind } from './bsp.ts';
import { LIGHTMAP_SIDE, type Triple } from './bsp-lumps.ts';
import type { Entity } from './entities.ts';
import { MAP_LIMITS } from './limits.ts';
import { LIGHT_SCALES, type LightGrid, type QuakeScenery } from './scenery.ts';

const USUAL_GRID_SPACING: Triple = [64, 64, 128];
/** About the share of a body that faces the light. */
const DIRECT_SHARE = 0.5;

/** Writes stored light at full strength. What would pass white keeps its hue instead. */
export function writeLight(
  to: Uint8Array,
  at: number,
  red: number,
  green: number,
  blue: number,
  storedScale = LIGHT_SCALES.inside,
): void {
  const scale = Math.min(storedScale, 255 / Math.max(red, green, blue));
  to[at] = red * scale;
  to[at + 1] = green * scale;
  to[at + 2] = blue * scale;
}

/** The number of each lightmap that is in an image outside the map, and the index of that image. */
export type OutsideLightmaps = ReadonlyMap<number, number>;

/** The lightmaps that faces use and the map does not hold. With a second set for bump maps, only every other is used. */
export function outsideLightmapNumbers({ faces, lumps }: Bsp): number[] {
  const used = faces.filter(
    ({ kind, lightmap }) => kind < FaceKind.Flare && lightmap >= 0 && lumps.lightmaps.count === 0,
  );
  return [...new Set(used.map(({ lightmap }) => lightmap))]
    .sort((a, b) => a - b)
    .slice(0, MAP_LIMITS.lightmaps);
}

/** Gives each lightmap's place in the atlas, or -1 if there is no such lightmap. */
export function atlasPlaces({ lumps }: Bsp, outside: OutsideLightmaps): (lightmap: number) => number {
  const places = new Map([...outside.keys()].map((number, place) => [number, place]));
  return (lightmap) =>
    lightmap >= 0 && lightmap < lumps.lightmaps.count ? lightmap : (places.get(lightmap) ?? -1);
}

/** One texture for every lightmap, so that faces are batched by material alone. */
export function readLightmaps(
  { lumps: { lightmaps } }: Bsp,
  outside: OutsideLightmaps,
): QuakeScenery['lightmaps'] {
  let across = 1;
  while (across * across < lightmaps.count + outside.size) across++;
  if (outside.size > 0) return { across, images: [...outside.values()] };
  const side = across * LIGHTMAP_SIDE;
  const pixels = new Uint8Array(side * side * 4).fill(255);
  const { bytes } = lightmaps;
  for (let row = 0; row < lightmaps.count * LIGHTMAP_SIDE; row++) {
    const page = Math.floor(row / LIGHTMAP_SIDE);
    const top = Math.floor(page / across) * LIGHTMAP_SIDE + (row % LIGHTMAP_SIDE);
    const start = top * side + (page % across) * LIGHTMAP_SIDE;
    for (let column = 0; column < LIGHTMAP_SIDE; column++) {
      const from = (row * LIGHTMAP_SIDE + column) * 3;
      writeLight(pixels, (start + column) * 4, bytes[from], bytes[from + 1], bytes[from + 2]);
    }
  }
  return { across, side, pixels };
}

/** Nothing, if the lump does not fit the grid that the world's bounds imply. */
export function readLightGrid(
  { lumps: { lightGrid }, models: [{ min, max }] }: Bsp,
  world: Entity | undefined,
): LightGrid | undefined {
  const spacing = world?.text('gridsize') ? world.triple('gridsize') : USUAL_GRID_SPACING;
  const origin = spacing.map((step, axis) => Math.ceil(min[axis] / step) * step) as Triple;
  const counts = spacing.map(
    (step, axis) => Math.floor(max[axis] / step) - Math.ceil(min[axis] / step) + 1,
  ) as Triple;
  if (!counts.every((count) => count > 0) || counts[0] * counts[1] * counts[2] !== lightGrid.count)
    return undefined;
  const colors = new Uint8Array(lightGrid.count * 3);
  const { bytes } = lightGrid;
  const channel = (at: number) => bytes[at] + bytes[at + 3] * DIRECT_SHARE;
  for (let at = 0; at < lightGrid.count; at++) {
    writeLight(colors, at * 3, channel(at * 8), channel(at * 8 + 1), channel(at * 8 + 2));
  }
  return { origin, spacing, counts, colors };
}
