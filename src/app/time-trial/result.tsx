import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { COURSES, MEDALS } from '../../level/arenas/courses.ts';
import { secondsText } from '../../replay/freeze-tag/trial-run.ts';
import { seconds } from '../../sim/math/fixed.ts';
import type { Hat } from '../../view/outfits.ts';
import type { SettingsStore } from '../settings/store.ts';
import { Button, type Offer } from '../ui/button.tsx';
import { Gap } from './gauges.tsx';
import type { Ghost } from './ghost.ts';
import { Medal, MedalTimes } from './medals.tsx';

/** Jump also presses buttons, and a run ends with it held. */
const SETTLE_MS = 600;

export interface Result {
  run: Ghost;
  /** The best before this run, and the friend who was raced. */
  best: Ghost | undefined;
  friend: Ghost | undefined;
  wonHat: Hat | undefined;
}

function headline({ run, best, friend }: Result): string {
  if (friend && run.ticks < friend.ticks) return `You beat ${friend.runner}!`;
  if (run.medals > (best?.medals ?? 0)) return `${MEDALS[run.medals - 1]} medal!`;
  if (!best) return 'Finished!';
  return run.ticks < best.ticks ? 'New best!' : 'Not this time';
}

/** The first takes the focus, after `delayMs`. */
export function Offers({ offers, delayMs }: { offers: Offer[]; delayMs: number }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const timer = setTimeout(() => row.current?.querySelector('button')?.focus(), delayMs);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="row offers" ref={row}>
      {offers.map(({ label, look, run }) => (
        <Button key={label} look={look} onClick={run}>
          {label}
        </Button>
      ))}
    </div>
  );
}

interface ResultProps {
  result: Result;
  settings: SettingsStore;
  offers: Offer[];
  children: ComponentChildren;
}

export function ResultCard({ result, settings, offers, children }: ResultProps) {
  const { run, best, friend, wonHat } = result;
  const rival = friend ?? best;
  const won = Math.max(run.medals, best?.medals ?? 0);
  return (
    <section class="panel trial-result">
      <h2>{headline(result)}</h2>
      <p class="row time">
        {run.medals > 0 && <Medal rank={run.medals - 1} isWon />}
        <b>{secondsText(run.ticks)}</b>
        {rival && (
          <span class="stack">
            <Gap ticks={run.ticks - rival.ticks} />
            <small>{friend ? friend.runner : 'your best'}</small>
          </span>
        )}
      </p>
      <MedalTimes course={run.course} won={won} />
      {won < MEDALS.length && !wonHat && (
        <p>
          {MEDALS[won]} is {secondsText(run.ticks - seconds(COURSES[run.course].medalSeconds[won]))} s away.
        </p>
      )}
      <ol class="splits" aria-label="Split times">
        {run.splits.map((ticks, gate) => (
          <li key={ticks} class={rival && (ticks > rival.splits[gate] ? 'behind' : 'ahead')}>
            {secondsText(ticks)}
          </li>
        ))}
      </ol>
      {wonHat && (
        <p class="row prize">
          <b class="grow">You won the {wonHat} hat!</b>
          <Button
            look="small mint"
            aria-pressed={settings.current.hat === wonHat}
            onClick={() => settings.change({ hat: wonHat })}
          >
            Wear it
          </Button>
        </p>
      )}
      <Offers offers={offers} delayMs={SETTLE_MS} />
      {children}
    </section>
  );
}
