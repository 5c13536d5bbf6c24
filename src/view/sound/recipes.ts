const Wave = { Sine: 0, Triangle: 1, Saw: 2, Noise: 4 } as const;

/** One voice of ZzFX's synthesiser. Times are in seconds. */
export interface Layer {
  hertz: number;
  release: number;
  volume?: number;
  wave?: number;
  attack?: number;
  sustain?: number;
  /** Bends the pitch up or down. */
  slide?: number;
  noise?: number;
  /** Below 0, only what is under this many hertz passes; above 0, only what is over. */
  filter?: number;
  /** When this layer starts. */
  after?: number;
}

/** Semitones from middle C, one after another, like a music box. */
function chime(semitones: number[], gap: number, release: number, volume = 0.5): Layer[] {
  return semitones.map((semitone, index) => ({
    hertz: 261.63 * 2 ** (semitone / 12),
    wave: Wave.Triangle,
    release: index === semitones.length - 1 ? release * 2 : release,
    volume,
    after: index * gap,
  }));
}

function hiss(filter: number, release: number, volume: number, attack = 0): Layer {
  return { hertz: 900, wave: Wave.Noise, noise: 9, filter, release, volume, attack };
}

/** A penguin's voice: a honk at each of these pitches, bent up or down. */
function honks(pitches: number[], gap: number, slide: number): Layer[] {
  const honk = { wave: Wave.Saw, sustain: gap * 0.4, release: gap * 0.5, filter: -1300, volume: 0.4, slide };
  return pitches.map((hertz, index) => ({ ...honk, hertz, after: index * gap }));
}

export const RECIPES = {
  step: [hiss(-900, 0.05, 0.36), { hertz: 170, release: 0.04, slide: -2, volume: 0.2 }],
  jump: [{ hertz: 290, release: 0.12, slide: 4.5, volume: 0.35 }],
  land: [{ hertz: 130, release: 0.09, slide: -1.4, volume: 0.5 }, hiss(-700, 0.1, 0.35)],
  slide: [hiss(-2200, 0.45, 0.35, 0.04)],
  splash: [hiss(-1800, 0.35, 0.55, 0.01), { hertz: 240, release: 0.12, slide: 6, volume: 0.3, after: 0.04 }],
  pad: [{ hertz: 130, wave: Wave.Triangle, sustain: 0.1, release: 0.28, slide: 3.2, volume: 0.6 }],
  teleport: chime([12, 19, 24, 31], 0.04, 0.14, 0.3),
  beam: [
    { hertz: 1500, wave: Wave.Saw, release: 0.24, slide: -10, filter: -2400, volume: 0.4 },
    { hertz: 190, release: 0.16, slide: -1.2, volume: 0.6 },
    hiss(3500, 0.4, 0.22),
  ],
  throw: [{ hertz: 330, release: 0.1, slide: -4.5, volume: 0.7 }, hiss(-1500, 0.14, 0.3, 0.02)],
  burst: [{ hertz: 110, release: 0.2, slide: -0.6, volume: 0.8 }, hiss(-1100, 0.32, 0.8)],
  swing: [hiss(-2600, 0.1, 0.4, 0.05)],
  hurt: [
    { hertz: 620, wave: Wave.Saw, sustain: 0.04, release: 0.11, slide: -3.5, filter: -1500, volume: 0.45 },
  ],
  hit: chime([24, 31], 0.045, 0.06, 0.45),
  freeze: [
    ...chime([36, 31, 27, 24], 0.045, 0.16, 0.3),
    hiss(4000, 0.45, 0.3, 0.02),
    { hertz: 95, release: 0.2, volume: 0.5 },
  ],
  knockout: [{ hertz: 520, release: 0.35, slide: -2.2, volume: 0.45 }, hiss(-900, 0.2, 0.4)],
  crack: [hiss(2200, 0.035, 0.4), { hertz: 1250, release: 0.06, volume: 0.15 }],
  thaw: [hiss(2800, 0.35, 0.5), ...chime([19, 24, 28, 31], 0.06, 0.14, 0.35)],
  spawn: [{ hertz: 420, release: 0.1, slide: 8, volume: 0.25 }],
  ping: chime([19, 26], 0.07, 0.14, 0.3),
  pingEnemy: chime([27, 27, 27], 0.07, 0.05, 0.35),
  thawMe: honks([640, 510], 0.24, -0.2),
  wave: honks([440, 590], 0.13, 1.2),
  dance: chime([12, 16, 19, 16, 21, 19, 24], 0.13, 0.1, 0.4),
  laugh: honks([660, 620, 580, 540, 500], 0.11, -1.5),
  bow: honks([520, 390], 0.18, 0),
  cocoa: [{ hertz: 200, release: 0.12, slide: 5, volume: 0.5 }, ...chime([7, 12, 16, 19], 0.08, 0.2, 0.35)],
  slideThaw: [
    { hertz: 140, release: 0.15, volume: 0.7 },
    hiss(2200, 0.2, 0.5),
    ...chime([19, 24], 0.06, 0.1),
  ],
  fishTaken: chime([7, 14, 19, 26], 0.05, 0.12, 0.4),
  fishDropped: [{ hertz: 420, release: 0.25, slide: -2.5, volume: 0.5 }, hiss(-1300, 0.12, 0.5)],
  fishPoint: chime([31], 0, 0.04, 0.14),
  ready: chime([26], 0, 0.025, 0.12),
  count: chime([12], 0, 0.09),
  go: chime([19, 24], 0.07, 0.2),
  roundWon: chime([12, 16, 19, 24], 0.1, 0.22),
  roundLost: chime([10, 7, 3], 0.15, 0.25),
  matchWon: chime([12, 16, 19, 24, 19, 24, 28], 0.12, 0.35),
  matchLost: chime([12, 11, 10, 9], 0.22, 0.35),
} as const satisfies Record<string, readonly Layer[]>;

export type SoundName = keyof typeof RECIPES;

/** These are heard many times a minute, so each has several variants. */
// biome-ignore format: one line is easier to read
export const COMMON_SOUNDS: readonly SoundName[] = ['beam', 'step', 'hurt', 'jump', 'land', 'throw', 'burst', 'swing', 'slide', 'splash'];
export const VARIANTS = 6;

/** Each layer's pitch, length, bend and colour differ by themselves, which playing a sound faster cannot do. */
export function variantOf(name: SoundName, nth: number): Layer[] {
  return RECIPES[name].map((layer: Layer, index) => {
    const scale = (spread: number, turns: number) => spread ** Math.sin(nth * (turns + index));
    return {
      ...layer,
      hertz: layer.hertz * scale(1.2, 1.1),
      release: layer.release * scale(1.25, 2.3),
      slide: (layer.slide ?? 0) * scale(1.2, 1.1) * scale(1.25, -2.3),
      filter: (layer.filter ?? 0) * scale(1.3, 4.4),
    };
  });
}
