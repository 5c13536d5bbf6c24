import { Session } from 'node:inspector/promises';
import { fileURLToPath } from 'node:url';
import { loadMap } from '../../src/level/quake/load.ts';
import type { LevelData } from '../../src/sim/level-data.ts';
import { lacksMaps, library } from '../../tests/maps/openarena.ts';
import type { Host } from '../../tests/support/index.ts';
import { openTimedPage } from '../timed-page.ts';
import { bytesPerTick, type DevTools } from './garbage.ts';
import { SimulationBench } from './measure.ts';

export type SimulationFigures = Awaited<ReturnType<typeof simulateInNode>>;

/** Two ordinary maps, and one with ten times the brushes. */
const MAPS = lacksMaps ? [] : ['aggressor', 'am_lavactfxl', 'islandctf'];

function loadMaps(quick: boolean): Record<string, LevelData> {
  const names = MAPS.slice(0, quick ? 1 : undefined);
  return Object.fromEntries(names.map((name) => [name, loadMap(library, name).level.physics.data]));
}

export async function simulateInNode(quick: boolean) {
  const bench = new SimulationBench(loadMaps(quick), quick);
  const times = await bench.time();
  const session = new Session();
  session.connect();
  const bytesAllocatedPerTick = await bytesPerTick(session.post.bind(session) as DevTools, () =>
    bench.playAll(),
  );
  session.disconnect();
  return { engine: `Node ${process.versions.node}`, ...times, bytesAllocatedPerTick };
}

export async function simulateInChromium(host: Host, quick: boolean): Promise<SimulationFigures> {
  const { browser, page, engine } = await openTimedPage(
    host,
    fileURLToPath(new URL('../page', import.meta.url)),
  );
  await page.evaluate(
    `void (window.bench = new SimulationBench(JSON.parse(${JSON.stringify(JSON.stringify(loadMaps(quick)))}), ${quick}))`,
  );
  const times = (await page.evaluate('bench.time()')) as SimulationFigures;
  const session = await page.createCDPSession();
  const play = () => page.evaluate('bench.playAll()') as Promise<number>;
  const bytesAllocatedPerTick = await bytesPerTick(session.send.bind(session) as DevTools, play);
  await browser.close();
  return { ...times, engine, bytesAllocatedPerTick };
}
