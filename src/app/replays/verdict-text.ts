import { clockTime } from '../../replay/clock-time.ts';
import type { Verdict } from '../../replay/verify.ts';

interface VerdictText {
  tone: 'waiting' | 'good' | 'warning' | 'bad';
  text: string;
}

/** The few words that the viewer shows about a replay's checksums. */
export function verdictText(verdict: Verdict, isDone: boolean): VerdictText {
  const { firstMismatchTick, checksumsCompared, repairs, cut, ticks } = verdict;
  if (!isDone && firstMismatchTick === null) return { tone: 'waiting', text: `Checking ${clockTime(ticks)}` };
  const notes = [
    cut && 'cut short',
    repairs > 0 && (repairs === 1 ? 'repaired once' : `repaired ${repairs} times`),
  ];
  const withNotes = (text: string) => [text, ...notes.filter(Boolean)].join(' · ');
  if (firstMismatchTick !== null)
    return { tone: 'bad', text: withNotes(`Checksums differ from tick ${firstMismatchTick}`) };
  if (checksumsCompared === 0) return { tone: 'warning', text: withNotes('No checksums to check') };
  return { tone: verdict.ok ? 'good' : 'warning', text: withNotes('Checksums hold') };
}
