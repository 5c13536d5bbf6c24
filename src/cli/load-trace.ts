import { existsSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MEGABYTE } from '../level/bytes.ts';
import { type Trace, traceProblem } from '../net/lab/trace.ts';
import { readInputFile } from './files.ts';
import { UnusableInput } from './output.ts';

/** Packed or not. It holds over an hour of a link of 20 Mbit/s. */
const MAX_TRACE_BYTES = 64 * MEGABYTE;
const QUOTED_CHARACTERS = 20;
/** A spreadsheet's `#N/A` or `#REF!` is no comment, but a time that has been lost. */
const COMMENT = /^#(?!N\/A|[A-Z/\d]+[!?])/;
/** As NumPy and spreadsheets write them too. `1.000` could mean either of two numbers. */
const TIME = /^"?(\d+(?:\.00?|(?:\.\d+)?e[+-]?\d+)?)"?[,;]?$/i;

/** Reads `PREFIX.up` and `PREFIX.down`, each of which may be gzipped and may end in `.gz`. */
export function loadTrace(prefix: string): { up: Trace; down: Trace } {
  return { up: readDirection(prefix, 'up'), down: readDirection(prefix, 'down') };
}

function readDirection(prefix: string, way: string): Trace {
  const path = [`${prefix}.${way}`, `${prefix}.${way}.gz`].find((name) => existsSync(name));
  if (path) return parse(path, legacyHookDecode(unpack(path, readInputFile(path, MAX_TRACE_BYTES))));
  const stem = prefix.replace(/\.((up|down)(\.gz)?)?$/, '');
  const hint = stem === prefix ? '' : `; leave the ending off, as in --trace ${stem}`;
  throw new UnusableInput(`cannot read ${prefix}.${way} or ${prefix}.${way}.gz: no such file${hint}`);
}

function unpack(path: string, bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_TRACE_BYTES });
  } catch (error) {
    if (error instanceof RangeError)
      throw new UnusableInput(`${path} unpacks to more than the limit of ${MAX_TRACE_BYTES / MEGABYTE} MB`);
    throw new UnusableInput(`${path} is a damaged gzip file: ${(error as Error).message}`);
  }
}

function parse(path: string, text: string): Trace {
  const times: number[] = [];
  const lineNumbers: number[] = [];
  let lineNumber = 0;
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const word = line.trim();
    lineNumber++;
    if (word === '' || COMMENT.test(word)) continue;
    const timeMs = Number(TIME.exec(word)?.[1]);
    if (!Number.isInteger(timeMs)) {
      const quoted = JSON.stringify(word.slice(0, QUOTED_CHARACTERS));
      throw new UnusableInput(
        `${path}, line ${lineNumber}: expected one time in whole milliseconds, but found ${quoted}`,
      );
    }
    times.push(timeMs);
    lineNumbers.push(lineNumber);
  }
  const found = traceProblem(times);
  if (found) throw new UnusableInput(`${path}, line ${lineNumbers[found.index] ?? 1}: ${found.problem}`);
  return times;
}
