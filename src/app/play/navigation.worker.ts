import { type Navigation, prepareNavigation } from '../../sim/bots/navigation/navigation.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import type { Rules } from '../../sim/rules.ts';
import { giveWay } from '../../view/give-way.ts';
import { restoreLevel } from './cloned.ts';

/** Each order cancels the one before it. One with no work does only that. */
export interface Order {
  id: number;
  work?: { level: CompiledLevel; rules: Rules };
}

export type Report = { id: number; progress: number; navigation?: Navigation };

const REPORT_INTERVAL_MS = 50;

let latestId = 0;

async function follow({ id, work }: Order): Promise<void> {
  latestId = id;
  if (!work) return;
  const report = (news: Omit<Report, 'id'>) => self.postMessage({ id, ...news });
  const steps = prepareNavigation(restoreLevel(work.level), work.rules);
  for (let dueMs = performance.now() + REPORT_INTERVAL_MS; id === latestId; ) {
    const step = steps.next();
    if (step.done) return report({ progress: 1, navigation: step.value });
    if (performance.now() < dueMs) continue;
    report({ progress: step.value });
    await giveWay();
    dueMs = performance.now() + REPORT_INTERVAL_MS;
  }
}

// A rejected promise would not reach the page, as an error does.
self.onmessage = ({ data }: MessageEvent<Order>) => follow(data).catch(reportError);
