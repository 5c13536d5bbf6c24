// WebRTC's two data channels are streams of one SCTP association. They share its sequence numbers, its
// congestion window and its retransmission timer, so a lossy message can wait behind anything that was lost.
// This follows the behaviour of dcSCTP, which Chromium uses. docs/figures.md has the calibration.

import { PACKET_HEADER_BYTES, type Path } from '../path.ts';
import { Alarm } from './alarm.ts';
import {
  type Chunk,
  FORWARD_TSN_BYTES,
  PACKET_ROOM_BYTES,
  type Packet,
  type Sack,
  sizeOfSack,
} from './packet.ts';
import { Receiver } from './receiver.ts';
import { Sender } from './sender.ts';

const MAX_BURST_PACKETS = 4;
const SACK_DELAY_MS = 200;
/** A FORWARD-TSN is followed by no other for this long, or for a round trip if that is shorter. */
const FORWARD_TSN_PAUSE_MS = 200;
/** As in the browser's link. */
const FLUSH_TIMEOUT_MS = 3000;
const NO_CHUNKS: readonly Chunk[] = [];

/** Returns the end that sends on each path. */
export function associate(there: Path, back: Path): [Endpoint, Endpoint] {
  const near = new Endpoint(there);
  const far = new Endpoint(back);
  near.farEnd = far;
  far.farEnd = near;
  return [near, far];
}

/** One end of an association. A message is its size, and what to do when it arrives. */
export class Endpoint {
  farEnd: Endpoint = this;
  private readonly sender = new Sender();
  private readonly receiver = new Receiver();
  private readonly retransmission: Alarm;
  /** It is set while a packet has not been acknowledged. */
  private readonly delayedSack: Alarm;
  private timeouts = 0;
  private nextForwardTsnMs = 0;
  private isStopped = false;

  constructor(private readonly path: Path) {
    this.retransmission = new Alarm(path.clock, () => this.timeOut());
    this.delayedSack = new Alarm(path.clock, () => this.sendSack());
  }

  get bufferedBytes(): number {
    return this.sender.queue.reliable.bufferedBytes;
  }

  get lossyBufferedBytes(): number {
    return this.sender.queue.lossy.bufferedBytes;
  }

  sendReliable(byteCount: number, deliver: () => void): void {
    this.send(byteCount, deliver, false);
  }

  sendLossy(byteCount: number, deliver: () => void): void {
    this.send(byteCount, deliver, true);
  }

  /** Tries for a while to deliver what is queued, and then the news that it has closed. */
  close(tellFarEnd: () => void): void {
    this.sendReliable(0, tellFarEnd);
    this.path.clock.after(FLUSH_TIMEOUT_MS, () => this.abort(tellFarEnd));
  }

  /** Stops, and says so in one datagram. */
  abort(tellFarEnd: () => void): void {
    this.stop();
    this.path.send(PACKET_HEADER_BYTES, tellFarEnd);
  }

  stop(): void {
    this.isStopped = true;
    this.retransmission.stop();
    this.delayedSack.stop();
  }

  private send(byteCount: number, deliver: () => void, isLossy: boolean): void {
    if (this.isStopped) return;
    this.path.countMessage(byteCount);
    this.sender.queue.add(byteCount, deliver, isLossy);
    this.sendQueued();
  }

  private receive({ sack, forwardTsn, chunks, wantsSackNow }: Packet): void {
    const { receiver } = this;
    if (this.isStopped) return;
    if (sack) this.hearSack(sack);
    if (forwardTsn === null && chunks.length === 0) return;
    // Every second packet is acknowledged at once.
    let isUrgent = wantsSackNow || this.delayedSack.isSet;
    if (forwardTsn !== null && receiver.skipTo(forwardTsn)) isUrgent = true;
    for (const chunk of chunks) if (receiver.receive(chunk)) isUrgent = true;
    if (isUrgent) this.sendSack();
    else this.delayedSack.set(SACK_DELAY_MS);
    receiver.deliver();
  }

  private hearSack(sack: Sack): void {
    const { sender } = this;
    if (sack.cumulativeTsn < sender.cumulativeTsn) return;
    if (sack.cumulativeTsn > sender.cumulativeTsn) this.retransmission.stop();
    if (sender.acknowledge(sack, this.path.clock.nowMs)) {
      const chunks = sender.takeLost(PACKET_ROOM_BYTES);
      if (chunks[0]?.tsn === sender.cumulativeTsn + 1) this.retransmission.stop();
      this.transmit(null, null, chunks);
    }
    this.sendQueued();
  }

  private timeOut(): void {
    this.retransmission.set(this.sender.roundTrip.backedOffMs(++this.timeouts));
    this.sender.timeOut();
    this.sendQueued();
  }

  /** A delayed acknowledgement and a FORWARD-TSN ride in the first packet, or make one of their own. */
  private sendQueued(): void {
    const { sender } = this;
    for (let sent = 0; sent < MAX_BURST_PACKETS; sent++) {
      const sack = this.delayedSack.isSet ? this.takeSack() : null;
      const forwardTsn = sent === 0 ? this.takeForwardTsn() : null;
      const roomBytes = PACKET_ROOM_BYTES - controlBytes(sack, forwardTsn);
      const chunks = sender.hasWaiting ? sender.takeChunks(roomBytes, this.path.clock.nowMs) : NO_CHUNKS;
      if (!this.transmit(sack, forwardTsn, chunks) || !sender.hasWaiting) break;
    }
    if (!sender.hasOutstanding || this.retransmission.isSet) return;
    this.timeouts = 0;
    this.retransmission.set(sender.roundTrip.timeoutMs);
  }

  private sendSack(): void {
    this.transmit(this.takeSack(), null, NO_CHUNKS);
  }

  private takeSack(): Sack {
    this.delayedSack.stop();
    return this.receiver.sack();
  }

  private takeForwardTsn(): number | null {
    const { nowMs } = this.path.clock;
    const tsn = nowMs >= this.nextForwardTsnMs ? this.sender.forwardTsn() : null;
    if (tsn !== null)
      this.nextForwardTsnMs = nowMs + Math.min(FORWARD_TSN_PAUSE_MS, this.sender.roundTrip.smoothedMs);
    return tsn;
  }

  /** Returns whether there was anything to send. */
  private transmit(sack: Sack | null, forwardTsn: number | null, chunks: readonly Chunk[]): boolean {
    let byteCount = controlBytes(sack, forwardTsn);
    for (let at = 0; at < chunks.length; at++) byteCount += chunks[at].size;
    if (byteCount === 0) return false;
    const packet = {
      sack,
      forwardTsn,
      chunks,
      wantsSackNow: chunks.length > 0 && this.sender.window.isSmall,
    };
    this.path.send(PACKET_HEADER_BYTES + byteCount, () => this.farEnd.receive(packet));
    return true;
  }
}

function controlBytes(sack: Sack | null, forwardTsn: number | null): number {
  return sizeOfSack(sack) + (forwardTsn === null ? 0 : FORWARD_TSN_BYTES);
}
