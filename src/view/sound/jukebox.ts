import { compose, MUSIC_SAMPLE_RATE, type Theme } from './music.ts';

/** The time constant of a fade. It is all but over after five of them. */
const FADE_SECONDS = 0.25;

/** Loops one theme at a time, and fades from each to the next. */
export class Jukebox {
  private readonly output: AudioNode;
  private readonly loops = new Map<Theme, AudioBuffer>();
  private playing: { theme: Theme; source: AudioBufferSourceNode; fader: GainNode; gain: number } | undefined;

  constructor(output: AudioNode) {
    this.output = output;
    // Both are made now, so that neither stops a frame in a fight.
    for (const theme of ['lobby', 'lastPenguin'] as const) {
      const samples = compose(theme);
      const buffer = output.context.createBuffer(1, samples.length, MUSIC_SAMPLE_RATE);
      buffer.copyToChannel(samples, 0);
      this.loops.set(theme, buffer);
    }
  }

  play(theme: Theme | undefined, gain: number): void {
    const { context } = this.output;
    if (this.playing && this.playing.theme !== theme) {
      const { source, fader } = this.playing;
      this.fadeTo(0);
      source.onended = () => fader.disconnect();
      source.stop(context.currentTime + 5 * FADE_SECONDS);
      this.playing = undefined;
    }
    if (theme && !this.playing) {
      const source = new AudioBufferSourceNode(context, { buffer: this.loops.get(theme), loop: true });
      this.playing = { theme, source, fader: new GainNode(context, { gain: 0 }), gain: 0 };
      source.connect(this.playing.fader).connect(this.output);
      source.start();
    }
    this.fadeTo(gain);
  }

  private fadeTo(gain: number): void {
    if (!this.playing || this.playing.gain === gain) return;
    this.playing.gain = gain;
    this.playing.fader.gain.setTargetAtTime(gain, this.output.context.currentTime, FADE_SECONDS);
  }
}
