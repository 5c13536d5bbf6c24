import { LEVEL_LIMITS } from '../../sim/level-data.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { type Bsp, recordsOf, shaderNameAt } from './bsp.ts';
import type { Triple } from './bsp-lumps.ts';
import { MAP_LIMITS } from './limits.ts';
import type { Fog } from './scenery.ts';
import { argumentsOf, type Script } from './scripts.ts';
import { numbersOf } from './stages.ts';
import type { Warnings } from './warnings.ts';

const BRUSH_WORD = 16;

/** The box that a brush's upright and level sides make. Fog with no brush fills the map. */
function boundsOfBrush({ brushes, sides, planes }: Bsp, brush: number): number[] {
  const bounds = [-1, -1, -1, 1, 1, 1].map((side) => side * LEVEL_LIMITS.reach);
  for (const side of brush < 0 ? [] : recordsOf(brushes[brush].sides)) {
    const { normal, distance } = planes[sides[side].plane];
    const axis = normal.findIndex((part) => Math.abs(part) === 1);
    if (axis >= 0) bounds[normal[axis] > 0 ? axis + 3 : axis] = distance * normal[axis];
  }
  return bounds;
}

export function readFogs(
  bsp: Bsp,
  scriptOf: (name: string) => Script | undefined,
  warnings: Warnings,
): Fog[] {
  const { fogs } = bsp.lumps;
  if (fogs.count > MAP_LIMITS.fogs)
    warnings.add(`Only the first ${MAP_LIMITS.fogs} are drawn`, 'fog volumes');
  return recordsOf({ first: 0, count: Math.min(fogs.count, MAP_LIMITS.fogs) }).flatMap((at) => {
    const name = shaderNameAt(fogs, at);
    const words = argumentsOf(scriptOf(name)?.directives ?? [], 'fogparms');
    const brush = fogs.int(at, BRUSH_WORD);
    if (!words || brush >= bsp.brushes.length) {
      // Nexuiz's compiler writes the numbers of its haze where a shader's name belongs.
      warnings.add('Fog not drawn, having no script or brush', /^[\d. ]*$/.test(name) ? 'haze' : name);
      return [];
    }
    const [red, green, blue, depth] = numbersOf(words, 4);
    const color = [red, green, blue].map((part) => clamp(part, 0, 1)) as Triple;
    return { bounds: boundsOfBrush(bsp, brush), color, depth: Math.max(depth, 1) };
  });
}
