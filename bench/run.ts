import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { EXIT_UNUSABLE_INPUT, printJson } from '../src/cli/output.ts';
import { loadMap } from '../src/level/quake/load.ts';
import { FOLDER, lacksMaps, library } from '../tests/maps/openarena.ts';
import { Host, lacks } from '../tests/support/index.ts';
import { measureChaos } from './chaos/measure.ts';
import { measureFrames } from './frames.ts';
import { measureLoading } from './loading/measure.ts';
import { measureLongMatch } from './long-match.ts';
import { compareNetcode } from './netcode/compare.ts';
import { objectsInChromium, objectsInNode } from './objects/engines.ts';
import {
  printChaos,
  printFrames,
  printLoading,
  printLongMatch,
  printNetcode,
  printObjects,
  printSimulation,
} from './report.ts';
import { dearestTicks, type SimulationFigures, simulateInChromium, simulateInNode } from './sim/engines.ts';

const PARTS = ['node', 'chromium', 'netcode', 'objects', 'chaos', 'hour', 'frames', 'loading'];
/** Two ordinary maps, and one with ten times the brushes. */
const MAPS = lacksMaps ? [] : ['aggressor', 'am_lavactfxl', 'islandctf'];

function checkoutAt(folder: string): string {
  if (existsSync(join(folder, 'src/sim')) && existsSync(join(folder, 'node_modules'))) return resolve(folder);
  throw new InvalidArgumentError('It must be a checkout of Coldsnap in which `npm install` has been run.');
}

const { json, only, beside } = new Command('npm run bench --')
  .option('--json', 'print one JSON object')
  .addOption(new Option('--only <parts...>', 'run only these parts').choices(PARTS).default(PARTS))
  .option('--beside <folder>', 'also measure the checkout in this folder, in turn', checkoutAt)
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_UNUSABLE_INPUT))
  .parse()
  .opts<{ json?: boolean; only: string[]; beside?: string }>();

async function run<Figures>(
  part: string,
  measure: () => Figures | Promise<Figures>,
  print: (figures: Figures) => void,
) {
  if (!only.includes(part)) return undefined;
  console.error(`Measuring: ${part}`);
  const figures = await measure();
  if (!json) print(figures);
  return figures;
}

async function withHost<Figures>(measure: (host: Host) => Promise<Figures>): Promise<Figures> {
  const host = await Host.open();
  return measure(host).finally(() => host.close());
}

/** The tick figures are those of the slowest built-in arena. */
function headlinesOf(figures: SimulationFigures) {
  const { moves, ticks, bytesAllocatedPerTick } = figures;
  const arenas = Object.entries(ticks).flatMap(([name, row]) => (MAPS.includes(name) ? [] : [row]));
  const ratios = Object.entries(moves).map(([name, row]) => [name, row.rapier.mean / row.coldsnap.mean]);
  return {
    moveVsRapier: Object.fromEntries(ratios),
    tickVsRapier: dearestTicks(figures),
    tickMicros: Math.max(...arenas.map(({ tick }) => tick.mean)),
    rollback8Micros: Math.max(...arenas.map(({ rollback8 }) => rollback8.mean)),
    bytesAllocatedPerTick,
  };
}

const hardware = `${cpus().length} cores of ${cpus()[0].model}`;
const maps = Object.fromEntries(MAPS.map((name) => [name, loadMap(library, name).level.physics.data]));
const hasChromium = !lacks('chromium');
if (!json) console.log(`On ${hardware}. Each cell is a mean (and its 99th percentile).`);

const node = await run('node', () => simulateInNode(maps), printSimulation);
const chromium = hasChromium
  ? await run('chromium', () => withHost((host) => simulateInChromium(host, maps)), printSimulation)
  : undefined;
const netcode = await run('netcode', compareNetcode, printNetcode);
const objects = await run('objects', () => objectsInNode(beside), printObjects);
const chromiumObjects = hasChromium
  ? await run('objects', () => withHost((host) => objectsInChromium(host, beside)), printObjects)
  : undefined;
const chaos = await run('chaos', () => measureChaos(beside), printChaos);
const hour = await run('hour', measureLongMatch, printLongMatch);
const frames = hasChromium
  ? await run(
      'frames',
      () => withHost((host) => measureFrames(host, lacksMaps ? undefined : FOLDER)),
      printFrames,
    )
  : undefined;
const loading = hasChromium
  ? await run('loading', () => withHost((host) => measureLoading(host, beside)), printLoading)
  : undefined;

if (json)
  printJson({
    ...(node && headlinesOf(node)),
    hardware,
    node,
    chromium,
    netcode,
    objects: objects?.peers,
    rooms: objects?.rooms,
    chromiumObjects,
    chaos,
    hour,
    frames,
    loading,
  });
// rollback-netcode leaves a timer running for each session.
process.stdout.write('', () => process.exit());
