import type { Level } from '../../level/level.ts';
import { prepareNavigation } from '../../sim/bots/navigation/navigation.ts';
import type { Rules } from '../../sim/rules.ts';

const SLICE_MS = 12;

/** Lets the page draw and answer. A message is used because a hidden tab would wait a second for a timer. */
function giveWay(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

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
