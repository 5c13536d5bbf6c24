// Loaded at the first key press or touch: importing ZzFX opens an AudioContext, which browsers allow only then.

import { ZZFX } from 'zzfx';
import { inSlices } from '../give-way.ts';
import { COMMON_SOUNDS, type Layer, RECIPES, type SoundName, VARIANTS, variantOf } from './recipes.ts';

export const context = ZZFX.audioContext;

/** A sound's variants, with the one that was played last at the end. */
const built = new Map<SoundName, AudioBuffer[]>();
/** Leaves a decibel for the peaks between samples. */
const CEILING = 0.89;
const EFFECTS_GAIN = 2.4;

function samplesOf(layer: Layer): ArrayLike<number> {
  const {
    hertz,
    release,
    volume = 1,
    wave = 0,
    attack = 0.003,
    sustain = 0,
    slide = 0,
    noise = 0,
    filter = 0,
  } = layer;
  const envelope = [attack, sustain, release];
  return ZZFX.buildSamples(
    volume,
    0,
    hertz,
    ...envelope,
    wave,
    1,
    slide,
    0,
    0,
    0,
    0,
    noise,
    0,
    0,
    0,
    1,
    0,
    0,
    filter,
  );
}

function build(layers: readonly Layer[]): AudioBuffer {
  const parts = layers.map((layer) => ({
    samples: samplesOf(layer),
    start: Math.round((layer.after ?? 0) * ZZFX.sampleRate),
  }));
  const length = Math.max(...parts.map(({ samples, start }) => start + samples.length));
  const buffer = context.createBuffer(1, length, ZZFX.sampleRate);
  const mixed = buffer.getChannelData(0);
  for (const { samples, start } of parts) {
    for (let at = 0; at < samples.length; at++) mixed[start + at] += samples[at] * EFFECTS_GAIN;
  }
  return buffer;
}

function variantsOf(name: SoundName): AudioBuffer[] {
  const variants = built.get(name) ?? [build(RECIPES[name])];
  built.set(name, variants);
  return variants;
}

/** Any variant but the last two that were played. */
export function nextVariantOf(name: SoundName): AudioBuffer {
  const variants = variantsOf(name);
  const [buffer] = variants.splice(Math.floor(Math.random() * Math.max(1, variants.length - 2)), 1);
  variants.push(buffer);
  return buffer;
}

function* buildVariants(): Generator<void> {
  for (const name of COMMON_SOUNDS)
    for (let nth = 1; nth < VARIANTS; nth++) yield void variantsOf(name).push(build(variantOf(name, nth)));
}

void inSlices(buildVariants());

/** The compressor brings a duel and a brawl near one loudness. The curve rounds off what is too quick for it. */
export function openMixer(): { input: AudioNode; output: AudioNode } {
  const input = new DynamicsCompressorNode(context, { threshold: -16, knee: 8, ratio: 3, release: 0.2 });
  const curve = Float32Array.from({ length: 513 }, (_, at) => CEILING * Math.tanh((at / 256 - 1) / CEILING));
  const output = new WaveShaperNode(context, { curve });
  input.connect(output).connect(context.destination);
  return { input, output };
}
