import type { ArenaScenery } from '../../level/arenas/scenery.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import type { Mood } from './moods.ts';
import { ShadowMap } from './shadow-map.ts';
import type { Solid } from './solids.ts';

export interface Lamp {
  at: Triple;
  color: Triple;
  reach: number;
}

/** What can darken or brighten one small patch. Finding it once for many samples makes the bake quick. */
interface Surroundings {
  solids: Solid[];
  lamps: { lamp: Lamp; blockers: Solid[] }[];
}

/**
 * Ambient occlusion steps out from a surface by each of these. Where something else is then nearer than
 * the surface itself, the point is in a nook. Unlike sampled rays, this leaves no noise.
 */
const PROBES = [9, 24, 56];
const PROBE_REACH = 2 * PROBES[PROBES.length - 1];
const NOOK_DARKNESS = 0.42;
/** Nooks lose less blue, as they do in snow. */
const NOOK_BLUE = 0.62;
/** A surface looks for the sun from this many shadow cells above itself, or it would shade itself. */
const SHADOW_LIFT = 1.7;

/** The light of one arena: sun, shadow, sky, ambient occlusion and lamps. */
export class Lighting {
  readonly shadows: ShadowMap;
  private readonly lamps: Surroundings['lamps'];
  private readonly offset = new Vec3();

  constructor(
    { min, max }: ArenaScenery,
    private readonly mood: Mood,
    private readonly solids: Solid[],
    lamps: Lamp[],
  ) {
    this.shadows = new ShadowMap(mood.sunDirection, min, max);
    this.lamps = lamps.map((lamp) => ({
      lamp,
      blockers: solids.filter(
        (solid) => solid.block.material !== 'core' && solid.isNear(...lamp.at, lamp.reach),
      ),
    }));
  }

  /** Everything that matters within `radius` of a point on a surface. */
  around({ x, y, z }: Vec3, normal: Vec3, radius: number): Surroundings {
    const level = x * normal.x + y * normal.y + z * normal.z + 1;
    const margin = 1.5 * radius;
    const mayBlock = (solid: Solid, { at }: Lamp) =>
      solid.isNearLine(at, x, y, z, margin) &&
      solid.entry(at, x, y, z, margin) < 1 &&
      solid.risesAbove(normal, level);
    const reaches = ({ at, reach }: Lamp) =>
      this.offset.set(at[0] - x, at[1] - y, at[2] - z).length() < reach + radius;
    return {
      solids: this.solids.filter(
        (solid) => solid.isNear(x, y, z, radius + PROBE_REACH) && solid.risesAbove(normal, level),
      ),
      lamps: this.lamps
        .filter(({ lamp }) => reaches(lamp))
        .map(({ lamp, blockers }) => ({ lamp, blockers: blockers.filter((solid) => mayBlock(solid, lamp)) })),
    };
  }

  /** Sets `light` to what falls on a point of a lightmapped surface. */
  onSurface(at: Vec3, normal: Vec3, { solids, lamps }: Surroundings, light: Vec3): void {
    daylight(this.mood, normal, this.sunOn(at, normal, 0), light);
    this.addLamps(at, normal, lamps, light);
    const dark = NOOK_DARKNESS * occlusion(at, normal, solids);
    light.set(light.x * (1 - dark), light.y * (1 - dark), light.z * (1 - dark * NOOK_BLUE));
  }

  /** Sets `light` to what falls on a vertex or a body, whose own shadow within `clearance` is ignored. */
  onModel(at: Vec3, normal: Vec3, clearance: number, light: Vec3): void {
    daylight(this.mood, normal, this.sunOn(at, normal, clearance), light);
    this.addLamps(at, normal, this.lamps, light);
  }

  private sunOn(at: Vec3, normal: Vec3, clearance: number): number {
    const sun = this.mood.sunDirection;
    if (normal.x * sun[0] + normal.y * sun[1] + normal.z * sun[2] <= 0) return 0;
    const { x, y, z } = this.offset.copy(at).addScaled(normal, SHADOW_LIFT * this.shadows.cell);
    return this.shadows.sunAt(x + sun[0] * clearance, y + sun[1] * clearance, z + sun[2] * clearance);
  }

  private addLamps(at: Vec3, normal: Vec3, lamps: Surroundings['lamps'], light: Vec3): void {
    const { offset } = this;
    for (const { lamp, blockers } of lamps) {
      const distance = offset.set(lamp.at[0] - at.x, lamp.at[1] - at.y, lamp.at[2] - at.z).length();
      if (distance >= lamp.reach) continue;
      const facing = offset.dot(normal) / (distance || 1);
      if (facing < -0.2 || isHidden(lamp.at, offset.copy(at).add(normal), blockers)) continue;
      const fade = 1 - distance / lamp.reach;
      const power = this.mood.lampPower * fade * (0.4 + 0.6 * fade) * (0.5 + 0.5 * facing);
      light.addScaled(offset.set(lamp.color[0], lamp.color[1], lamp.color[2]), power);
    }
  }
}

/** The same sum as `daylight` in the shaders. */
export function daylight(mood: Mood, normal: Vec3, sunShare: number, light: Vec3): Vec3 {
  const { sunDirection: sun, sunColor, skyColor: sky, groundColor: ground } = mood;
  const direct = Math.max(0, normal.x * sun[0] + normal.y * sun[1] + normal.z * sun[2]) * sunShare;
  const up = normal.z * 0.5 + 0.5;
  return light.set(
    ground[0] + (sky[0] - ground[0]) * up + sunColor[0] * direct,
    ground[1] + (sky[1] - ground[1]) * up + sunColor[1] * direct,
    ground[2] + (sky[2] - ground[2]) * up + sunColor[2] * direct,
  );
}

function isHidden(from: Triple, { x, y, z }: Vec3, blockers: Solid[]): boolean {
  for (const solid of blockers)
    if (solid.isNearLine(from, x, y, z) && solid.entry(from, x, y, z) < 1) return true;
  return false;
}

function occlusion(at: Vec3, normal: Vec3, solids: Solid[]): number {
  if (solids.length === 0) return 0;
  let sum = 0;
  for (const step of PROBES) {
    const x = at.x + normal.x * step;
    const y = at.y + normal.y * step;
    const z = at.z + normal.z * step;
    let nearest = step;
    for (const solid of solids) {
      if (solid.isNear(x, y, z, nearest)) nearest = Math.min(nearest, solid.distanceTo(x, y, z));
    }
    const closeness = 1 - Math.max(0, nearest) / step;
    sum += closeness * closeness;
  }
  return sum / PROBES.length;
}
