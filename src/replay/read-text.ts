import { MEGABYTE } from '../level/bytes.ts';
import { type ChooseCodec, ReplayBuilder } from './builder.ts';
import { withPlace } from './errors.ts';
import {
  DESYNC_FORMAT_NAME,
  FORMAT_NAME,
  type Log,
  type LogHeader,
  REPLAY_LIMITS,
  ReplayError,
} from './format.ts';
import { notJsonLine, tryJson } from './json.ts';
import { LogFiller } from './log-filler.ts';
import { LineSplitter } from './text-lines.ts';

/** How far into a file its format must be named, for a bad first line to count as a replay's. */
const OPENING_LENGTH = MEGABYTE;
/** Room for a header and a snapshot. Beyond it, a stream that says nothing is not read for ever. */
const MOST_TEXT_IN_A_TICK = 2 * REPLAY_LIMITS.jsonBytes;

/** False for a blank line, a comment, or the fence round lines that were copied from a bug report. */
export function holdsData(trimmedLine: string): boolean {
  return !/^($|#|\/\/|```)/.test(trimmedLine);
}

const foreign = () => new ReplayError('foreign', 'not a Coldsnap replay');

/** Reads the text form piece by piece, and keeps only what the binary form would hold. */
export class TextReader<Header extends LogHeader> {
  private readonly lines = new LineSplitter((line, hasEnding) => this.readLine(line, hasEnding));
  private opening = '';
  private body?: { builder: ReplayBuilder<Header>; filler: LogFiller };
  private textInTick = 0;
  /** Of the lines whose contents stay in memory: snapshots and names. */
  private keptLength = 0;

  constructor(private readonly chooseCodec: ChooseCodec<Header>) {}

  push(piece: string): void {
    if (this.opening.length >= OPENING_LENGTH) {
      this.read(piece);
      return;
    }
    this.opening += piece;
    if (this.opening.length < OPENING_LENGTH) return;
    const start = this.opening.trimStart();
    if (holdsData(start) && !start.startsWith('{') && !this.mentions(FORMAT_NAME)) throw foreign();
    this.read(this.opening);
  }

  finish(): Log<Header> {
    if (this.opening.length < OPENING_LENGTH) this.read(this.opening);
    this.lines.finish();
    if (!this.body) throw new ReplayError('empty', 'the file is empty');
    const { builder, filler } = this.body;
    filler.closeSegment();
    const warnings = Array.from(filler.warnings, ([warning, place]) => `${place}: ${warning}`);
    return { ...builder.finish(builder.needsEnd), ...(warnings.length > 0 && { warnings }) };
  }

  private mentions(format: string): boolean {
    return this.opening.includes(format);
  }

  private read(piece: string): void {
    const before = this.body?.filler.ticks ?? 0;
    this.lines.push(piece);
    const { ticks = 0, bytes = 0 } = this.body?.filler ?? {};
    this.textInTick = ticks > before ? 0 : this.textInTick + piece.length;
    if (this.textInTick > MOST_TEXT_IN_A_TICK) {
      const limit = `${MOST_TEXT_IN_A_TICK / MEGABYTE} MB`;
      throw new ReplayError('too-large', `it has more than the limit of ${limit} of text without a new tick`);
    }
    if (bytes + this.keptLength > REPLAY_LIMITS.fileBytes) {
      const limit = `${REPLAY_LIMITS.fileBytes / MEGABYTE} MB`;
      throw new ReplayError('too-large', `in the binary form it would be larger than the limit of ${limit}`);
    }
  }

  private readLine(text: string, hasEnding: boolean): void {
    // Trimming also drops a byte-order mark.
    const content = text.trim();
    if (!holdsData(content)) return;
    const place = `line ${this.lines.number}`;
    const value = tryJson(content);
    if (!this.body) {
      const builder = this.readHeader(value, place, content);
      this.body = { builder, filler: new LogFiller(builder) };
      return;
    }
    const { builder, filler } = this.body;
    const isCutHere = value === undefined && !hasEnding && builder.needsEnd && !builder.hasEnded;
    if (isCutHere) return;
    withPlace(place, () => {
      if (value === undefined) throw notJsonLine(content);
      const line = builder.parseLine(value);
      if (line.segment || line.names || line.actions || line.players) this.keptLength += content.length;
      filler.add(line, place);
    });
  }

  private readHeader(value: unknown, place: string, content: string) {
    if (!this.mentions(FORMAT_NAME) && this.mentions(DESYNC_FORMAT_NAME)) {
      throw new ReplayError(
        'foreign',
        'it is a desync report, not a replay: "coldsnap replay diff" reads it',
      );
    }
    return withPlace(place, () => {
      if (value !== undefined) return new ReplayBuilder(value, this.chooseCodec);
      throw this.mentions(FORMAT_NAME) ? notJsonLine(content) : foreign();
    });
  }
}
