import type { Codec, Line } from './codec.ts';
import type { Log, LogHeader, Segment } from './format.ts';
import { CommandReader } from './timeline.ts';
import { extrasToJson, headerToJson } from './to-json.ts';

export interface TextOptions {
  /** Leaves out what an edit would make wrong or hard to read: the checksums and an arena's data. */
  bare?: boolean;
}

type ChangesBetween = (before: Int32Array, row: Int32Array) => Line['commands'];

/** One kind of thing to a line, so that a filter such as `grep -v checksum` leaves a good log. */
function* segmentLines(segment: Segment, bare: boolean, changesBetween: ChangesBetween): Generator<object> {
  const { reason, snapshot, firstTick, lastTick, checksums, seatChanges } = segment;
  if (snapshot) yield { tick: firstTick, segment: reason, snapshot };
  const reader = new CommandReader();
  let before: Int32Array | undefined;
  for (let tick = firstTick; tick <= lastTick; tick++) {
    if (seatChanges.has(tick) && (snapshot || tick > 0)) yield { tick, names: seatChanges.get(tick) };
    if (checksums.has(tick) && !bare) yield { tick, checksum: checksums.get(tick) };
    if (tick === lastTick) break;
    const extras = segment.extras.get(tick);
    if (extras) yield { tick, ...extrasToJson(extras) };
    const row = reader.rowAt(segment, tick);
    const commands = changesBetween(before ?? new Int32Array(row.length), row);
    if (commands) yield { tick, commands };
    before = row;
  }
}

/** The log as JSON Lines, without their line endings. Superseded ticks are kept. */
export function* logToLines<Header extends LogHeader>(
  codec: Codec<Header>,
  { header, segments, cut }: Log<Header>,
  { bare = false }: TextOptions = {},
): Generator<string> {
  const names = segments[0].snapshot ? header.names : segments[0].seatChanges.get(0);
  yield JSON.stringify({
    ...headerToJson(header),
    names,
    needsEnd: !bare,
    ...codec.headerToJson(header, bare),
  });
  const changesBetween: ChangesBetween = (before, row) => codec.changesBetween(header, before, row);
  for (const [index, segment] of segments.entries()) {
    const endsFile = index === segments.length - 1 && !cut && !bare;
    for (const line of segmentLines(segment, bare, changesBetween)) yield JSON.stringify(line);
    yield JSON.stringify({ tick: segment.lastTick, end: endsFile || undefined });
  }
}
