import { COURSES, MEDALS } from '../../level/arenas/courses.ts';
import { HAT_MEDALS } from '../../view/outfits.ts';

export const PRIZES = Object.entries(HAT_MEDALS);

export function Medal({ rank, isWon }: { rank: number; isWon: boolean }) {
  const name = MEDALS[rank];
  return (
    <span
      class={`medal ${name.toLowerCase()} ${isWon ? 'won' : ''}`}
      role="img"
      aria-label={isWon ? name : `${name}, not won yet`}
    />
  );
}

/** A course's three medals, each with its time. */
export function MedalTimes({ course, won }: { course: string; won: number }) {
  return (
    <span class="medal-times">
      {COURSES[course].medalSeconds.map((seconds, rank) => (
        <span key={rank}>
          <Medal rank={rank} isWon={rank < won} />
          {seconds.toFixed(1)}
        </span>
      ))}
    </span>
  );
}
