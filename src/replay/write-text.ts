import { ROW_WORDS } from './block.ts';
import { compareRows } from './compare-rows.ts';
import { FORMAT_NAME, type Replay, type Segment } from './format.ts';
import { CommandReader } from './timeline.ts';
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

/** One kind of thing to a line, so that a filter such as `grep -v checksum` leaves a good log. */
function* segmentLines(segment: Segment, bare: boolean): Generator<object> {
  const { reason, snapshot, firstTick, lastTick, checksums, seatChanges } = segment;
  if (snapshot) yield { tick: firstTick, segment: reason, snapshot };
  const reader = new CommandReader();
  let before: Int32Array = new Int32Array(ROW_WORDS);
  for (let tick = firstTick; tick <= lastTick; tick++) {
    if (seatChanges.has(tick) && (snapshot || tick > 0)) yield { tick, names: seatChanges.get(tick) };
    if (checksums.has(tick) && !bare) yield { tick, checksum: checksums.get(tick) };
    if (tick === lastTick) break;
    const row = reader.rowAt(segment, tick);
    const commands = changedCommands(before, row);
    if (commands) yield { tick, commands };
    before = row;
  }
}

/** The replay as JSON Lines, without their line endings. Superseded ticks are kept. */
export function* replayToLines(
  { header, segments, cut }: Replay,
  { bare = false }: TextOptions = {},
): Generator<string> {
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
  for (const [index, segment] of segments.entries()) {
    const endsFile = index === segments.length - 1 && !cut && !bare;
    for (const line of segmentLines(segment, bare)) yield JSON.stringify(line);
    yield JSON.stringify({ tick: segment.lastTick, end: endsFile || undefined });
  }
}
