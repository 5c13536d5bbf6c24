import { startingTeam } from '../../sim/seats.ts';
import { TEAMS } from '../../view/teams.ts';
import type { Action } from '../input/bindings.ts';
import type { Controls } from '../input/controls.ts';
import { TouchLayer } from '../input/touch.tsx';
import { Button } from '../ui/button.tsx';
import type { ReplayCamera } from './camera.ts';

const FLY = 'fly';
const FLYING_BUTTONS = { jump: 'Up', slide: 'Down' };

export function CameraPicker({ camera }: { camera: ReplayCamera }) {
  const { showsScores } = camera;
  const seats = [...camera.names.value.entries()];
  const flipScores = () => {
    showsScores.value = !showsScores.value;
  };
  return (
    <>
      <select
        class="camera"
        aria-label="Camera"
        title="Camera (1 to 8, and F to fly)"
        value={camera.isFlying.value ? FLY : camera.seat.value}
        onChange={({ currentTarget: { value } }) =>
          value === FLY ? camera.setFlying(true) : camera.follow(Number(value))
        }
      >
        {TEAMS.map(({ name: teamName }, team) => (
          <optgroup key={teamName} label={teamName}>
            {seats
              .filter(([seat]) => startingTeam(seat) === team)
              .map(([seat, name]) => (
                <option key={seat} value={seat}>{`${seat + 1} · ${name}`}</option>
              ))}
          </optgroup>
        ))}
        <option value={FLY}>Fly free</option>
      </select>
      <Button look="small" aria-pressed={showsScores.value} onClick={flipScores}>
        Scores
      </Button>
    </>
  );
}

/** What flying needs on the screen: a reminder of the keys, or a stick and buttons. */
export function FlyingAids({ camera, controls }: { camera: ReplayCamera; controls: Controls }) {
  const keys = (...actions: Action[]) =>
    actions.map((action) => <kbd key={action}>{controls.label(action)}</kbd>);
  return (
    camera.isFlying.value && (
      <div class="flying">
        <TouchLayer controls={controls} buttons={FLYING_BUTTONS} />
        <p class="bar reminder">
          Click to look · {keys('forward', 'left', 'back', 'right')} move · {keys('jump')} up ·{' '}
          {keys('slide')} down
        </p>
      </div>
    )
  );
}
