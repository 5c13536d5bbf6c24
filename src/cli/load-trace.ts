import { existsSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { MEGABYTE } from '../level/bytes.ts';
import { type Trace, traceProblem } from '../net/lab/trace.ts';
import { LineSplitter } from '../replay/text-lines.ts';
import { inputPieces } from './files.ts';
import { UnusableInput } from './output.ts';

/** Packed or not. It holds over an hour of a link of 20 Mbit/s. */
const MAX_TRACE_BYTES = 64 * MEGABYTE;
/** Text is decoded this much at a time, and no line may be much longer. */
const SLICE_BYTES = 65_536;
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
    return gunzipSync(bytes, { maxOutputLength: MAX_TRACE_BYTES });
  } catch (error) {
    if (error instanceof RangeError)
      throw new UnusableInput(`${path} unpacks to more than the limit of ${MAX_TRACE_BYTES / MEGABYTE} MB`);
    throw new UnusableInput(`${path} is a damaged gzip file: ${(error as Error).message}`);
  }
}

function parse(path: string, pieces: Iterable<Uint8Array>): Trace {
  const times: number[] = [];
  const lineNumbers: number[] = [];
  const notATime = (text: string) => {
    const quoted = JSON.stringify(text.slice(0, QUOTED_CHARACTERS));
    return new UnusableInput(
      `${path}, line ${lines.number}: expected one time in whole milliseconds, but found ${quoted}`,
    );
  };
  const lines: LineSplitter = new LineSplitter((line) => {
    const word = line.trim();
    if (word === '' || COMMENT.test(word)) return;
    const timeMs = Number(TIME.exec(word)?.[1]);
    if (!Number.isInteger(timeMs)) throw notATime(word);
    times.push(timeMs);
    lineNumbers.push(lines.number);
  });
  let decoder: TextDecoder | undefined;
  for (const piece of pieces) {
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8');
    for (let at = 0; at < piece.length; at += SLICE_BYTES) {
      lines.push(decoder.decode(piece.subarray(at, at + SLICE_BYTES), { stream: true }));
      if (lines.unfinished.length > SLICE_BYTES) throw notATime(lines.unfinished);
    }
  }
  lines.finish();
  const found = traceProblem(times);
  if (found) throw new UnusableInput(`${path}, line ${lineNumbers[found.index] ?? 1}: ${found.problem}`);
  return times;
}
