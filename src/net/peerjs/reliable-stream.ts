import type { Path } from './path.ts';

/**
 * Numbers a link's reliable messages, and keeps each until it is acknowledged. Whatever was on its way when a
 * path died is sent again on the next (go-back-N), and still arrives once and in order.
 */
export class ReliableStream {
  /** How many messages have arrived, and how many have been handed to a path. */
  received = 0;
  sent = 0;
  /** Goes up with each rewind, so that the reports of one gap cause only one. */
  round = 1;
  unsentBytes = 0;
  inFlightBytes = 0;
  #acknowledged = 0;
  #kept: Uint8Array[] = [];

  get isAllSent(): boolean {
    return this.sent === this.#acknowledged + this.#kept.length;
  }

  push(bytes: Uint8Array): void {
    this.#kept.push(bytes);
    this.unsentBytes += bytes.length;
  }

  /** Sends for as long as the path takes more, and fewer than `windowBytes` are unacknowledged. */
  sendOn(path: Path, windowBytes: number): void {
    while (!this.isAllSent && this.inFlightBytes < windowBytes) {
      const bytes = this.#kept[this.sent - this.#acknowledged];
      if (!path.send(this.sent, bytes)) return;
      this.sent++;
      this.unsentBytes -= bytes.length;
      this.inFlightBytes += bytes.length;
    }
  }

  /** The other end has the first `count` messages. After a rewind, that may be more than `sent`. */
  acknowledge(count: number): void {
    for (const { length } of this.#kept.splice(0, count - this.#acknowledged)) {
      if (this.#acknowledged++ < this.sent) this.inFlightBytes -= length;
      else this.unsentBytes -= length;
    }
    this.sent = Math.max(this.sent, this.#acknowledged);
  }

  rewind(): void {
    this.round++;
    this.sent = this.#acknowledged;
    this.unsentBytes += this.inFlightBytes;
    this.inFlightBytes = 0;
  }

  /** Whether the message with this number is the next one, and not a repeat or one beyond a gap. */
  accept(number: number): boolean {
    if (number !== this.received) return false;
    this.received++;
    return true;
  }
}
