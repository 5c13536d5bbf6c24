import type { Block, Material } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import type { Triple } from '../math/vec3.ts';
import { DEEP_ICE, GLAZE, PALE_ICE, SNOW, TIMBER, teamColor, WHITE, YELLOW } from './palette.ts';
import type { PatternName } from './patterns.ts';

export interface Look {
  pattern: PatternName;
  /** The team's, if there is none. */
  color?: Triple;
  /** Its sides are chipped into facets, which darken toward this colour at the foot. */
  chipped?: Triple;
  /** What its sides are made of, if not the same. */
  sides?: Material;
  /** The colour of the panels under it, if it is a ceiling. */
  underside?: Triple;
  /** Snow lies on it. */
  snowy?: boolean;
  icicles?: boolean;
  /** The colour of beams along every edge. */
  frame?: Triple;
  /** The colour of a beam around the top. */
  rim?: Triple;
  /** A white band between these heights. */
  band?: readonly [number, number];
}

/** Materials that are not here are not drawn as surfaces. */
export const LOOKS: Partial<Record<Material, Look>> = {
  snow: { pattern: 'snow', color: SNOW, sides: 'ice', snowy: true },
  ice: { pattern: 'ice', color: PALE_ICE, chipped: DEEP_ICE, snowy: true, icicles: true },
  slick: { pattern: 'glaze', color: GLAZE, sides: 'ice', rim: SNOW },
  rock: { pattern: 'stone', color: rgb(0xe2cfe6), chipped: rgb(0x6c62a8), snowy: true },
  cladding: { pattern: 'panels', band: [68, 132] },
  container: { pattern: 'ribs', frame: WHITE, snowy: true },
  paint: { pattern: 'panels', snowy: true },
  steel: { pattern: 'panels', color: rgb(0x94a8f0) },
  safety: { pattern: 'panels', color: YELLOW },
  deck: { pattern: 'tread', color: rgb(0xb8dcff), sides: 'steel', underside: rgb(0xdcdcf2), rim: YELLOW },
  cloth: { pattern: 'tiles' },
  linen: { pattern: 'snow', color: WHITE },
  tiles: { pattern: 'tiles', color: rgb(0xfffaf0) },
  planks: { pattern: 'planks', color: rgb(0xffbc88), sides: 'logs', rim: TIMBER },
  logs: { pattern: 'logs', color: rgb(0xe89c5c) },
  crate: { pattern: 'planks', color: rgb(0xffcf87), frame: rgb(0xc9803f) },
  shingles: { pattern: 'planks', underside: rgb(0xe0b68c), snowy: true, icicles: true },
};

export function colorOf(look: Look, block: Block): Triple {
  return look.color ?? teamColor(block.team);
}
