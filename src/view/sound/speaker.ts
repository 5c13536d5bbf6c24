import type { SoundName } from './recipes.ts';
import type { Loops } from './themes.ts';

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
  private mixer: { input: AudioNode; output: AudioNode } | undefined;
  private jukebox: ((loops: Loops) => void) | undefined;
  private tap: MediaStreamAudioDestinationNode | undefined;
  private readonly voices: Voice[] = [];
  private readonly lifetime = new AbortController();

  constructor() {
    const options = { capture: true, signal: this.lifetime.signal };
    // Every gesture counts, since a phone suspends audio again after a call or a locked screen.
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), options);
    // A hidden tab draws no frames, so nothing else would stop its music.
    document.addEventListener('visibilitychange', () => this.playLoops({}), options);
  }

  /** Asks the browser to allow sound, which it does only soon after a gesture. */
  wake(): void {
    this.start().catch(() => {});
  }

  /** `pan` is from -1, left, to 1. `rate` raises the pitch. */
  play(name: SoundName, gain: number, pan: number, rate: number): void {
    const { synthesiser, mixer, voices } = this;
    if (!synthesiser || !mixer || synthesiser.context.state !== 'running') return;
    const { currentTime } = synthesiser.context;
    const isFree = (voice: Voice) => voice.freeAtSeconds <= currentTime;
    if (voices.length < MOST_VOICES && !voices.some(isFree)) voices.push(new Voice(mixer.input));
    voices.find(isFree)?.play(synthesiser.nextVariantOf(name), gain, pan, rate);
  }

  /** Call it on every frame. The loops' code is fetched when there is first one to hear. */
  playLoops(loops: Loops): void {
    const { mixer, jukebox } = this;
    jukebox?.(loops);
    if (jukebox || !mixer || !(loops.musicGain || loops.ambienceGain)) return;
    this.jukebox = () => {};
    import('./jukebox.ts').then(
      ({ openJukebox }) => {
        this.jukebox = openJukebox(mixer.input);
      },
      () => {},
    );
  }

  /** All that is played, for a recording. There is none while the browser allows no sound. */
  stream(): MediaStream | undefined {
    const { synthesiser, mixer } = this;
    if (!mixer || synthesiser?.context.state !== 'running') return undefined;
    this.tap ??= mixer.output.connect(
      new MediaStreamAudioDestinationNode(synthesiser.context),
    ) as MediaStreamAudioDestinationNode;
    return this.tap.stream;
  }

  destroy(): void {
    this.playLoops({});
    this.lifetime.abort();
    this.mixer?.output.disconnect();
  }

  private async start(): Promise<void> {
    this.synthesiser ??= await import('./synthesiser.ts');
    const { context } = this.synthesiser;
    if (!this.lifetime.signal.aborted) this.mixer ??= this.synthesiser.openMixer();
    if (context.state !== 'running') await context.resume();
  }
}
