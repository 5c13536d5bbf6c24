// The two tunes, and the little synthesiser that plays them into loops.

export const MUSIC_SAMPLE_RATE = 44_100;

/** Harmonics' strengths from the first up, how long a note takes to die away, and its pitch from the score's. */
const VOICES = {
  bell: { partials: [0.2, 0.05, 0, 0.035], seconds: 1.3, shift: 0 },
  pluck: { partials: [0.07, 0.035, 0.02], seconds: 0.35, shift: 0 },
  bass: { partials: [0.26, 0.13, 0.06], seconds: 0.55, shift: -24 },
};
type Voice = keyof typeof VOICES;

/** Notes are semitones from middle C. A bar is its chord's three notes, and then the melody, a note or `.` a step. */
const THEMES = {
  /** A skaters' waltz. */
  lobby: {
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
    stepSeconds: 0.18,
    bass: [0, 1, 3, 4, 6],
    chords: [2, 5, 7],
    bars: `9 0 4 21 . . 16 . . 21 23|9 0 4 24 . . 23 . . 21 .|5 9 0 17 . . 21 . . 24 .|4 8 11 23 . . 20 . . 16 .
      |9 0 4 21 . . 24 . . 28 .|5 9 0 29 . . 28 . . 24 .|2 5 9 26 . . 21 . . 17 .|4 8 11 16 . 20 . 23 . 26 .`,
  },
};
export type Theme = keyof typeof THEMES;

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
export function compose(theme: Theme): Float32Array<ArrayBuffer> {
  const { stepSeconds, bass, chords, bars } = THEMES[theme];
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
    if (!Number.isNaN(melody)) play('bell', melody);
    if (bass.includes(beat)) play('bass', chord[0]);
    if (chords.includes(beat)) for (const note of chord) play('pluck', note);
  }
  return loop;
}
