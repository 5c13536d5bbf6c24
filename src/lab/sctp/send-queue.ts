import type { Message } from './packet.ts';

/** Chromium lowers `bufferedAmount` only when the queue is empty, or has shrunk by more than this. */
const REPORTING_STEP_BYTES = 100 * 1024;

/** One channel's messages that have not been sent in full. */
export class Stream {
  readonly messages: Message[] = [];
  /** What the page is told. */
  bufferedBytes = 0;
  /** In virtual time, which counts chunks: how far it has got, and when its next message is due. */
  time = 0;
  dueTime = 0;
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
    if (this.messages.length === 1) this.messages.pop();
    else this.messages.shift();
    return true;
  }
}

/** Shares the association between the two channels by the chunk, but finishes a message that it has begun. */
export class SendQueue {
  readonly reliable = new Stream();
  readonly lossy = new Stream();
  private begun: Stream | null = null;
  private time = 0;
  private reliableCount = 0;

  add(byteCount: number, deliver: () => void, isLossy: boolean): void {
    // SCTP cannot carry an empty message, so WebRTC pads it.
    const size = Math.max(1, byteCount);
    const stream = isLossy ? this.lossy : this.reliable;
    const order = isLossy ? null : this.reliableCount++;
    if (stream.messages.length === 0) {
      stream.time = this.time;
      stream.dueTime = this.time + 1;
    }
    stream.add({ deliver, order, unsentBytes: size, missingBytes: size });
  }

  /** The message whose turn it is. */
  peek(): Message | undefined {
    const { messages } = this.turn;
    return messages.length === 0 ? undefined : messages[0];
  }

  /** Takes a chunk off the message whose turn it is. */
  take(byteCount: number): void {
    const { turn } = this;
    this.time = ++turn.time;
    if (!this.begun) turn.dueTime = turn.time + 1;
    this.begun = turn.take(byteCount) ? null : turn;
  }

  private get turn(): Stream {
    const { reliable, lossy, begun } = this;
    if (begun) return begun;
    if (reliable.messages.length === 0) return lossy;
    return lossy.messages.length > 0 && lossy.dueTime < reliable.dueTime ? lossy : reliable;
  }
}
