import type { Jukebox } from './jukebox.ts';
import type { Theme } from './music.ts';
import type { SoundName } from './recipes.ts';

const MOST_VOICES = 24;
/** A sound starts with the next block of audio, so it ends a little late too. */
const LATE_START_SECONDS = 0.03;
const GESTURES = ['pointerup', 'keydown'] as const;

type Synthesiser = typeof import('./synthesiser.ts');

/** Plays one sound at a time. Making its nodes costs more than starting a sound, so they are used again. */
class Voice {
  /** On the audio clock. */
  freeAtSeconds = 0;
  private readonly gain: GainNode;
  private readonly panner: StereoPannerNode;

  constructor(output: AudioNode) {
    this.gain = new GainNode(output.context);
    this.panner = new StereoPannerNode(output.context);
    this.gain.connect(this.panner).connect(output);
  }

  play(buffer: AudioBuffer, gain: number, pan: number, rate: number): void {
    const { context } = this.gain;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
    this.gain.gain.value = gain;
    this.panner.pan.value = pan;
    source.connect(this.gain);
    source.start();
    this.freeAtSeconds = context.currentTime + buffer.duration / rate + LATE_START_SECONDS;
  }
}

/** Plays sounds, once the browser allows it. Until then, and without Web Audio, the game is silent. */
export class Speaker {
  private synthesiser: Synthesiser | undefined;
  private output: AudioNode | undefined;
  private jukebox: Jukebox | 'loading' | undefined;
  private tap: MediaStreamAudioDestinationNode | undefined;
  private readonly voices: Voice[] = [];
  private readonly lifetime = new AbortController();

  constructor() {
    const options = { capture: true, signal: this.lifetime.signal };
    // Every gesture counts, since a phone suspends audio again after a call or a locked screen.
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), options);
    // A hidden tab draws no frames, so nothing else would stop its music.
    document.addEventListener('visibilitychange', () => this.playMusic(undefined, 0), options);
  }

  /** Asks the browser to allow sound, which it does only soon after a gesture. */
  wake(): void {
    this.start().catch(() => {});
  }

  /** `pan` is from -1, left, to 1. `rate` raises the pitch. */
  play(name: SoundName, gain: number, pan: number, rate: number): void {
    const { synthesiser, output, voices } = this;
    if (!synthesiser || !output || synthesiser.context.state !== 'running') return;
    const { currentTime } = synthesiser.context;
    const isFree = (voice: Voice) => voice.freeAtSeconds <= currentTime;
    if (voices.length < MOST_VOICES && !voices.some(isFree)) voices.push(new Voice(output));
    voices.find(isFree)?.play(synthesiser.bufferOf(name), gain, pan, rate);
  }

  /** Call it on every frame. The music's code is fetched when there is first some to hear. */
  playMusic(theme: Theme | undefined, gain: number): void {
    const { output, jukebox } = this;
    const wanted = gain > 0 ? theme : undefined;
    if (typeof jukebox === 'object') jukebox.play(wanted, gain);
    if (jukebox || !wanted || !output) return;
    this.jukebox = 'loading';
    import('./jukebox.ts').then(
      ({ Jukebox }) => {
        this.jukebox = new Jukebox(output);
      },
      () => {},
    );
  }

  /** All that is played, for a recording. There is none while the browser allows no sound. */
  stream(): MediaStream | undefined {
    const { synthesiser, output } = this;
    if (!output || synthesiser?.context.state !== 'running') return undefined;
    this.tap ??= output.connect(
      new MediaStreamAudioDestinationNode(synthesiser.context),
    ) as MediaStreamAudioDestinationNode;
    return this.tap.stream;
  }

  destroy(): void {
    this.playMusic(undefined, 0);
    this.lifetime.abort();
    this.output?.disconnect();
  }

  private async start(): Promise<void> {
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
