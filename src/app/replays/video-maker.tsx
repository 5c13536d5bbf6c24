import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clockTime } from '../../replay/clock-time.ts';
import type { Playback } from '../../replay/freeze-tag/playback.ts';
import { seconds } from '../../sim/math/fixed.ts';
import type { GameView } from '../../view/game-view.ts';
import { Button } from '../ui/button.tsx';
import { download, useDroppedFiles } from '../ui/files.ts';
import { messageOf } from '../ui/message-of.ts';
import { notify } from '../ui/notices.tsx';
import type { Playhead } from './playhead.ts';
import { VIDEO_SECONDS, Video } from './video.ts';

/** Saves the next 10 s of a replay as a video, or its last 10 s if less is left. */
export class VideoMaker {
  /** The one being recorded. */
  readonly video = signal<Video | undefined>(undefined);

  constructor(
    private readonly view: GameView,
    private readonly playback: Playback,
    private readonly playhead: Playhead,
    closed: AbortSignal,
  ) {
    const stopIfHidden = () => {
      if (document.hidden && this.cancel()) notify('The video was not saved: this tab has to stay in front.');
    };
    document.addEventListener('visibilitychange', stopIfHidden, { signal: closed });
    closed.addEventListener('abort', () => this.cancel());
  }

  async save(): Promise<void> {
    const { playback, playhead } = this;
    if (this.video.value) return;
    try {
      const video = new Video(this.view);
      this.video.value = video;
      Object.assign(playhead, { speed: 1, isPlaying: true });
      playhead.seek(Math.min(playhead.tick, playback.lastTick - seconds(VIDEO_SECONDS)));
      const arena = playback.replay.header.level.name.replace(/[^\w-]+/g, '_');
      const name = `coldsnap-${arena}-${clockTime(playhead.tick).replaceAll(':', '-')}`;
      const file = await video.file;
      if (file) download(`${name}.${file.type.includes('mp4') ? 'mp4' : 'webm'}`, file);
    } catch (error) {
      notify(`The video was not saved: ${messageOf(error)}.`);
    }
    this.video.value = undefined;
    playhead.isPlaying = false;
  }

  /** Call it straight after the view has drawn. */
  addFrame(caption: string): void {
    const { playhead, playback } = this;
    if (playhead.tick === playhead.shownTick) this.video.value?.addFrame(playback.world, caption);
  }

  /** Returns whether there was anything to cancel. */
  cancel(): boolean {
    this.video.value?.cancel();
    return this.video.value !== undefined;
  }
}

export function VideoButton({ maker }: { maker: VideoMaker }) {
  const title = `Saves the next ${VIDEO_SECONDS} s, through this camera`;
  return (
    <Button look="small" title={title} onClick={() => maker.save()}>
      Save video
    </Button>
  );
}

/** Whatever a file did to the viewer would show in the video, or end it. */
function RefusedFiles() {
  const refuse = async () => void notify('A video is being recorded. Drop that again once it is saved.');
  useDroppedFiles({ replays: refuse, maps: refuse });
  return null;
}

/** Covers the viewer's controls while a video is recorded. */
export function VideoProgress({ maker }: { maker: VideoMaker }) {
  const video = maker.video.value;
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    cancel.current?.focus();
    return video && (() => void setTimeout(() => before?.focus()));
  }, [video]);
  if (!video) return null;
  return (
    <div class="recording">
      <RefusedFiles />
      <b>Recording {VIDEO_SECONDS} s</b>
      <progress aria-label="Recording" value={video.progress} />
      <Button ref={cancel} look="small" onClick={() => maker.cancel()}>
        Cancel
      </Button>
    </div>
  );
}
