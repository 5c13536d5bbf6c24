import type { Chunk, Message, Sack } from './packet.ts';

/** Chromium reports no more runs than this. What arrived beyond them stays unacknowledged. */
const MAX_REPORTED_BLOCKS = 20;
const NO_BLOCKS: readonly number[] = [];

/** The receiving half of an association: what has arrived, and which messages that completes. */
export class Receiver {
  private cumulativeTsn = 0;
  /** As in a `Sack`. */
  private readonly blocks: number[] = [];
  private readonly complete: Message[] = [];
  /** Whole reliable messages that wait for an earlier one. */
  private readonly early = new Map<number, Message>();
  private nextOrder = 0;

  /** Returns whether the sender should be told at once: of a hole, a duplicate or its first chunk. */
  receive({ tsn, message, payloadBytes }: Chunk): boolean {
    if (!this.record(tsn)) return true;
    message.missingBytes -= payloadBytes;
    if (message.missingBytes === 0) this.assemble(message);
    return this.blocks.length > 0 || tsn === 1;
  }

  /** Returns whether the sender should be told at once, because it has missed an acknowledgement. */
  skipTo(tsn: number): boolean {
    if (tsn <= this.cumulativeTsn) return true;
    this.advanceTo(tsn);
    return false;
  }

  sack(): Sack {
    const { cumulativeTsn, blocks } = this;
    return {
      cumulativeTsn,
      blocks: blocks.length === 0 ? NO_BLOCKS : blocks.slice(0, 2 * MAX_REPORTED_BLOCKS),
    };
  }

  /** Hands the application the messages that are complete. */
  deliver(): void {
    const { complete } = this;
    for (let at = 0; at < complete.length; at++) complete[at].deliver();
    while (complete.length > 0) complete.pop();
  }

  /** Returns whether it is new. */
  private record(tsn: number): boolean {
    const { blocks } = this;
    if (tsn <= this.cumulativeTsn) return false;
    if (tsn === this.cumulativeTsn + 1) {
      this.advanceTo(tsn);
      return true;
    }
    let next = blocks.length;
    while (next > 0 && blocks[next - 2] > tsn) next -= 2;
    if (next > 0 && tsn <= blocks[next - 1]) return false;
    const joinsPrevious = next > 0 && blocks[next - 1] === tsn - 1;
    const joinsNext = next < blocks.length && blocks[next] === tsn + 1;
    if (joinsPrevious && joinsNext) blocks.splice(next - 1, 2);
    else if (joinsPrevious) blocks[next - 1] = tsn;
    else if (joinsNext) blocks[next] = tsn;
    else blocks.splice(next, 0, tsn, tsn);
    return true;
  }

  private advanceTo(tsn: number): void {
    const { blocks } = this;
    this.cumulativeTsn = tsn;
    while (blocks.length > 0 && blocks[0] <= this.cumulativeTsn + 1) {
      blocks.shift();
      this.cumulativeTsn = Math.max(this.cumulativeTsn, blocks.shift() as number);
    }
  }

  private assemble(message: Message): void {
    if (message.order === null) {
      this.complete.push(message);
      return;
    }
    this.early.set(message.order, message);
    for (let next = this.early.get(this.nextOrder); next; next = this.early.get(this.nextOrder)) {
      this.early.delete(this.nextOrder++);
      this.complete.push(next);
    }
  }
}
