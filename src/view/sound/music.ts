// The tunes, and the little synthesiser that plays them into loops.

import type { Theme } from './themes.ts';

export const MUSIC_SAMPLE_RATE = 44_100;

/** Harmonics' strengths from the first up, how long a note takes to die away, and its pitch from the score's. */
const VOICES = {
  bell: { partials: [0.2, 0.05, 0, 0.035], seconds: 1.3, shift: 0 },
  pluck: { partials: [0.07, 0.035, 0.02], seconds: 0.35, shift: 0 },
  marimba: { partials: [0.3, 0, 0, 0.08], seconds: 0.45, shift: -12 },
  reed: { partials: [0.15, 0.02, 0.07, 0.01, 0.03], seconds: 0.7, shift: -12 },
  glass: { partials: [0.17, 0.03], seconds: 2.2, shift: -12 },
  bass: { partials: [0.26, 0.13, 0.06], seconds: 0.55, shift: -24 },
};
type Voice = keyof typeof VOICES;

interface Score {
  lead: Voice;
  stepSeconds: number;
  /** The steps of a bar on which these sound. */
  bass: number[];
  chords: number[];
  /** Notes are semitones from middle C. A bar is its chord's three notes, and then the melody, a note or `.` a step. */
  bars: string;
}

// The arenas' melodies lie low and leave gaps, since the chimes of a fight are high.
const SCORES: Record<Theme, Score> = {
  /** A skaters' waltz. */
  lobby: {
    lead: 'bell',
    stepSeconds: 0.23,
    bass: [0],
    chords: [2, 4],
    bars: `0 4 7 16 . 19 . 24 .|9 0 4 21 . . 19 16 .|5 9 0 17 . 21 . 24 21|7 11 2 19 . . . 14 .
      |0 4 7 16 . 19 . 24 26|9 0 4 28 . . 26 24 .|2 5 9 26 . 21 . 17 21|7 11 2 23 . . . 19 .
      |5 9 0 21 . 24 . 29 .|7 11 2 26 . . 23 19 .|4 7 11 19 . 23 . 28 .|9 0 4 24 . . 21 16 .
      |5 9 0 17 21 24 . 21 .|7 11 2 19 23 26 . 23 .|0 4 7 24 . 19 . 16 .|0 4 7 12 . . . 11 14`,
  },
  /** A racing pulse in A minor, with few enough notes to hear footsteps through. */
  lastPenguin: {
    lead: 'bell',
    stepSeconds: 0.18,
    bass: [0, 1, 3, 4, 6],
    chords: [2, 5, 7],
    bars: `9 0 4 21 . . 16 . . 21 23|9 0 4 24 . . 23 . . 21 .|5 9 0 17 . . 21 . . 24 .|4 8 11 23 . . 20 . . 16 .
      |9 0 4 21 . . 24 . . 28 .|5 9 0 29 . . 28 . . 24 .|2 5 9 26 . . 21 . . 17 .|4 8 11 16 . 20 . 23 . 26 .`,
  },
  /** A busy shuffle in G. */
  morning: {
    lead: 'marimba',
    stepSeconds: 0.24,
    bass: [0, 3, 4],
    chords: [2, 6],
    bars: `7 11 2 19 . 23 . 26 . 23 .|7 11 2 28 26 . 23 . . . .|0 4 7 24 . 28 . 31 . 28 .|2 6 9 26 . . 21 . . . .
      |7 11 2 19 . 23 . 26 . 31 .|4 7 11 28 26 . 23 . . 19 .|9 0 4 21 . 24 . 28 . 26 24|2 6 9 26 . . . . . . .
      |0 4 7 . 28 28 . 31 . 28 .|7 11 2 . 26 26 . 23 . . .|9 0 4 . 24 24 . 28 . 24 .|4 7 11 23 . 19 . . . . .
      |0 4 7 16 . 19 . 24 . 28 .|7 11 2 26 . 23 . 19 . . .|2 6 9 21 . 18 . 21 . 26 .|7 11 2 19 . . . . . 14 18`,
  },
  /** A gallop downhill, in D Dorian. */
  sunset: {
    lead: 'reed',
    stepSeconds: 0.27,
    bass: [0, 2, 3],
    chords: [1, 4, 5],
    bars: `2 5 9 26 . . 21 . 26|0 4 7 28 . 26 24 . .|7 11 2 23 . 26 19 . 23|2 5 9 21 . . . . .
      |2 5 9 26 . . 29 . 33|0 4 7 31 . 29 28 . 24|7 11 2 26 . 23 19 . 23|9 0 4 21 . . . . .
      |5 9 0 29 . . 24 . 21|0 4 7 28 . . 24 . 19|7 11 2 26 . . 23 . 19|9 0 4 21 . 24 28 . .
      |5 9 0 29 . 28 26 . 24|7 11 2 23 . 24 26 . 31|9 0 4 28 . . 24 . 28|2 5 9 26 . . . . .`,
  },
  /** A slow drift in E minor. */
  aurora: {
    lead: 'glass',
    stepSeconds: 0.3,
    bass: [0, 3, 6],
    chords: [2, 5],
    bars: `4 7 11 28 . . 23 . . 26 .|0 4 7 28 . . 31 . . . .|7 11 2 26 . . 23 . . 19 .|2 6 9 21 . . . . . 18 .
      |4 7 11 19 . . 23 . . 28 .|0 4 7 31 . . 28 . . 24 .|9 0 4 28 . . 24 . . 21 .|11 2 6 23 . . . . . 26 .
      |0 4 7 28 . . 31 . . 35 .|2 6 9 33 . . 30 . . 26 .|11 2 6 30 . . 26 . . 23 .|4 7 11 28 . . . . . . .`,
  },
  /** The bandstand's polka, in F. */
  dusk: {
    lead: 'reed',
    stepSeconds: 0.23,
    bass: [0, 4],
    chords: [2, 6],
    bars: `5 9 0 21 22 24 . 29 . 24 .|5 9 0 21 . 17 . 21 . . .|0 4 7 19 21 22 . 28 . 22 .|0 4 7 19 . 16 . 19 . . .
      |5 9 0 21 22 24 . 29 . 33 .|10 2 5 31 . 29 . 26 . . .|0 4 7 28 . 24 . 26 . 28 .|5 9 0 29 . . . . . . .
      |10 2 5 26 . . 29 26 . 22 .|5 9 0 24 . . 29 24 . 21 .|7 10 2 22 . 26 . 31 . 29 .|0 4 7 28 . . . 24 . . .
      |10 2 5 26 . . 29 34 . 29 .|5 9 0 33 . . 29 24 . 21 .|0 4 7 22 . 19 . 24 . 16 .|5 9 0 17 . . . . . . .`,
  },
  /** A march on tiptoe, in C minor. */
  hall: {
    lead: 'marimba',
    stepSeconds: 0.26,
    bass: [0, 2, 4, 6],
    chords: [3, 7],
    bars: `0 3 7 24 . . 27 26 . 24 .|0 3 7 19 . . . . . . .|8 0 3 20 . . 24 27 . 24 .|7 11 2 26 . . . 19 . . .
      |0 3 7 24 . . 27 31 . 27 .|5 8 0 29 . . . 24 . . .|7 11 2 26 . 23 . 19 . 23 .|0 3 7 24 . . . . . . .
      |8 0 3 . 32 . 31 . 27 . .|5 8 0 . 29 . 27 . 24 . .|2 5 8 . 26 . 29 . 32 . .|7 11 2 31 . . . 19 . 23 .`,
  },
};

