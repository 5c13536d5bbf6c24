import { clockTime } from '../../replay/clock-time.ts';
import type { Playback } from '../../replay/freeze-tag/playback.ts';
import type { Prescan } from './prescan.ts';
import type { Readout } from './readout.ts';

/** The track has about this many pixels, so marks of one kind that are any closer are drawn once. */
const MARK_PLACES = 1000;

interface TrackProps {
  playback: Playback;
  prescan: Prescan;
  readout: Readout;
}

function percentAt({ firstTick, lastTick }: Playback, tick: number): number {
  return (100 * (tick - firstTick)) / Math.max(1, lastTick - firstTick);
}

/** It reads no signal that changes on every frame, so it is not redrawn with the slider. */
function Marks({ playback, prescan, readout }: TrackProps) {
  const { timeline, lastTick } = playback;
  const marks = new Map<string, { look: string; left: string; width?: string }>();
  const add = (look: string, tick: number, untilTick?: number) => {
    const left = percentAt(playback, tick);
    const width = untilTick === undefined ? undefined : `${percentAt(playback, untilTick) - left}%`;
    marks.set(`${look} ${Math.round((left * MARK_PLACES) / 100)}`, { look, left: `${left}%`, width });
  };
  for (const [index, { firstTick }] of timeline.entries()) {
    const gapFrom = timeline[index - 1]?.lastTick ?? firstTick;
    if (gapFrom < firstTick) add('gap', gapFrom, firstTick);
  }
  for (const { kind, team, tick } of prescan.marks.slice(0, readout.markCount.value))
    add(`${kind} team${team}`, tick);
  if (readout.mismatchTick.value !== null) add('mismatch', readout.mismatchTick.value, lastTick);
  return [...marks].map(([key, { look, ...style }]) => (
    <span key={key} class={`mark ${look}`} style={style} />
  ));
}

/** The timeline: a native slider over a track that shows freezes, rounds, gaps and the first bad checksum. */
export function Scrubber({ onSeek, ...track }: TrackProps & { onSeek(tick: number): void }) {
  const { playback, readout } = track;
  const tick = readout.tick.value;
  const style = {
    '--played': `${percentAt(playback, tick)}%`,
    '--prescanned': `${percentAt(playback, readout.prescannedTick.value)}%`,
  };
  return (
    <div class="scrubber">
      <div class="track" aria-hidden="true" style={style}>
        <Marks {...track} />
      </div>
      <input
        type="range"
        min={playback.firstTick}
        max={playback.lastTick}
        value={tick}
        aria-label="Timeline"
        aria-valuetext={clockTime(tick)}
        onInput={({ currentTarget }) => onSeek(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
