// What is shown over a run.

import type { ReadonlySignal } from '@preact/signals';
import { secondsText } from '../../replay/freeze-tag/trial-run.ts';
import type { Rules } from '../../sim/rules.ts';
import type { Controls } from '../input/controls.ts';

/** The end of the speedometer's scale, in map units a second. */
const TOP_SPEED = 800;

export interface Split {
  gate: number;
  ticks: number;
  /** How far behind the ghost, if there is one. */
  behind: number | undefined;
}

export function Gap({ ticks }: { ticks: number }) {
  return (
    <span class={ticks > 0 ? 'gap behind' : 'gap ahead'}>
      {ticks > 0 ? '+' : '−'}
      {secondsText(Math.abs(ticks))}
    </span>
  );
}

interface ClockProps {
  ticks: ReadonlySignal<number>;
  split: ReadonlySignal<Split | undefined>;
  gates: number;
}

export function Clock({ ticks, split: { value: split }, gates }: ClockProps) {
  return (
    <div class="trial-clock">
      <div class="bar">
        <b role="timer">
          {[...secondsText(ticks.value)].map((char, at) => (
            <i key={at} class={char === '.' ? '' : 'digit'}>
              {char}
            </i>
          ))}
        </b>
        <span>
          {split?.gate ?? 0} of {gates} gates
        </span>
      </div>
      {split && (
        <p key={split.gate} class="split">
          {split.behind === undefined ? (
            <span class="gap">{secondsText(split.ticks)}</span>
          ) : (
            <Gap ticks={split.behind} />
          )}
        </p>
      )}
    </div>
  );
}

export function Speedometer({
  speed: { value: speed },
  rules,
}: {
  speed: ReadonlySignal<number>;
  rules: Rules;
}) {
  const pace = speed > rules.slideDiveSpeed + 10 ? 'flying' : speed > rules.runSpeed + 10 ? 'fast' : '';
  return (
    <div class={`speedometer ${pace}`} style={{ '--speed': Math.min(1, speed / TOP_SPEED) }}>
      <b>{speed}</b>
      <small>speed</small>
    </div>
  );
}

/** The technique that the next medal takes, in the buttons of the device in use. */
export function Tip({ medals, controls }: { medals: number; controls: Controls }) {
  const [slide, jump] = (['slide', 'jump'] as const).map((action) => (
    <kbd key={action}>{controls.label(action)}</kbd>
  ));
  if (medals === 0) return <span>Hold {slide} to slide downhill, over ice and round corners.</span>;
  if (medals === 1)
    return (
      <span>
        Dive-hop: tap {slide} at a run, then hold {jump} to keep the speed.
      </span>
    );
  return <span>Strafe jump: hold {jump}, move forward and sideways, and turn slowly to that side.</span>;
}
