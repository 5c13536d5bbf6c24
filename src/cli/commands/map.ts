import type { Command } from 'commander';
import * as v from 'valibot';
import { loadMap, loadWorldModel } from '../../level/quake/load.ts';
import { notJsonLine, tryJson } from '../../replay/json.ts';
import { holdsData } from '../../replay/read-text.ts';
import { oneOf, parse } from '../../replay/schema.ts';
import { textDecoder } from '../../replay/text-decoder.ts';
import { LineSplitter } from '../../replay/text-lines.ts';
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
import { printJson, printLine } from '../output.ts';
import { aboutFile } from '../replay/load.ts';

const NAMES_IN_WARNING = 500;

const { reach } = LEVEL_LIMITS;
const Coordinate = v.custom<number>(
  (value) => typeof value === 'number' && Math.abs(value) <= reach,
  `a number from -${reach} to ${reach}`,
);
const Position = v.strictTuple([Coordinate, Coordinate, Coordinate], 'a list of three numbers');
const Row = v.object({ start: Position, end: Position, hull: oneOf(['point', 'player']) }, 'an object');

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
  const lines: LineSplitter = new LineSplitter((text) => {
    const line = text.trim();
    if (!holdsData(line)) return;
    const row = aboutFile(`line ${lines.number}`, () => {
      const json = tryJson(line);
      if (json === undefined) throw notJsonLine(line);
      return parse(Row, json);
    });
    printJson(traceRow(level, row));
  });
  const decoder = textDecoder((text) => aboutFile('standard input', () => lines.push(text)));
  for await (const piece of process.stdin) decoder.push(piece);
  decoder.finish();
  lines.finish();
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
