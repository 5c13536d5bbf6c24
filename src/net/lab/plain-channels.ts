import type { Channels } from './channels.ts';
import { CHUNK_HEADER_BYTES, DATAGRAM_BYTES, PACKET_HEADER_BYTES, type Path } from './path.ts';

const MIN_RETRANSMIT_MS = 200;
const MAX_RETRANSMIT_MS = 8000;

/** Channels with no congestion control: lossy messages go as UDP would, and acknowledgements are free. */
export class PlainChannels implements Channels {
  bufferedBytes = 0;
  readonly lossyBufferedBytes = 0;
  private isOpen = true;
  private readonly path: Path;
  private readonly queue: { readonly byteCount: number; readonly deliver: () => void; missing: number }[] =
    [];

  constructor(path: Path) {
    this.path = path;
  }

  sendLossy(byteCount: number, deliver: () => void): void {
    const datagrams = this.split(byteCount);
    let missing = datagrams.length;
    let slowestMs = 0;
    for (const wireBytes of datagrams) {
      const delayMs = this.path.drawDelayMs();
      slowestMs = Math.max(slowestMs, delayMs);
      this.path.carry(wireBytes, delayMs, () => --missing === 0 && deliver());
    }
    this.path.maybeDuplicate(datagrams[0], slowestMs, deliver);
  }

  /** Each datagram is sent again, at doubling intervals, until it arrives. It holds up all that follow. */
  sendReliable(byteCount: number, deliver: () => void): void {
    const { path } = this;
    const datagrams = this.split(byteCount);
    const message = { byteCount, deliver, missing: datagrams.length };
    const arrive = () => --message.missing === 0 && this.drain();
    const attempt = (wireBytes: number, timeoutMs: number) => {
      const retry = () => {
        if (this.isOpen)
          path.clock.after(timeoutMs, () => attempt(wireBytes, Math.min(2 * timeoutMs, MAX_RETRANSMIT_MS)));
      };
      const delayMs = path.drawDelayMs();
      path.carry(wireBytes, delayMs, arrive, delayMs < Infinity ? retry : undefined);
      if (delayMs === Infinity) retry();
    };
    this.queue.push(message);
    this.bufferedBytes += byteCount;
    for (const wireBytes of datagrams)
      attempt(wireBytes, Math.max(MIN_RETRANSMIT_MS, 2 * path.model.roundTripMs));
  }

  close(tellFarEnd: () => void): void {
    this.abort(tellFarEnd);
  }

  abort(tellFarEnd: () => void): void {
    this.stop();
    this.sendLossy(0, tellFarEnd);
  }

  stop(): void {
    this.isOpen = false;
  }

  /** Counts a message, and returns the size of each of its datagrams. */
  private split(byteCount: number): number[] {
    const datagrams = [];
    this.path.countMessage(byteCount);
    for (let left = byteCount; left > 0 || datagrams.length === 0; left -= DATAGRAM_BYTES)
      datagrams.push(PACKET_HEADER_BYTES + CHUNK_HEADER_BYTES + Math.min(left, DATAGRAM_BYTES));
    return datagrams;
  }

  private drain(): void {
    while (this.queue[0]?.missing === 0) {
      const [message] = this.queue.splice(0, 1);
      this.bufferedBytes -= message.byteCount;
      message.deliver();
    }
  }
}
