import { MEGABYTE } from '../level/bytes.ts';
import { REPLAY_LIMITS, ReplayError } from './format.ts';

const LINE_ENDING = /\r{0,2}\n|\r/;

/** Cuts text into lines as it arrives, wherever its pieces happen to end. */
export class LineSplitter {
  /** Of the line that is being read, from 1. */
  number = 1;
  /** As much of that line as has come. */
  unfinished = '';
  /** Carriage returns that a line feed in the next piece would complete. */
  private returns = '';

  constructor(private readonly onLine: (line: string, hasEnding: boolean) => void) {}

  push(piece: string): void {
    const text = this.returns + piece;
    this.returns = text.endsWith('\r\r') ? '\r\r' : text.endsWith('\r') ? '\r' : '';
    this.split(text.slice(0, text.length - this.returns.length));
  }

  finish(): void {
    this.split(this.returns);
    this.onLine(this.unfinished, false);
  }

  private split(text: string): void {
    const parts = text.split(text.includes('\r') ? LINE_ENDING : '\n');
    for (let at = 0; at < parts.length; at++) {
      this.unfinished += parts[at];
      if (this.unfinished.length > REPLAY_LIMITS.jsonBytes) {
        const limit = `${REPLAY_LIMITS.jsonBytes / MEGABYTE} MB`;
        throw new ReplayError('too-large', `line ${this.number} is longer than the limit of ${limit}`);
      }
      if (at === parts.length - 1) return;
      if (this.unfinished) this.onLine(this.unfinished, true);
      this.unfinished = '';
      this.number++;
    }
  }
}
