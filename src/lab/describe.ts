// Failures in words. The command line and the Vitest matchers both print these lines.

import type { FieldValue } from '../net/state/fields.ts';
import type { HazardKind } from './hazardous-calls.ts';
import { kindOf } from './hazards.ts';
import type { StressFailure } from './stress-run.ts';
import type { SyncTestReport } from './sync-test.ts';

/** One wrong number soon changes many fields, and the first few say enough. */
const FIELDS_SHOWN = 12;

/** Above this, the input has probably not reached the game's rules. */
const MOSTLY_IDLE = 0.5;

const ADVICE: Record<HazardKind, string> = {
  random: 'Use context.random(), or a generator that is part of the state.',
  maths:
    'Engines round it differently: use sin, cos, atan2 and the others of coldsnap/net, or import coldsnap/exact-math first.',
  clock: 'Count ticks instead.',
  timer: 'What it runs is not rolled back. Keep a countdown in the state instead.',
  locale: "It depends on the player's language. Name a locale, or compare with < and >.",
  zone: "It depends on the player's time zone or language. Use UTC, or name both.",
  comparator: 'Engines sort by different steps. Shuffle by swapping each item with a random earlier one.',
};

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

function describeCoverage({ idleShare, unchangedFields: fields }: SyncTestReport): string[] {
  const more = fields.length > FIELDS_SHOWN ? ` and ${fields.length - FIELDS_SHOWN} more` : '';
  const lines = [`${Math.round(100 * idleShare)}% of the ticks changed nothing.`];
  if (fields.length > 0) lines.push(`Never changed: ${fields.slice(0, FIELDS_SHOWN).join(', ')}${more}.`);
  if (idleShare > MOSTLY_IDLE)
    lines.push(
      'So little was tested. More runs try other styles of input, and an input of your own can reach your rules.',
    );
  return lines;
}

export function describeSyncTest(report: SyncTestReport): string[] {
  const { ok, rollbacks, seed, mismatch, differences, hazards } = report;
  if (ok)
    return [
      `${rollbacks} ticks were rolled back and run again, and each came out the same. No hazard was called.`,
      ...describeCoverage(report),
    ];
  const lines = hazards.map(
    (hazard) => `${hazard.call} is called at ${hazard.at}. ${ADVICE[kindOf(hazard)]}`,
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
