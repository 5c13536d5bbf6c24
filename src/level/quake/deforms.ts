// What `deformVertexes` asks for.

import type { Triple } from './bsp-lumps.ts';
import type { Deform, Material } from './scenery.ts';
import type { Directive } from './scripts.ts';
import { numbersOf, waveOf } from './stages.ts';

/** Quake allows no more. */
const MOST_DEFORMS = 3;
/** In map units, for a wave that gives none. */
const USUAL_WAVELENGTH = 100;
const RADIANS_IN_TURN = 6.2832;
const SPRITES = new Map<string, Material['sprite']>([
  ['autosprite', 'facing'],
  ['autosprite2', 'pivoting'],
]);

function deformOf([kind, ...words]: string[]): Deform | undefined {
  const [first, second, third] = numbersOf(words, 3);
  switch (kind) {
    case 'wave':
      return {
        kind,
        spread: 1 / (Math.abs(first) < 0.01 ? USUAL_WAVELENGTH : first),
        wave: waveOf(words.slice(1)),
      };
    case 'move':
      return { kind, direction: [first, second, third] as Triple, wave: waveOf(words.slice(3)) };
    case 'bulge': {
      // Its width and speed are in radians.
      const wave = { shape: 'sin', base: 0, amplitude: second, phase: 0, hertz: third / RADIANS_IN_TURN };
      return { kind, spread: first / RADIANS_IN_TURN, wave };
    }
    case 'normal':
      return {
        kind,
        spread: 1,
        wave: { shape: 'noise', base: 0, amplitude: first, phase: 0, hertz: second },
      };
    default:
      return undefined;
  }
}

/** `skip` is told of each kind that is not drawn. */
export function readDeforms(
  directives: readonly Directive[],
  skip: (what: string) => void,
): Pick<Material, 'deforms' | 'sprite'> {
  const deforms: Deform[] = [];
  let sprite: Material['sprite'];
  for (const [keyword, ...words] of directives) {
    if (keyword !== 'deformvertexes') continue;
    const deform = deformOf(words);
    if (SPRITES.has(words[0])) sprite = SPRITES.get(words[0]);
    else if (deform && deforms.length < MOST_DEFORMS) deforms.push(deform);
    else skip(`deformVertexes ${words[0] ?? ''}`);
  }
  return { deforms, ...(sprite && { sprite }) };
}

/** The farthest that a material moves a vertex, in map units. */
export function reachOf({ deforms }: Material): number {
  return deforms.reduce((sum, deform) => {
    const height = Math.abs(deform.wave.base) + Math.abs(deform.wave.amplitude);
    if (deform.kind === 'move')
      return sum + height * deform.direction.reduce((all, part) => all + Math.abs(part), 0);
    return sum + (deform.kind === 'normal' ? 0 : height);
  }, 0);
}
