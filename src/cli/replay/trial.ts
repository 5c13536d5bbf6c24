import { loadCourse, MEDALS } from '../../level/arenas/courses.ts';
import { ReplayError } from '../../replay/format.ts';
import type { Replay } from '../../replay/freeze-tag/header.ts';
import { isTrial, secondsText, simulateRun } from '../../replay/freeze-tag/trial-run.ts';
import { isGameReplay, type ReplayFile } from './load.ts';

/** What `verify` adds for a run of the time trial: its record, or why it is none. */
export function judgeTrial({ replay }: ReplayFile): { fields: object; line: string } | undefined {
  if (isGameReplay(replay) || !isTrial(replay as Replay)) return undefined;
  try {
    const { medals, ...run } = simulateRun(replay as Replay);
    const medal = medals > 0 ? MEDALS[medals - 1].toLowerCase() : null;
    const seconds = secondsText(run.ticks);
    return {
      fields: { record: { ...run, seconds: Number(seconds), medal } },
      line: `Time trial on ${loadCourse(run.course).title}: ${seconds} s by ${run.runner}, ${medal ?? 'no medal'}.`,
    };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return {
      fields: { ok: false, record: null, error: error.message },
      line: `It is no record: ${error.message}.`,
    };
  }
}
