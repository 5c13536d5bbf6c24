import { fromBase64, toBase64 } from '../../replay/base64.ts';
import { readReplay } from '../../replay/freeze-tag/index.ts';
import { simulateRun } from '../../replay/freeze-tag/trial-run.ts';
import { notify } from '../ui/notices.tsx';
import { readBest, writeBest } from './bests.ts';
import { type Ghost, ghostOf } from './ghost.ts';

export function bestFile(course: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    const best = readBest(course);
    return best && (fromBase64(best.file) as Uint8Array<ArrayBuffer>);
  } catch {
    return undefined;
  }
}

/** A stored run that is damaged, or of an earlier course, has no ghost, and gives way to the next run. */
export function bestGhost(course: string): Ghost | undefined {
  try {
    const file = bestFile(course);
    return file && ghostOf(readReplay(file));
  } catch {
    return undefined;
  }
}

/** Stores a run if it is the fastest of its course, and returns whether it was. Throws if it is no run. */
export function keepIfBest(file: Uint8Array): boolean {
  const { course, ticks, medals } = simulateRun(readReplay(file));
  if ((bestGhost(course)?.ticks ?? Number.POSITIVE_INFINITY) <= ticks) return false;
  if (!writeBest(course, { ticks, medals, file: toBase64(file) }))
    notify('This browser would not store your run. Save it as a file to keep it.');
  return true;
}
