import type { SoundName } from './recipes.ts';

const MOST_VOICES = 24;
const GESTURES = ['pointerup', 'keydown'] as const;

type Synthesiser = typeof import('./synthesiser.ts');

/** Plays sounds, once the browser allows it. Until then, and without Web Audio, the game is silent. */
export class Speaker {
  private synthesiser: Synthesiser | undefined;
  private output: AudioNode | undefined;
  private voices = 0;
  private readonly lifetime = new AbortController();

  constructor() {
    const options = { capture: true, signal: this.lifetime.signal };
    // Every gesture counts, since a phone suspends audio again after a call or a locked screen.
    for (const gesture of GESTURES)
      addEventListener(gesture, () => void this.wake().catch(() => {}), options);
  }

  /** `pan` is from -1, left, to 1. `rate` raises the pitch. */
  play(name: SoundName, gain: number, pan: number, rate: number): void {
    const { synthesiser, output } = this;
    if (!synthesiser || !output || synthesiser.context.state !== 'running' || this.voices >= MOST_VOICES)
      return;
    const { context } = synthesiser;
    const source = new AudioBufferSourceNode(context, {
      buffer: synthesiser.bufferOf(name),
      playbackRate: rate,
    });
    const panner = new StereoPannerNode(context, { pan });
    source.connect(new GainNode(context, { gain })).connect(panner).connect(output);
    source.onended = () => {
      this.voices--;
      panner.disconnect();
    };
    this.voices++;
    source.start();
  }

  destroy(): void {
    this.lifetime.abort();
    this.output?.disconnect();
  }

  private async wake(): Promise<void> {
    this.synthesiser ??= await import('./synthesiser.ts');
    const { context } = this.synthesiser;
    if (!this.output && !this.lifetime.signal.aborted) {
      // Keeps eight bursts at once from clipping.
      this.output = new DynamicsCompressorNode(context, { threshold: -10, knee: 10 });
      this.output.connect(context.destination);
    }
    if (context.state !== 'running') await context.resume();
  }
}
