import { signal } from '@preact/signals';
import type { World } from '../../sim/world.ts';
import type { GameView } from '../../view/game-view.ts';
import { TEAMS } from '../../view/teams.ts';

export const VIDEO_SECONDS = 10;
const LONGEST_SIDE_PX = 1280;
const FRAMES_PER_SECOND = 30;
const BITS_PER_SECOND = 5_000_000;
const INK = '#1d2455';

/**
 * Records the view in real time, in whichever format the browser prefers. Each frame is copied to a canvas of
 * its own, since the view's changes size with the frame rate and has no HUD.
 */
export class Video {
  /** From 0 to 1. */
  readonly progress = signal(0);
  /** Settles when the recording stops. It is undefined if that was cancelled. */
  readonly file: Promise<Blob | undefined>;
  private readonly canvas = document.createElement('canvas');
  private readonly pen = this.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  private readonly recorder: MediaRecorder;
  private startedAtMs: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private settle: (file?: Blob) => void = () => {};

  constructor(private readonly view: GameView) {
    const { clientWidth, clientHeight } = view.canvas;
    const scale = Math.min(devicePixelRatio, LONGEST_SIDE_PX / Math.max(clientWidth, clientHeight));
    // Encoders want even sizes.
    const even = (length: number) => 2 * Math.ceil((length * scale) / 2);
    Object.assign(this.canvas, { width: even(clientWidth), height: even(clientHeight) });
    const stream = this.canvas.captureStream(FRAMES_PER_SECOND);
    for (const track of view.soundStream()?.getAudioTracks() ?? []) stream.addTrack(track);
    this.recorder = new MediaRecorder(stream, { videoBitsPerSecond: BITS_PER_SECOND });
    this.file = new Promise<Blob | undefined>((resolve, reject) => {
      this.settle = resolve;
      this.recorder.ondataavailable = ({ data }) => resolve(data);
      this.recorder.onerror = () => reject(new Error('the browser could not encode it'));
    }).finally(() => {
      clearTimeout(this.timer);
      for (const track of stream.getVideoTracks()) track.stop();
    });
  }

  /** Call it straight after the view has drawn. The first call starts the recording. */
  addFrame(world: World, caption: string): void {
    const { canvas, pen, recorder } = this;
    pen.drawImage(this.view.canvas, 0, 0, canvas.width, canvas.height);
    this.writeOver(world, caption);
    if (this.startedAtMs === undefined) {
      this.startedAtMs = performance.now();
      recorder.start();
      this.timer = setTimeout(() => recorder.stop(), VIDEO_SECONDS * 1000);
    }
    this.progress.value = (performance.now() - this.startedAtMs) / (VIDEO_SECONDS * 1000);
  }

  cancel(): void {
    this.settle();
    this.recorder.stop();
  }

  /** The score, whose camera it is, and the game's name. */
  private writeOver({ game }: World, caption: string): void {
    const { pen } = this;
    const { width, height } = this.canvas;
    const size = Math.min(width, height) / 20;
    const write = (text: string, x: number, y: number, align: CanvasTextAlign, color = '#fff') => {
      Object.assign(pen, { textAlign: align, fillStyle: color });
      pen.strokeText(text, x, y, width / 2);
      pen.fillText(text, x, y, width / 2);
    };
    const setSize = (px: number) =>
      Object.assign(pen, { font: `700 ${px}px Fredoka, sans-serif`, lineWidth: px / 5 });
    Object.assign(pen, { strokeStyle: INK, lineJoin: 'round' });
    setSize(size);
    write(caption, size, height - size, 'left');
    write('Coldsnap', width - size, height - size, 'right');
    setSize(1.6 * size);
    write(':', width / 2, 2 * size, 'center');
    pen.strokeStyle = '#fff';
    for (const [team, { color }] of TEAMS.entries()) {
      const x = width / 2 + (team - 0.5) * size;
      write(`${game.scores[team]}`, x, 2 * size, team ? 'left' : 'right', `#${color.toString(16)}`);
    }
  }
}
