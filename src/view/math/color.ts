import type { Triple } from './vec3.ts';

/** 0xRRGGBB as red, green and blue from 0 to 1. Shaders light colours as they are, with no linear step. */
export function rgb(hex: number): Triple {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}
