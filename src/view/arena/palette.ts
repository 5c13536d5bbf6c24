import { rgb } from '../math/color.ts';
import type { Triple } from '../math/vec3.ts';
import { TEAMS } from '../teams.ts';

export const SNOW = rgb(0xfafcff);
export const WHITE = rgb(0xfdfbff);
export const NAVY = rgb(0x39447a);
export const YELLOW = rgb(0xffcb3d);
export const ORANGE = rgb(0xff8a3d);
export const TEAL = rgb(0x2fcdb8);
export const LIME = rgb(0x9dff5c);
export const PINK = rgb(0xff7ad9);
export const TIMBER = rgb(0xa8683c);
export const LAMPLIGHT = rgb(0xffe2a0);
/** The light of a lamp: mostly red, because it falls on blue shade and should come out warm. */
export const WARM: Triple = [1, 0.55, 0];
export const PALE_ICE = rgb(0xc0e4ff);
/** Far paler than water, even by moonlight. */
export const GLAZE = rgb(0xa4f0fa);
export const DEEP_ICE = rgb(0x4aa6f5);

/** Teal for what belongs to neither team. */
export function teamColor(team: number): Triple {
  return team in TEAMS ? rgb(TEAMS[team].color) : TEAL;
}
