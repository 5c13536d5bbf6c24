// Prints the figures as Markdown tables, the same as docs/performance.md holds.

import type { FrameFigures } from './frames.ts';
import type { LoadingFigures } from './loading/measure.ts';
import type { measureLongMatch } from './long-match.ts';
import type { NetcodeFigures } from './netcode/compare.ts';
import type { ObjectFigures } from './objects/engines.ts';
import { dearestTicks, type SimulationFigures, TICK_BUDGET } from './sim/engines.ts';
import type { Spread } from './timing.ts';

function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });
}

const spread = ({ mean, p99 }: Spread): string => `${figure(mean)} (${figure(p99)})`;

function printTable<Row>(
  title: string,
  rows: Record<string, Row>,
  columns: Record<string, (row: Row) => string>,
): void {
  const lines = [
    [title, ...Object.keys(columns)],
    Array(Object.keys(columns).length + 1).fill('---'),
    ...Object.entries(rows).map(([name, row]) => [name, ...Object.values(columns).map((cell) => cell(row))]),
  ];
  console.log(`\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

export function printSimulation(figures: SimulationFigures): void {
  const { engine, ticks, moves, modes, bytesAllocatedPerTick } = figures;
  printTable(`${engine}, µs`, moves, {
    'one move': (row) => spread(row.coldsnap),
    "Rapier's": (row) => spread(row.rapier),
    'times faster': (row) => figure(row.rapier.mean / row.coldsnap.mean),
    "Rapier's snapshot, kB": (row) => figure(row.rapierSnapshotBytes / 1000),
    'brushes that Rapier refused': (row) => `${row.skippedBrushes}`,
  });
  printTable(`${engine}, µs`, ticks, {
    'tick and save': (row) => spread(row.tick),
    'roll back 8': (row) => spread(row.rollback8),
    'roll back 60': (row) => spread(row.rollback60),
    'state, bytes': (row) => row.stateBytes.toLocaleString('en-US'),
  });
  printTable(
    `${engine}, a tick in Rapier's moves`,
    modes,
    Object.fromEntries(
      Object.keys(ticks).map((level) => [
        level,
        (row: (typeof modes)[string]) => row[level].rapierMoves.toFixed(2),
      ]),
    ),
  );
  const most = Math.max(...Object.values(dearestTicks(figures)));
  console.log(
    `\nThe dearest tick takes ${most.toFixed(2)} of Rapier's moves, against a budget of ${TICK_BUDGET}.`,
  );
  console.log(`\nGarbage in ${engine}: ${figure(bytesAllocatedPerTick)} bytes a tick.`);
}

export function printNetcode(figures: Record<string, NetcodeFigures>): void {
  printTable('2 peers', figures, {
    'rollback depth': (row) => spread(row.rollbackDepth),
    'ticks redone a tick': (row) => figure(row.resimulatedPerTick),
    'B/s': (row) => figure(row.bytesPerSecondPerLink),
    'B/s on the wire': (row) => figure(row.wireBytesPerSecondPerLink),
    'packets/s': (row) => figure(row.packetsPerSecondPerLink),
    'µs a tick': (row) => spread(row.tickMicros),
    'ticks missed': (row) => `${figure(row.missedTicksPercent)}%`,
  });
}

export function printObjects({ engine, peers, rooms }: ObjectFigures): void {
  printTable(`200 objects, ${engine}`, peers, { 'roll back 8 and run 1, µs': spread });
  const hasBeside = Object.values(rooms).some(({ beside }) => beside);
  printTable(`a whole room, ${engine}`, rooms, {
    'a frame, µs': ({ here }) => spread(here),
    ...(hasBeside && {
      beside: ({ beside }) => spread(beside),
      'times as quick': ({ here, beside }) => figure(beside.mean / here.mean),
    }),
  });
}

export function printChaos(figures: Record<string, number>): void {
  printTable('chaos', figures, { 'seeds a processor second': figure });
}

export function printLongMatch({ first, last }: ReturnType<typeof measureLongMatch>): void {
  printTable(
    'minutes',
    { '0 to 6': first, '54 to 60': last },
    {
      'µs a tick': (row) => spread(row.tickMicros),
      'replay, MB': (row) => (row.replayBytes / 1e6).toFixed(2),
      'live memory, MB': (row) => (row.liveBytes / 1e6).toFixed(2),
    },
  );
}

export function printFrames(figures: Record<string, FrameFigures>): void {
  printTable('4v4', figures, {
    'drawing, ms': (row) => spread(row.frameMillis),
    'all main-thread work, ms': (row) => figure(row.allWorkMillisPerFrame),
    'draw calls': (row) => spread(row.drawCalls),
    frames: (row) => `${row.frames}`,
  });
}

export function printLoading(figures: Record<string, LoadingFigures>): void {
  for (const [checkout, { chromium, node }] of Object.entries(figures)) {
    printTable(`Chromium, ${checkout}`, chromium, {
      'to playing, ms': (row) => figure(row.millis),
      'longest task, ms': (row) => (row.longestTaskMillis ? figure(row.longestTaskMillis) : 'under 50'),
    });
    if (!node) continue;
    const [median, longest] = [node.medianMillis, node.longestMillis].map(figure);
    console.log(`\nMaps in Node, ${checkout}: median ${median} ms of processor time, longest ${longest} ms.`);
  }
}
