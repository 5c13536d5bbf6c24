import { clockTime } from '../../replay/clock-time.ts';
import { Button } from '../ui/button.tsx';
import { type Playhead, SPEEDS } from './playhead.ts';
import type { Readout } from './readout.ts';

/** Outlines on a 24-unit grid. Fonts draw these signs as emoji on some phones and not at all on others. */
const ICONS = {
  Play: 'M7 4l13 8-13 8z',
  Pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  'Back one tick': 'M5 6h2v12H5zM19 6l-9 6 9 6z',
  'Forward one tick': 'M17 6h2v12h-2zM5 6l9 6-9 6z',
};

interface IconButtonProps {
  name: keyof typeof ICONS;
  shortcut: string;
  look?: string;
  onClick(): void;
}

function IconButton({ name, shortcut, look = '', onClick }: IconButtonProps) {
  return (
    <Button look={`small icon ${look}`} aria-label={name} title={`${name} (${shortcut})`} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </Button>
  );
}

function Time({ readout, lastTick }: { readout: Readout; lastTick: number }) {
  const tick = readout.tick.value;
  return (
    <div class="time grow">
      <span>
        <strong>{clockTime(tick)}</strong> / {clockTime(lastTick)}
      </span>
      <span class="tick">tick {tick}</span>
    </div>
  );
}

/** Play, pause, step, speed and the time. */
export function TransportBar({
  playhead,
  ...time
}: {
  playhead: Playhead;
  readout: Readout;
  lastTick: number;
}) {
  const { isPlaying, speed } = time.readout;
  return (
    <>
      <IconButton name="Back one tick" shortcut="," onClick={() => playhead.nudge(-1)} />
      <IconButton
        name={isPlaying.value ? 'Pause' : 'Play'}
        shortcut="P"
        look="primary"
        onClick={() => playhead.togglePlay()}
      />
      <IconButton name="Forward one tick" shortcut="." onClick={() => playhead.nudge(1)} />
      <select
        aria-label="Speed"
        title="Speed (- and =)"
        value={speed.value}
        onChange={({ currentTarget }) => {
          playhead.speed = speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      <Time {...time} />
    </>
  );
}
