import { toBase64 } from '@exodus/bytes/base64.js';
import { extrasToJson } from './any-game/extras-json.ts';
import type { Log, Segment } from './format.ts';
import { CommandReader } from './timeline.ts';

/** The `commands` of a line that takes one row to the next, if they differ. */
type Changes = (before: Int32Array, row: Int32Array) => object | undefined;

/** One kind of thing to a line, so that a filter such as `grep -v checksum` leaves a good log. */
function* segmentLines(segment: Segment, bare: boolean, changes: Changes): Generator<object> {
  const { reason, state, firstTick, lastTick, checksums, seatChanges } = segment;
  const snapshot = state ? toBase64(state) : segment.snapshot;
  if (snapshot) yield { tick: firstTick, segment: reason, snapshot };
  const reader = new CommandReader();
  let before: Int32Array | undefined;
  for (let tick = firstTick; tick <= lastTick; tick++) {
    if (seatChanges.has(tick) && (snapshot || tick > 0)) yield { tick, names: seatChanges.get(tick) };
    if (checksums.has(tick) && !bare) yield { tick, checksum: checksums.get(tick) };
    if (tick === lastTick) break;
    const extras = segment.extras?.get(tick);
    if (extras) yield { tick, ...extrasToJson(extras) };
    const row = reader.rowAt(segment, tick);
    const commands = changes(before ?? new Int32Array(row.length), row);
    if (commands) yield { tick, commands };
    before = row;
  }
}

/** Every line after the header. */
export function* bodyLines(
  { segments, cut }: Log<unknown>,
  bare: boolean,
  changes: Changes,
): Generator<string> {
  for (const [index, segment] of segments.entries()) {
    const endsFile = index === segments.length - 1 && !cut && !bare;
    for (const line of segmentLines(segment, bare, changes)) yield JSON.stringify(line);
    yield JSON.stringify({ tick: segment.lastTick, end: endsFile || undefined });
  }
}
