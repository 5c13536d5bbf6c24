import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import type { Level } from '../../level/level.ts';
import { ReplayError } from '../../replay/format.ts';
import { seconds } from '../../sim/math/fixed.ts';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { Button } from '../ui/button.tsx';
import { useDroppedFiles } from '../ui/files.ts';
import { messageOf } from '../ui/message-of.ts';
import { ReplayCamera } from './camera.ts';
import { CameraPicker, FlyingAids } from './camera-picker.tsx';
import { InspectorButton, LazyInspector } from './inspector-button.tsx';
import { Playhead } from './playhead.ts';
import { Prescan } from './prescan.ts';
import { Readout } from './readout.ts';
import type { Scene } from './scene.ts';
import { Scrubber } from './scrubber.tsx';
import { Textures } from './textures.tsx';
import { TransportBar } from './transport-bar.tsx';
import { VideoButton, VideoMaker, VideoProgress } from './video-maker.tsx';

/** The prescan runs between frames, in slices short enough to leave them smooth. */
const PRESCAN_SLICE_MS = 8;
const SKIP_TICKS = seconds(5);

/** A replay that is dropped takes this one's place, unless it comes alone and the inspector is open to compare the two. */
function DroppedReplays({ open }: { open(replays: File[]): void }) {
  useDroppedFiles({ replays: open });
  return null;
}

/** Watches one replay. */
export class Viewer implements Screen {
  readonly content: ComponentChild;
  private readonly closed = new AbortController();
  private readonly prescan: Prescan;
  private readonly playhead: Playhead;
  private readonly camera: ReplayCamera;
  private readonly readout: Readout;
  private readonly videoMaker: VideoMaker;
  private readonly showsInspector = signal(false);
  private isLevelReady = false;
  /** Aborts when dropped replays may no longer take this one's place. */
  private opening = new AbortController();

  constructor(
    private readonly shell: Shell,
    { playback, level, name, other }: Scene,
    private readonly leave: (problem?: string) => void,
    replace: (replays: File[], signal: AbortSignal) => void,
  ) {
    this.prescan = new Prescan(playback);
    this.playhead = new Playhead(playback, this.prescan, shell.view);
    this.camera = new ReplayCamera(shell, playback);
    this.readout = new Readout(this.playhead, this.prescan);
    this.videoMaker = new VideoMaker(shell.view, playback, this.playhead, this.closed.signal);
    const { prescan, playhead, camera, readout, videoMaker } = this;
    const seek = (tick: number) => {
      playhead.seek(tick);
      readout.read();
    };
    const jump = (tick: number) => {
      // A comparison may end while a video is being recorded.
      if (videoMaker.video.value) return;
      playhead.isPlaying = false;
      this.showsInspector.value = true;
      seek(tick);
    };
    const open = (replays: File[]) => replace(replays, this.startOpening());
    this.showsInspector.value = other !== undefined;
    this.content = (
      <div class="replay-viewer">
        <DroppedReplays open={open} />
        <FlyingAids camera={camera} controls={shell.controls} />
        <div class="corner">
          <Button look="small" onClick={() => this.back()}>
            Back
          </Button>
          <p class="verdict" data-tone={readout.tone}>
            {readout.verdict}
          </p>
          {level.scenery.kind === 'quake' && (
            <Textures level={level} onLevel={(better) => this.showLevel(better)} />
          )}
        </div>
        <LazyInspector
          {...{ playback, name, other }}
          shownTick={readout.shownTick}
          followedSeat={camera.seat}
          isOpen={this.showsInspector}
          closed={this.closed.signal}
          onJump={jump}
          onOpen={open}
        />
        <div class="bar deck">
          <Scrubber {...{ playback, prescan, readout }} onSeek={seek} />
          <div class="row">
            <TransportBar {...{ playhead, readout }} lastTick={playback.lastTick} />
            <CameraPicker camera={camera} />
            <InspectorButton isOpen={this.showsInspector} />
            <VideoButton maker={videoMaker} />
          </div>
          <VideoProgress maker={videoMaker} />
        </div>
      </div>
    );
    videoMaker.video.subscribe((video) => video && this.opening.abort());
    addEventListener('keydown', (event) => this.pressKey(event), { signal: this.closed.signal });
    this.showLevel(level);
  }

  draw(elapsedMs: number, nowMs: number): void {
    if (!this.isLevelReady) return;
    this.guarded(() => this.drawMatch(elapsedMs, nowMs));
    this.readout.read();
  }

  back(): void {
    if (!this.videoMaker.cancel()) this.leave();
  }

  close(): void {
    this.closed.abort();
    this.opening.abort();
    this.shell.controls.enabled = false;
  }

  private startOpening(): AbortSignal {
    this.opening.abort();
    this.opening = new AbortController();
    return this.opening.signal;
  }

  private showLevel(level: Level): void {
    if (this.closed.signal.aborted) return;
    this.isLevelReady = false;
    this.shell.view.setLevel(level).then(
      () => this.begin(),
      (error) => this.fail(error),
    );
  }

  private begin(): void {
    if (this.closed.signal.aborted) return;
    this.isLevelReady = true;
    this.playhead.seek(this.playhead.tick);
    this.prescanSome();
  }

  private drawMatch(elapsedMs: number, nowMs: number): void {
    const { playhead, camera } = this;
    const { frame } = camera;
    playhead.advance(elapsedMs);
    camera.update();
    frame.nowMs = nowMs;
    frame.fraction = playhead.fraction;
    frame.speed = playhead.isMoving ? playhead.speed : 0;
    this.shell.view.draw(frame);
    this.videoMaker.addFrame(camera.isFlying.value ? '' : camera.names.value[camera.seat.value]);
  }

  private prescanSome(): void {
    if (this.prescan.isDone || this.closed.signal.aborted) return;
    const untilMs = performance.now() + PRESCAN_SLICE_MS;
    this.guarded(() => this.prescan.advance(() => performance.now() < untilMs));
    setTimeout(() => this.prescanSome());
  }

  /** A made-up snapshot may only show itself when it is simulated or drawn. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ReplayError)) reportError(error);
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (!this.closed.signal.aborted) this.leave(`Cannot play this replay: ${messageOf(error)}.`);
  }

  private pressKey(event: KeyboardEvent): void {
    // While flying, the keys bound to movement have been taken already.
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const { code, target } = event;
    const worksControl =
      (code === 'Space' && target instanceof Element && target.matches('button, select')) ||
      (code.startsWith('Arrow') && target instanceof HTMLSelectElement);
    // While a video is recorded, only the camera can be changed.
    const isBarred = this.videoMaker.video.value && !/^(Digit|KeyF)/.test(code);
    const action = worksControl || isBarred ? undefined : this.actionFor(code);
    if (!action) return;
    event.preventDefault();
    action();
  }

  private actionFor(code: string): (() => void) | undefined {
    const { playhead, camera } = this;
    if (/^Digit[1-8]$/.test(code)) return () => camera.follow(Number(code.at(-1)) - 1);
    return {
      Space: () => playhead.togglePlay(),
      KeyP: () => playhead.togglePlay(),
      Comma: () => playhead.nudge(-1),
      Period: () => playhead.nudge(1),
      ArrowLeft: () => playhead.seek(playhead.tick - SKIP_TICKS),
      ArrowRight: () => playhead.seek(playhead.tick + SKIP_TICKS),
      Minus: () => playhead.changeSpeed(-1),
      Equal: () => playhead.changeSpeed(1),
      KeyI: () => {
        this.showsInspector.value = !this.showsInspector.value;
      },
      KeyF: () => camera.setFlying(!camera.isFlying.value),
    }[code];
  }
}
