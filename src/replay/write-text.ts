import { compareRows } from './compare-rows.ts';
import { FORMAT_NAME, type Replay } from './format.ts';
import { bodyLines } from './segment-lines.ts';
import { rulesAsOf } from './unstated-rules.ts';
import { FORMAT_VERSION } from './versions.ts';

export interface TextOptions {
  /** Leaves out what an edit would make wrong or hard to read: the checksums and an arena's data. */
  bare?: boolean;
}

function changedCommands(before: Int32Array, row: Int32Array) {
  let commands: Record<number, Record<string, unknown>> | undefined;
  compareRows(before, row, (seat, field, _, value) => {
    commands ??= {};
    commands[seat] ??= {};
    commands[seat][field] = value;
  });
  return commands;
}

/** The replay as JSON Lines, without their line endings. Superseded ticks are kept. */
export function* replayToLines(replay: Replay, { bare = false }: TextOptions = {}): Generator<string> {
  const { header, segments } = replay;
  const { version = FORMAT_VERSION, names, rules, level, ...details } = header;
  yield JSON.stringify({
    format: FORMAT_NAME,
    version,
    ...details,
    needsEnd: !bare,
    names: segments[0].snapshot ? names : segments[0].seatChanges.get(0),
    rules: rulesAsOf(rules, header.simulation),
    level: bare ? { ...level, data: undefined } : level,
  });
  yield* bodyLines(replay, bare, changedCommands);
}
