import { createServer } from 'node:http';
import { Session } from 'node:inspector/promises';
import { fileURLToPath } from 'node:url';
import express from 'express';
import type { LevelData } from '../../src/sim/level-data.ts';
import { buildPage, type Host, launchBrowser, openPage } from '../../tests/support/index.ts';
import { bytesPerTick, type DevTools } from './garbage.ts';
import { mapValues, SimulationBench } from './measure.ts';

/** These make the page's clock tick every 5 microseconds instead of every 100. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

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
  const folder = await buildPage(host, fileURLToPath(new URL('../page', import.meta.url)));
  const files = express.static(folder, { setHeaders: (response) => response.set(ISOLATION) });
  const port = await host.listen(createServer(express().use(files)));
  const browser = await launchBrowser(host);
  const page = await openPage(browser, `http://localhost:${port}/`);
  await page.evaluate(
    `void (window.bench = new SimulationBench(JSON.parse(${JSON.stringify(JSON.stringify(maps))})))`,
  );
  const times = (await page.evaluate('bench.time()')) as SimulationFigures;
  const session = await page.createCDPSession();
  const play = () => page.evaluate('bench.playAll()') as Promise<number>;
  const bytesAllocatedPerTick = await bytesPerTick(session.send.bind(session) as DevTools, play);
  const engine = (await browser.version()).replace('Chrome/', 'Chromium ');
  await browser.close();
  return { ...times, engine, bytesAllocatedPerTick };
}
