import { clamp } from '../../sim/math/fixed.ts';
import type { Factor, Stage, UvChange, Wave } from './scenery.ts';
import { argumentsOf, type Directive } from './scripts.ts';
import { numberOr } from './text.ts';

const MOST_FRAMES = 8;
const MOST_UV_CHANGES = 4;
const LARGEST_NUMBER = 1e6;
/** A highlight is not worked out; this is about its mean. */
const SPECULAR_ALPHA = 0.15;

const SHORTHANDS = new Map([
  ['add', ['gl_one', 'gl_one']],
  ['filter', ['gl_dst_color', 'gl_zero']],
  ['blend', ['gl_src_alpha', 'gl_one_minus_src_alpha']],
]);

/** The screen has no alpha, so its alpha counts as one. Anything not listed is one too. */
const FACTORS = new Map<string, Factor>([
  ['gl_zero', 'zero'],
  ['gl_one_minus_dst_alpha', 'zero'],
  ['gl_src_alpha', 'alpha'],
  ['gl_one_minus_src_alpha', 'inverseAlpha'],
  ['gl_dst_color', 'other'],
  ['gl_src_color', 'other'],
  ['gl_one_minus_dst_color', 'inverseOther'],
  ['gl_one_minus_src_color', 'inverseOther'],
]);

const CUTOUTS = new Map<string, Stage['cutout']>([
  ['gt0', 'aboveZero'],
  ['ge128', 'upperHalf'],
  ['lt128', 'lowerHalf'],
]);

/** An opaque, still stage, with some changes. */
export function plainStage(changes: Partial<Stage>): Stage {
  return {
    images: [],
    framesPerSecond: 0,
    clamped: false,
    uv: 'surface',
    uvChanges: [],
    ripples: false,
    own: 'one',
    beneath: 'zero',
    cutout: 'all',
    color: [1, 1, 1],
    alpha: 1,
    ...changes,
  };
}

export function numbersOf(words: readonly string[], count: number): number[] {
  return Array.from({ length: count }, (_, at) =>
    clamp(numberOr(words[at], 0), -LARGEST_NUMBER, LARGEST_NUMBER),
  );
}

export function waveOf([shape = 'sin', ...words]: string[]): Wave {
  const [base, amplitude, phase, hertz] = numbersOf(words, 4);
  return { shape, base, amplitude, phase, hertz };
}

function colorOf([kind, ...words]: string[]): Stage['color'] {
  if (kind === 'wave') return waveOf(words);
  if (kind === 'vertex' || kind === 'exactvertex' || kind === 'lightingdiffuse') return 'vertex';
  if (kind === 'oneminusvertex') return 'inverseVertex';
  const [red, green, blue] = numbersOf(words, 3);
  return kind === 'const' ? [red, green, blue] : [1, 1, 1];
}

function alphaOf([kind, ...words]: string[]): Stage['alpha'] {
  if (kind === 'wave') return waveOf(words);
  if (kind === 'vertex') return 'vertex';
  if (kind === 'oneminusvertex') return 'inverseVertex';
  if (kind === 'lightingspecular') return SPECULAR_ALPHA;
  return kind === 'const' ? numbersOf(words, 1)[0] : 1;
}

function uvChangeOf([, kind, ...words]: Directive): UvChange[] {
  const [u, v] = numbersOf(words, 2);
  if (kind === 'scale' || kind === 'scroll') return [{ kind, u, v }];
  if (kind === 'rotate') return [{ kind, degreesPerSecond: u }];
  return kind === 'stretch' ? [{ kind, wave: waveOf(words) }] : [];
}

/** A stage without its images, and their names. */
export function readStage(directives: readonly Directive[]): { stage: Stage; imageNames: string[] } {
  const read = (keyword: string) => argumentsOf(directives, keyword) ?? [];
  const [rate, ...frames] = read('animmap');
  const blend = argumentsOf(directives, 'blendfunc') ?? ['gl_one', 'gl_zero'];
  const [own, beneath] = (SHORTHANDS.get(blend[0]) ?? blend).map((word) => FACTORS.get(word) ?? 'one');
  const [uv] = read('tcgen');
  const changes = directives.filter(([keyword]) => keyword === 'tcmod');
  const stage = plainStage({
    framesPerSecond: Math.abs(numbersOf([rate], 1)[0]),
    clamped: read('clampmap').length > 0,
    uv: uv === 'environment' ? 'reflection' : uv === 'lightmap' ? uv : 'surface',
    uvChanges: changes.flatMap(uvChangeOf).slice(0, MOST_UV_CHANGES),
    ripples: changes.some(([, kind]) => kind === 'turb'),
    own: own ?? 'one',
    beneath: beneath ?? 'one',
    cutout: CUTOUTS.get(read('alphafunc')[0]) ?? 'all',
    color: colorOf(read('rgbgen')),
    alpha: alphaOf(read('alphagen')),
  });
  const single = [...read('map'), ...read('clampmap')].slice(0, 1);
  return { stage, imageNames: frames.length > 0 ? frames.slice(0, MOST_FRAMES) : single };
}
