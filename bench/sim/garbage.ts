interface HeapNode {
  selfSize: number;
  children: HeapNode[];
}

/** Sends a command of the DevTools protocol, which Node and Chromium both speak. */
export type DevTools = (method: string, parameters?: object) => Promise<unknown>;

const SAMPLE_BYTES = 64;
/** Code that an engine has not optimised yet, or has just thrown away, boxes its numbers. */
const WARM_UP_PASSES = 4;

const sizeOf = (node: HeapNode): number =>
  node.children.reduce((sum, child) => sum + sizeOf(child), node.selfSize);

/** All that the heap profiler sees allocated, collected or not, over the ticks that `play` says it ran. */
export async function bytesPerTick(send: DevTools, play: () => number | Promise<number>): Promise<number> {
  for (let pass = 0; pass < WARM_UP_PASSES; pass++) await play();
  await send('HeapProfiler.startSampling', {
    samplingInterval: SAMPLE_BYTES,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  const ticks = await play();
  const { profile } = (await send('HeapProfiler.stopSampling')) as { profile: { head: HeapNode } };
  return sizeOf(profile.head) / ticks;
}
