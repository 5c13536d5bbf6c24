import type { Message } from './packet.ts';

/** One channel's messages that have not been sent in full. */
export class Stream {
  readonly messages: Message[] = [];
  bufferedBytes = 0;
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
    stream.messages.push({ deliver, order, unsentBytes: size, missingBytes: size });
    stream.bufferedBytes += size;
  }

  /** The message whose turn it is. */
  peek(): Message | undefined {
    if (this.turn.messages.length === 0) this.passTurn();
    return this.turn.messages[0];
  }

  /** Takes bytes off the message whose turn it is. */
  take(byteCount: number): void {
    const { turn } = this;
    turn.bufferedBytes -= byteCount;
    turn.messages[0].unsentBytes -= byteCount;
    if (turn.messages[0].unsentBytes > 0) return;
    turn.messages.shift();
    this.passTurn();
  }

  private passTurn(): void {
    this.turn = this.turn === this.lossy ? this.reliable : this.lossy;
  }
}
