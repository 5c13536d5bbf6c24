import { COURSE_NAMES } from '../../level/arenas/courses.ts';
import { secondsText } from '../../replay/freeze-tag/trial-run.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { useDroppedFiles } from '../ui/files.ts';
import { countMedals, MOST_MEDALS, readBest } from './bests.ts';
import { MedalTimes, PRIZES } from './medals.tsx';

export const titleOf = (course: string): string => course[0].toUpperCase() + course.slice(1);

interface MenuProps {
  /** The course that has the focus. */
  current: string;
  onCourse(course: string): void;
  onFiles(files: File[]): void;
  onBack(): void;
}

export function Menu({ current, onCourse, onFiles, onBack }: MenuProps) {
  useDroppedFiles({ replays: onFiles });
  const medals = countMedals() ?? 0;
  return (
    <div class="screen">
      <section class="panel wide trial-menu">
        <header class="row">
          <h2>Time trial</h2>
          <span class="muted grow">Through every gate, against the clock and your own ghost.</span>
        </header>
        <div class="courses">
          {COURSE_NAMES.map((course) => {
            const best = readBest(course);
            return (
              <Button
                key={course}
                look={`course ${course}`}
                aria-label={titleOf(course)}
                aria-describedby={`best-${course}`}
                autofocus={course === current}
                onClick={() => onCourse(course)}
              >
                <b>{titleOf(course)}</b>
                <span id={`best-${course}`} class={best ? 'best' : 'best none'}>
                  {best ? `${secondsText(best.ticks)} s` : 'No time yet'}
                </span>
                <MedalTimes course={course} won={best?.medals ?? 0} />
              </Button>
            );
          })}
        </div>
        <div class="row prizes">
          <b>
            {medals} of {MOST_MEDALS} medals
          </b>
          <ul class="row grow" aria-label="Hats to win">
            {PRIZES.map(([hat, needed]) => (
              <li key={hat} class={medals >= needed ? 'won' : ''}>
                {hat} hat <small>{medals >= needed ? 'won' : `at ${needed}`}</small>
              </li>
            ))}
          </ul>
        </div>
        <div class="row">
          <Button onClick={onBack}>Back</Button>
          <span class="grow" />
          <FileButton look="accent" onFiles={onFiles}>
            Race a friend's run
          </FileButton>
        </div>
      </section>
    </div>
  );
}
