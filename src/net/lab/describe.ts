// Failures in words. The command line and the Vitest matchers both print these lines.

import type { FieldValue } from '../state/fields.ts';
import type { StressFailure } from './stress-run.ts';
import type { SyncTestReport } from './sync-test.ts';

/** One wrong number soon changes many fields, and the first few say enough. */
const FIELDS_SHOWN = 12;

const ADVICE: [calls: RegExp, advice: string][] = [
  [/random/i, 'Use context.random(), or a generator that is part of the state.'],
  [
    /^Math\./,
    'Engines round it differently: use sin, cos, atan2 and the others of coldsnap/net, or import coldsnap/exact-math first.',
  ],
  [/./, 'Count ticks instead.'],
];

function listFields(labels: [string, string], fields: readonly [string, FieldValue, FieldValue][]): string[] {
  const rows = [
    ['', ...labels],
    ...fields.slice(0, FIELDS_SHOWN).map(([name, ...values]) => [name, ...values.map(String)]),
  ];
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column].length));
  const lines = rows.map(
    ([name, one, other]) => `  ${name.padEnd(widthOf(0))}  ${one.padEnd(widthOf(1))}  ${other}`,
  );
  return fields.length > FIELDS_SHOWN ? [...lines, `  and ${fields.length - FIELDS_SHOWN} more`] : lines;
}

export function describeSyncTest({
  ok,
  rollbacks,
  seed,
  mismatch,
  differences,
  hazards,
}: SyncTestReport): string[] {
  if (ok)
    return [
      `${rollbacks} ticks were rolled back and run again, and each came out the same. No hazard was called.`,
    ];
  const lines = hazards.map(
    ({ call, at }) => `${call} is called at ${at}. ${ADVICE.find(([calls]) => calls.test(call))?.[1]}`,
  );
  if (!mismatch) return lines;
  const atStart = mismatch.tick === 0;
  lines.push(
    atStart
      ? 'Two new simulations differ, before any step:'
      : `With seed ${seed}, tick ${mismatch.tick} comes out differently after a rollback:`,
    ...listFields(
      atStart ? ['one', 'the other'] : ['straight', 'rolled back'],
      differences.map(({ field, straight, rolledBack }) => [field, straight, rolledBack]),
    ),
  );
  if (hazards.length === 0)
    lines.push(
      'Look for something that the game remembers outside its state, such as a counter, a cache or an order.',
    );
  return lines;
}

function describeCommand(command: Record<string, number>): string {
  return Object.entries(command)
    .map((field) => field.join(' '))
    .join(', ');
}

export function describeFailure({
  seed,
  atSeconds,
  reason,
  faults,
  neededFaults,
  desync,
  commands,
}: StressFailure): string[] {
  const lines = `Seed ${seed} failed at ${atSeconds} s: ${reason}`.split('\n');
  if (desync) {
    const { tick, peers, fields } = desync;
    lines.push(
      `The states first differ at tick ${tick}:`,
      ...listFields(
        [peers.local, peers.remote ?? 'run again'],
        fields.map(({ name, local, remote }) => [name, local, remote]),
      ),
    );
  }
  const played =
    commands?.flatMap((command, seat) => (command ? `  seat ${seat}: ${describeCommand(command)}` : [])) ??
    [];
  if (played.length > 0) lines.push('The commands that led to it:', ...played);
  if (neededFaults && faults.length > 0) {
    if (neededFaults.length === 0) lines.push('It fails with no faults at all.');
    else
      lines.push(
        `It needs ${neededFaults.length} of the run's ${faults.length} faults:`,
        ...neededFaults.map((fault) => `  ${fault}`),
      );
  }
  return lines;
}
