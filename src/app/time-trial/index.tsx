// The time trial. The page loads this on demand.

import './time-trial.css';
import { COURSE_NAMES } from '../../level/arenas/courses.ts';
import type { Replay } from '../../replay/freeze-tag/header.ts';
import { timeTrial } from '../../sim/modes/time-trial/index.ts';
import { MODE_VIEWS } from '../../view/modes/index.ts';
import { timeTrialView } from '../../view/modes/time-trial/index.ts';
import { cannot } from '../replays/open-files.ts';
import { readReplayFile } from '../replays/read-file.ts';
import type { Shell } from '../shell.ts';
import { notify } from '../ui/notices.tsx';
import { type Ghost, ghostOf } from './ghost.ts';
import { Menu } from './menu.tsx';
import { RaceScreen } from './race-screen.tsx';

MODE_VIEWS[timeTrial.name] = timeTrialView;

/** Races the run in a file, unless the screen that it was given to has `closed` by then. */
async function openFiles(shell: Shell, files: File[], closed: AbortSignal): Promise<void> {
  try {
    if (files.length > 1) throw new Error('open one run at a time');
    const replay = await readReplayFile(files[0], closed);
    if (!closed.aborted) raceRun(shell, replay);
  } catch (error) {
    if (!closed.aborted) notify(cannot(`race ${files[0].name}`, error));
  }
}

function race(shell: Shell, course: string, friend?: Ghost): void {
  const exits = {
    showCourses: () => openTimeTrial(shell, course),
    openFiles: (files: File[], closed: AbortSignal) => openFiles(shell, files, closed),
  };
  const screen = new RaceScreen(shell, exits, course, friend);
  shell.show(screen);
  screen.open().catch(reportError);
}

/** Throws a `ReplayError`, and leaves the screen as it is, unless the replay is a fair run. */
export function raceRun(shell: Shell, replay: Replay): void {
  const friend = ghostOf(replay);
  race(shell, friend.course, friend);
}

export function openTimeTrial(shell: Shell, current = COURSE_NAMES[0]): void {
  const closing = new AbortController();
  const back = () => shell.showTitle();
  const content = (
    <Menu
      current={current}
      onCourse={(course) => race(shell, course)}
      onFiles={(files) => openFiles(shell, files, closing.signal)}
      onBack={back}
    />
  );
  shell.show({ content, back, close: () => closing.abort() });
}
