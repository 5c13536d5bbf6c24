import type { Message } from './packet.ts';

/** Chromium lowers `bufferedAmount` only when the queue is empty, or has shrunk by more than this. */
const REPORTING_STEP_BYTES = 100 * 1024;

/** One channel's messages that have not been sent in full. */
export class Stream {
  readonly messages: Message[] = [];
  /** What the page is told. */
  bufferedBytes = 0;
  private unsentBytes = 0;

  add(message: Message): void {
    this.messages.push(message);
    this.unsentBytes += message.unsentBytes;
    this.bufferedBytes += message.unsentBytes;
  }

  /** Takes bytes off the first message. Returns whether that finishes it. */
  take(byteCount: number): boolean {
    this.unsentBytes -= byteCount;
    if (this.unsentBytes === 0 || this.bufferedBytes - this.unsentBytes > REPORTING_STEP_BYTES)
      this.bufferedBytes = this.unsentBytes;
    this.messages[0].unsentBytes -= byteCount;
    if (this.messages[0].unsentBytes > 0) return false;
    this.messages.shift();
    return true;
  }
}

/** The two channels take turns by the message, and a message that has been begun is finished first. */
export class SendQueue {
  readonly reliable = new Stream();
  readonly lossy = new Stream();
  private turn = this.reliable;
  private reliableCount = 0;

  add(byteCount: number, deliver: () => void, isLossy: boolean): void {
    // SCTP cannot carry an empty message, so WebRTC pads it.
    const size = Math.max(1, byteCount);
    const stream = isLossy ? this.lossy : this.reliable;
    const order = isLossy ? null : this.reliableCount++;
    stream.add({ deliver, order, unsentBytes: size, missingBytes: size });
  }

  /** The message whose turn it is. */
  peek(): Message | undefined {
    if (this.turn.messages.length === 0) this.passTurn();
    return this.turn.messages[0];
  }

  /** Takes bytes off the message whose turn it is. */
  take(byteCount: number): void {
    if (this.turn.take(byteCount)) this.passTurn();
  }

  private passTurn(): void {
    this.turn = this.turn === this.lossy ? this.reliable : this.lossy;
  }
}
