import { figure, spread, table } from '../markdown.ts';
import type { SimulationFigures } from './engines.ts';
import { mapValues } from './measure.ts';

const rapierMovesOf = ({ modes }: SimulationFigures) =>
  mapValues(modes, (levels) => Object.values(levels).map((row) => row.rapierMoves));

const timesFaster = ({ coldsnap, rapier }: SimulationFigures['moves'][string]) => rapier.mean / coldsnap.mean;

/** The keys at the top of `--json`. The times are those of the slowest built-in arena. */
export function headlinesOf(figures: SimulationFigures) {
  const { moves, ticks, bytesAllocatedPerTick } = figures;
  const arenas = Object.entries(ticks).flatMap(([name, row]) => (name in moves ? [] : [row]));
  return {
    moveVsRapier: mapValues(moves, timesFaster),
    tickVsRapier: mapValues(rapierMovesOf(figures), (levels) => Math.max(...levels)),
    tickMicros: Math.max(...arenas.map(({ tick }) => tick.mean)),
    rollback8Micros: Math.max(...arenas.map(({ rollback8 }) => rollback8.mean)),
    bytesAllocatedPerTick,
  };
}

export function describeSimulation(figures: SimulationFigures): string[] {
  return [
    table('µs', figures.ticks, {
      'tick and save': (row) => spread(row.tick),
      'roll back 8': (row) => spread(row.rollback8),
      'roll back 60': (row) => spread(row.rollback60),
      'state, bytes': (row) => row.stateBytes.toLocaleString('en-US'),
    }),
    table('µs', figures.moves, {
      'one move': (row) => spread(row.coldsnap),
      "Rapier's": (row) => spread(row.rapier),
      'times faster': timesFaster,
      "Rapier's snapshot, kB": (row) => row.rapierSnapshotBytes / 1000,
      'brushes that it refused': (row) => row.skippedBrushes,
    }),
    table("a tick in Rapier's moves", rapierMovesOf(figures), {
      'over those levels': (levels) =>
        `${Math.min(...levels).toFixed(2)} to ${Math.max(...levels).toFixed(2)}`,
    }),
    `Once the code is warm, the heap profiler sees ${figure(figures.bytesAllocatedPerTick)} bytes of garbage a tick.`,
  ];
}
