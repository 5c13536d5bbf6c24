import { inSlices } from '../give-way.ts';
import { AMBIENCE_SAMPLE_RATE, ambienceOf } from './ambience.ts';
import { compose, MUSIC_SAMPLE_RATE } from './music.ts';
import type { Loops } from './themes.ts';

/** The time constant of a fade. It is all but over after five of them. */
const FADE_SECONDS = 0.25;
/** A loop takes a few megabytes. A match needs the lobby's, its arena's and the last penguin's. */
const MOST_KEPT = 3;

type Make<Name> = (name: Name) => Generator<void, Float32Array<ArrayBuffer>[]>;

/** Plays one loop at a time, and fades from each to the next. A loop is made in slices, so that no frame waits. */
class Deck<Name> {
  /** The one played longest ago comes first. Undefined while it is being made. */
  private readonly kept = new Map<Name, AudioBuffer | undefined>();
  private playing: { name: Name; source: AudioBufferSourceNode; fader: GainNode; gain: number } | undefined;

  constructor(
    private readonly output: AudioNode,
    private readonly sampleRate: number,
    private readonly make: Make<Name>,
  ) {}

  play(name: Name | undefined, gain: number): void {
    const { context } = this.output;
    const wanted = gain > 0 ? name : undefined;
    if (this.playing && this.playing.name !== wanted) {
      const { source, fader } = this.playing;
      this.fadeTo(0);
      source.onended = () => fader.disconnect();
      source.stop(context.currentTime + 5 * FADE_SECONDS);
      this.playing = undefined;
    }
    if (wanted && !this.playing) this.start(wanted);
    this.fadeTo(gain);
  }

  private async prepare(name: Name): Promise<void> {
    const { kept, sampleRate } = this;
    if (kept.has(name)) return;
    if (kept.size === MOST_KEPT) kept.delete([...kept.keys()][0]);
    kept.set(name, undefined);
    const channels = await inSlices(this.make(name));
    const buffer = this.output.context.createBuffer(channels.length, channels[0].length, sampleRate);
    for (const [channel, samples] of channels.entries()) buffer.copyToChannel(samples, channel);
    if (kept.has(name)) kept.set(name, buffer);
  }

  private start(name: Name): void {
    const { output, kept } = this;
    const buffer = kept.get(name);
    void this.prepare(name);
    if (!buffer) return;
    kept.delete(name);
    kept.set(name, buffer);
    const source = new AudioBufferSourceNode(output.context, { buffer, loop: true });
    this.playing = { name, source, fader: new GainNode(output.context, { gain: 0 }), gain: 0 };
    source.connect(this.playing.fader).connect(output);
    source.start();
  }

  private fadeTo(gain: number): void {
    if (!this.playing || this.playing.gain === gain) return;
    this.playing.gain = gain;
    this.playing.fader.gain.setTargetAtTime(gain, this.output.context.currentTime, FADE_SECONDS);
  }
}

/** Returns what plays the music and the ambience. */
export function openJukebox(output: AudioNode): (loops: Loops) => void {
  const music = new Deck(output, MUSIC_SAMPLE_RATE, compose);
  const ambience = new Deck(output, AMBIENCE_SAMPLE_RATE, ambienceOf);
  return ({ theme, musicGain = 0, place, ambienceGain = 0 }) => {
    music.play(theme, musicGain);
    ambience.play(place, ambienceGain);
  };
}
