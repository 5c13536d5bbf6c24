import type { Command } from 'commander';
import * as v from 'valibot';
import { loadMap, loadWorldModel } from '../../level/quake/load.ts';
import { holdsData } from '../../replay/read-text.ts';
import { STANDING_BOX } from '../../sim/body.ts';
import { POINT_BOX, pointInUnits } from '../../sim/collision/box.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { sweepLevel } from '../../sim/collision/sweep.ts';
import { Thing, Trace } from '../../sim/collision/trace.ts';
import { LEVEL_LIMITS, Mask } from '../../sim/level-data.ts';
import { WHOLE } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { JSON_FLAG, MAP_NAME_FLAG } from '../flags.ts';
import { withMapFile } from '../load-level.ts';
import { printJson, printLine, UnusableInput } from '../output.ts';

const LONGEST_ROW = 4096;
const NAMES_IN_WARNING = 500;

const Coordinate = v.pipe(v.number(), v.minValue(-LEVEL_LIMITS.reach), v.maxValue(LEVEL_LIMITS.reach));
const Position = v.strictTuple([Coordinate, Coordinate, Coordinate]);
const Hull = v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(['point', 'player']));
const Row = v.object({ start: Position, end: Position, hull: Hull });

function check(files: string[], options: { name?: string; json?: boolean }): void {
  const { level, bundle, brushes, patches, warnings: all } = withMapFile(files, options.name, loadMap);
  const { name, title, physics } = level;
  const warnings = all.lines(NAMES_IN_WARNING);
  const { spawns, movers, triggers } = physics.data;
  const counts = {
    brushes,
    patches,
    spawnPoints: spawns.length,
    movers: movers.length,
    triggers: triggers.length,
  };
  if (options.json) {
    printJson({ name, title, hash: physics.hash, ...counts, bundleBytes: bundle.bytes, warnings });
    return;
  }
  printLine(
    `${name}${title === name ? '' : ` (${title})`} can be played. Its level hash is ${physics.hash}.`,
  );
  printLine(
    `Brushes: ${brushes}. Patches: ${patches}. Spawn points: ${spawns.length}. Movers: ${movers.length}. Triggers: ${triggers.length}.`,
  );
  printLine(`A guest downloads ${Math.ceil(bundle.bytes / 1000)} kB.`);
  for (const warning of warnings) printLine(`Warning. ${warning}`);
}

function parseRow(line: string, number: number): v.InferOutput<typeof Row> {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw new UnusableInput(
      `line ${number} is not JSON like {"start":[0,0,64],"end":[0,0,0],"hull":"player"}`,
    );
  }
  const result = v.safeParse(Row, json);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new UnusableInput(`line ${number}: ${v.getDotPath(issue) ?? 'the row'} is wrong. ${issue.message}`);
}

/** Each line that holds data, with its number. */
async function* inputLines(): AsyncIterable<[string, number]> {
  let rest = '';
  let number = 0;
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      number++;
      if (holdsData(line.trim())) yield [line.trim(), number];
    }
    if (rest.length > LONGEST_ROW)
      throw new UnusableInput(`line ${number + 1} is longer than ${LONGEST_ROW} characters`);
  }
  if (holdsData(rest.trim())) yield [rest.trim(), number + 1];
}

/** Sweeps one row through the level's still solids. */
export function traceRow(level: CompiledLevel, { start, end, hull }: v.InferOutput<typeof Row>) {
  const result = new Trace();
  const [from, to] = [start, end].map((point) => new Vector().setPoint(pointInUnits(point)));
  sweepLevel(level, result, from, to, hull === 'player' ? STANDING_BOX : POINT_BOX, Mask.Walls);
  const hasNormal = result.thing !== Thing.Nothing && !result.normal.isZero();
  return {
    fraction: result.fraction / WHOLE,
    normal: hasNormal ? result.normal.toPoint().map((part) => part / WHOLE) : null,
    startSolid: Boolean(result.startSolid),
  };
}

async function trace(file: string, { name, curves }: { name?: string; curves: boolean }): Promise<void> {
  const level = withMapFile([file], name, (library, chosen) => loadWorldModel(library, chosen, curves));
  for await (const [line, number] of inputLines()) printJson(traceRow(level, parseRow(line, number)));
}

export function register(program: Command): void {
  const map = program.command('map').description('check and probe Quake 3 maps');
  map
    .command('check')
    .description('load a map as the game does, and list what it asks for that is not supported')
    .argument('<files...>', 'a .bsp, .pk3, .zip or folder, then any others with its textures')
    .option(...MAP_NAME_FLAG)
    .option(...JSON_FLAG)
    .action(check);
  map
    .command('trace')
    .description('sweep JSON rows of start, end and hull from stdin through the world model')
    .argument('<file>', 'a .bsp, .pk3, .zip or folder')
    .option(...MAP_NAME_FLAG)
    .option('--no-curves', 'leave out curved patches')
    .action(trace);
}
