import { Session } from 'node:inspector/promises';
import { fileURLToPath } from 'node:url';
import type { LevelData } from '../../src/sim/level-data.ts';
import type { Host } from '../../tests/support/index.ts';
import { openTimedPage } from '../timed-page.ts';
import { bytesPerTick, type DevTools } from './garbage.ts';
import { mapValues, SimulationBench } from './measure.ts';

export type SimulationFigures = Awaited<ReturnType<typeof simulateInNode>>;

/** In Rapier's moves, for a tick and its save. */
export const TICK_BUDGET = 1;

/** For each mode, what a tick costs in Rapier's moves on the level where that is the most. */
export function dearestTicks({ modes }: SimulationFigures): Record<string, number> {
  return mapValues(modes, (levels) => Math.max(...Object.values(levels).map((row) => row.rapierMoves)));
}

export async function simulateInNode(maps: Record<string, LevelData>) {
  const bench = new SimulationBench(maps);
  const times = await bench.time();
  const session = new Session();
  session.connect();
  const bytesAllocatedPerTick = await bytesPerTick(session.post.bind(session) as DevTools, () =>
    bench.playAll(),
  );
  session.disconnect();
  return { engine: `Node ${process.versions.node}`, ...times, bytesAllocatedPerTick };
}

export async function simulateInChromium(
  host: Host,
  maps: Record<string, LevelData>,
): Promise<SimulationFigures> {
  const { browser, page, engine } = await openTimedPage(
    host,
    fileURLToPath(new URL('../page', import.meta.url)),
  );
  await page.evaluate(
    `void (window.bench = new SimulationBench(JSON.parse(${JSON.stringify(JSON.stringify(maps))})))`,
  );
  const times = (await page.evaluate('bench.time()')) as SimulationFigures;
  const session = await page.createCDPSession();
  const play = () => page.evaluate('bench.playAll()') as Promise<number>;
  const bytesAllocatedPerTick = await bytesPerTick(session.send.bind(session) as DevTools, play);
  await browser.close();
  return { ...times, engine, bytesAllocatedPerTick };
}