function soundOf(voice: Voice, semitone: number): Float32Array {
  const { partials, seconds, shift } = VOICES[voice];
  const radians = (2 * Math.PI * 261.63 * 2 ** ((semitone + shift) / 12)) / MUSIC_SAMPLE_RATE;
  const samples = new Float32Array(seconds * MUSIC_SAMPLE_RATE);
  for (let at = 0; at < samples.length; at++) {
    const left = 1 - at / samples.length;
    // Each harmonic dies sooner than the last, as a struck thing's do.
    let level = Math.min(1, at / 150) * left * left;
    for (let nth = 0; nth < partials.length; nth++, level *= left * left)
      samples[at] += Math.sin(at * radians * (nth + 1)) * partials[nth] * level;
  }
  return samples;
}

/** One time round. What rings past the end is heard at the start, so that the loop has no seam. */
export function* compose(theme: Theme): Generator<void, Float32Array<ArrayBuffer>[]> {
  const { lead, stepSeconds, bass, chords, bars } = SCORES[theme];
  const steps = bars.split('|').flatMap((bar) => {
    const notes = bar.trim().split(' ').map(Number);
    return notes.slice(3).map((melody, beat) => ({ melody, beat, chord: notes.slice(0, 3) }));
  });
  const stepSamples = Math.round(stepSeconds * MUSIC_SAMPLE_RATE);
  const loop = new Float32Array(steps.length * stepSamples);
  const sounds: Record<string, Float32Array> = {};
  for (const [step, { melody, beat, chord }] of steps.entries()) {
    const play = (voice: Voice, semitone: number) => {
      sounds[voice + semitone] ??= soundOf(voice, semitone);
      const sound = sounds[voice + semitone];
      for (let at = 0; at < sound.length; at++) loop[(step * stepSamples + at) % loop.length] += sound[at];
    };
    if (!Number.isNaN(melody)) play(lead, melody);
    if (bass.includes(beat)) play('bass', chord[0]);
    if (chords.includes(beat)) for (const note of chord) play('pluck', note);
    yield;
  }
  return [loop];
}
