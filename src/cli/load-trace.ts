import { existsSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { type Trace, timeProblem, traceProblem } from '../lab/trace.ts';
import { MEGABYTE } from '../level/bytes.ts';
import { SLICE_LENGTH, textDecoder } from '../replay/text-decoder.ts';
import { LineSplitter } from '../replay/text-lines.ts';
import { inputPieces } from './files.ts';
import { UnusableInput } from './output.ts';

/** Packed or not. */
const MAX_TRACE_BYTES = 64 * MEGABYTE;
/** Over an hour of a link of 20 Mbit/s. */
const MAX_LINES = 8_000_000;
/** 12 Gbit/s. */
const MAX_TIMES_IN_A_MS = 1000;
const QUOTED_CHARACTERS = 20;
/** A spreadsheet's `#N/A` or `#REF!` is no comment, but a time that has been lost. */
const COMMENT = /^```|^#(?!N\/A|[A-Z/\d]+[!?])/;
/** As NumPy and spreadsheets write them too. `1.000` could mean either of two numbers. */
const TIME = /^"?(\d+(?:\.00?|(?:\.\d+)?e[+-]?\d+)?)"?[,;]?$/i;

/** Reads `PREFIX.up` and `PREFIX.down`, each of which may be gzipped and may end in `.gz`. */
export function loadTrace(prefix: string): { up: Trace; down: Trace } {
  return { up: readDirection(prefix, 'up'), down: readDirection(prefix, 'down') };
}

function readDirection(prefix: string, way: string): Trace {
  const path = [`${prefix}.${way}`, `${prefix}.${way}.gz`].find((name) => existsSync(name));
  if (path) return parse(path, unpackedPieces(path));
  const stem = prefix.replace(/\.((up|down)(\.gz)?)?$/, '');
  const hint = stem === prefix ? '' : `; leave the ending off, as in --trace ${stem}`;
  throw new UnusableInput(`cannot read ${prefix}.${way} or ${prefix}.${way}.gz: no such file${hint}`);
}

function* unpackedPieces(path: string): Iterable<Uint8Array> {
  let packed: Uint8Array[] | false | undefined;
  for (const piece of inputPieces(path, MAX_TRACE_BYTES)) {
    packed ??= piece[0] === 0x1f && piece[1] === 0x8b && [];
    if (packed) packed.push(piece.slice());
    else yield piece;
  }
  if (packed) yield unpack(path, Buffer.concat(packed));
}

function unpack(path: string, bytes: Uint8Array): Uint8Array {
  try {
    // In one chunk, which need not be copied. The system gives memory only to the part that is used.
    return gunzipSync(bytes, { maxOutputLength: MAX_TRACE_BYTES, chunkSize: MAX_TRACE_BYTES + 1 });
  } catch (error) {
    if (error instanceof RangeError)
      throw new UnusableInput(`${path} unpacks to more than the limit of ${MAX_TRACE_BYTES / MEGABYTE} MB`);
    throw new UnusableInput(`${path} is a damaged gzip file: ${(error as Error).message}`);
  }
}

/** Undefined for a line that says nothing, and NaN for one that is no time. */
function timeIn(line: string): number | undefined {
  if (/^\d+$/.test(line)) return Number(line);
  const word = line.trim();
  return word === '' || COMMENT.test(word) ? undefined : Number(TIME.exec(word)?.[1]);
}

function parse(path: string, pieces: Iterable<Uint8Array>): Trace {
  const times = new Int32Array(MAX_LINES + SLICE_LENGTH);
  let count = 0;
  let lastLine = 1;
  const notATime = (text: string) => {
    const quoted = JSON.stringify(text.slice(0, QUOTED_CHARACTERS));
    return new UnusableInput(
      `${path}, line ${lines.number}: expected one time in whole milliseconds, but found ${quoted}`,
    );
  };
  const lines: LineSplitter = new LineSplitter((line) => {
    const timeMs = timeIn(line);
    if (timeMs === undefined) return;
    if (!Number.isInteger(timeMs)) throw notATime(line.trim());
    const problem = timeProblem(timeMs, count > 0 ? times[count - 1] : 0);
    if (problem) throw new UnusableInput(`${path}, line ${lines.number}: ${problem}`);
    if (count >= MAX_TIMES_IN_A_MS && times[count - MAX_TIMES_IN_A_MS] === timeMs)
      throw new UnusableInput(
        `${path}, line ${lines.number}: ${timeMs} comes more than the limit of ${MAX_TIMES_IN_A_MS} times`,
      );
    times[count++] = timeMs;
    lastLine = lines.number;
  });
  const decoder = textDecoder((text) => {
    lines.push(text);
    if (lines.unfinished.length > SLICE_LENGTH) throw notATime(lines.unfinished);
    if (lines.number > MAX_LINES + 1)
      throw new UnusableInput(`${path} has more than the limit of ${MAX_LINES} lines`);
  });
  for (const piece of pieces) decoder.push(piece);
  decoder.finish();
  lines.finish();
  const found = traceProblem(times.subarray(0, count));
  if (found) throw new UnusableInput(`${path}, line ${lastLine}: ${found.problem}`);
  return times.slice(0, count);
}
