import type { Level } from '../../level/level.ts';
import { prepareNavigation } from '../../sim/bots/navigation/navigation.ts';
import type { Rules } from '../../sim/rules.ts';
import { giveWay, SLICE_MS } from '../../view/give-way.ts';

/** Finds the bots' ways round a level, a slice at a time, for as long as `keepGoing` says to. */
export async function prepareBots(
  level: Level,
  rules: Rules,
  keepGoing: (progress: number) => boolean,
): Promise<void> {
  let sliceEndMs = performance.now() + SLICE_MS;
  for (const progress of prepareNavigation(level.physics, rules)) {
    if (performance.now() < sliceEndMs) continue;
    await giveWay();
    if (!keepGoing(progress)) return;
    sliceEndMs = performance.now() + SLICE_MS;
  }
}
