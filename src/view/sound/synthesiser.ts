// Loaded at the first key press or touch: importing ZzFX opens an AudioContext, which browsers allow only then.

import { ZZFX } from 'zzfx';
import { type Layer, RECIPES, type SoundName } from './recipes.ts';

export const context = ZZFX.audioContext;

const built = new Map<SoundName, AudioBuffer>();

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
    for (let at = 0; at < samples.length; at++) mixed[start + at] += samples[at];
  }
  return buffer;
}

export function bufferOf(name: SoundName): AudioBuffer {
  const buffer = built.get(name) ?? build(RECIPES[name]);
  built.set(name, buffer);
  return buffer;
}
