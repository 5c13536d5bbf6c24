import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { MEGABYTE } from '../level/bytes.ts';
import { located } from './blame.ts';
import { BlockWriter, rowWordsOf } from './block.ts';
import { ReplayBuilder } from './builder.ts';
import type { Line, OpenDialect } from './dialect.ts';
import { type Block, FORMAT_NAME, type Log, REPLAY_LIMITS, ReplayError } from './format.ts';
import { DESYNC_FORMAT_NAME, tryJson } from './schema.ts';

/** UTF-8, or UTF-16 with a byte-order mark, which is what `>` writes in Windows PowerShell. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** False for a blank line, a comment, or the fence round lines that were copied from a bug report. */
export function holdsData(trimmedLine: string): boolean {
  return !/^($|#|\/\/|```)/.test(trimmedLine);
}

/** The lines that say something. Trimming also drops a byte-order mark. */
function* linesOf(text: string) {
  let number = 1;
  for (const [, content, ending] of text.matchAll(/([^\r\n]*)(\r{0,2}\n|\r|$)/g)) {
    if (content.length > REPLAY_LIMITS.jsonBytes) {
      const limit = `${REPLAY_LIMITS.jsonBytes / MEGABYTE} MB`;
      throw new ReplayError('too-large', `line ${number} is longer than the limit of ${limit}`);
    }
    const trimmed = content.trim();
    if (holdsData(trimmed)) yield { place: `line ${number}`, content: trimmed, isUnfinished: !ending };
    number++;
  }
}

function notJson(place: string, content: string): ReplayError {
  const advice = /^\[|^\{$|,$/.test(content)
    ? 'write one whole object on each line, with no list round them and no comma between them'
    : 'look for a missing bracket, a stray comma, or a word without double quotes';
  return new ReplayError('invalid', `${place}: it is not JSON: ${advice}`);
}

/** Turns sparse lines into a command for every seat on every tick: a field holds until it is set again. */
class LogFiller {
  /** Each warning, with the first place that gave it. */
  readonly warnings = new Map<string, string>();
  private readonly builder: ReplayBuilder;
  private readonly words: Int32Array;
  private readonly block: BlockWriter;
  private tick = 0;
  private hasUnplayedCommands = false;

  constructor(builder: ReplayBuilder) {
    this.builder = builder;
    this.words = new Int32Array(rowWordsOf(builder.dialect.layout));
    this.block = new BlockWriter(builder.dialect.layout);
  }

  add(line: Line, place: string): void {
    if (this.builder.hasEnded) throw new ReplayError('invalid', 'it comes after the line with "end"');
    if (line.segment) {
      this.closeSegment();
      this.words.fill(0);
      this.tick = line.tick;
    }
    if (line.tick < this.tick) {
      throw new ReplayError(
        'invalid',
        `tick ${line.tick} comes after tick ${this.tick}, but ticks must not go down`,
      );
    }
    this.holdUntil(line.tick);
    this.builder.addLine(line);
    for (const [seat, changes] of Object.entries(line.commands ?? {})) {
      const warning = this.builder.dialect.setCommand(this.words, Number(seat), changes);
      if (warning && !this.warnings.has(warning)) this.warnings.set(warning, place);
      this.hasUnplayedCommands = true;
    }
  }

  closeSegment(): void {
    if (this.hasUnplayedCommands) this.holdUntil(this.tick + 1);
    if (this.block.tickCount > 0) this.builder.addBlock(this.block.take(this.tick));
  }

  private holdUntil(tick: number): void {
    this.builder.checkRoomFor(this.block.tickCount + tick - this.tick);
    const from = this.tick;
    if (tick > from) this.hasUnplayedCommands = false;
    while (this.tick < tick) {
      this.block.add(this.words);
      this.tick++;
      if (!this.block.isFull) continue;
      const block = this.block.take(this.tick);
      this.builder.addBlock(block);
      if (block.firstTick >= from) this.repeat(block, tick);
    }
  }

  /** A long hold is the same block over and over, which need be packed only once. */
  private repeat(block: Block, untilTick: number): void {
    for (; this.tick + block.tickCount <= untilTick; this.tick += block.tickCount) {
      this.builder.addBlock({ ...block, firstTick: this.tick });
    }
  }
}

function readHeaderLine<Header>(
  text: string,
  { place, content }: { place: string; content: string },
  open: OpenDialect<Header>,
) {
  const value = tryJson(content);
  const mentions = (format: string) => text.slice(0, MEGABYTE).includes(format);
  if (!mentions(FORMAT_NAME) && mentions(DESYNC_FORMAT_NAME)) {
    throw new ReplayError('foreign', 'it is a desync report, not a replay: "coldsnap replay diff" reads it');
  }
  if (value !== undefined) return located(place, () => open(value));
  if (mentions(FORMAT_NAME)) throw notJson(place, content);
  throw new ReplayError('foreign', 'not a Coldsnap replay');
}

export function readText<Header>(text: string, open: OpenDialect<Header>): Log<Header> {
  const lines = linesOf(text);
  const first = lines.next();
  if (first.done) throw new ReplayError('empty', 'the file is empty');
  const dialect = readHeaderLine(text, first.value, open);
  const { needsEnd } = dialect;
  const builder = new ReplayBuilder(dialect);
  const filler = new LogFiller(builder);
  for (const { place, content, isUnfinished } of lines) {
    const value = tryJson(content);
    const isCutHere = value === undefined && isUnfinished && needsEnd && !builder.hasEnded;
    if (isCutHere) break;
    if (value === undefined) throw notJson(place, content);
    located(place, () => filler.add(dialect.parseLine(value), place));
  }
  filler.closeSegment();
  const warnings = Array.from(filler.warnings, ([warning, place]) => `${place}: ${warning}`);
  return { ...builder.finish(needsEnd), ...(warnings.length > 0 && { warnings }) };
}
