import { TICK_MS } from '../game.ts';
import { RateLimit, Throttle } from '../rate-limit.ts';
import type { Link } from '../transport.ts';
import { type Control, encodeMessage } from '../wire/messages.ts';
import { encodePacket, type Packet, type Status } from '../wire/packet.ts';
import type { MemberRecord } from '../wire/records.ts';
import { LinkMeter } from './link-meter.ts';
import { Pace } from './pace.ts';
import { DARK_MS, QUIET_MS, type Uptime } from './uptime.ts';

/** Far above a packet a tick and a blob at full speed, with room for the backlog after a pause. */
const MESSAGES_PER_SECOND = 1000;
/** Requests that cost work or a large answer. */
const REQUESTS_PER_SECOND = 20;
const ROOM_STATES_PER_SECOND = 50;
const ONE_DATAGRAM_BYTES = 1100;
const MAX_LOSSY_BYTES = 16_000;
const RELIABLE_COPY_MS = 1000;
/** On a slowed link, a silence or the wait before a repeat is counted in packets. */
const QUIET_PACKETS = 3;
const REPEAT_PACKETS = 2;
const PROMPT_MS = 500;
/** Reliable messages are dropped beyond this, so a peer that stops reading cannot use up our memory. */
const MAX_BUFFERED_BYTES = 1024 * 1024;

/** The other end of one link. */
export class Peer {
  readonly link: Link;
  readonly meter: LinkMeter;
  readonly pace: Pace;
  readonly openedAtMs: number;
  readonly messages = new RateLimit({ perSecond: MESSAGES_PER_SECOND, burst: MESSAGES_PER_SECOND });
  readonly statusThrottle = new Throttle();
  readonly stateThrottle = new Throttle();
  status: Status | null = null;
  /** Its entry in our room state. */
  member: MemberRecord | undefined;
  /** What that entry says, at hand for every tick. */
  isPresent = false;
  isCoordinator = false;
  seat: number | null = null;
  /** The entry's bit in a status mask. */
  bit = 0;
  /** Not in our room state, but it belongs to another part of this room, or holds the room's code. */
  related = false;
  /** It cannot reach the coordinator, and has asked to join through us. */
  isSponsored = false;
  /** Pairs of a span's id and the first tick of it that the peer lacks, both as they came. */
  readonly wants: number[] = [];
  private dueAtMs = -Infinity;
  /** How long the link may be silent at its present pace. */
  private quietMs = QUIET_MS;
  private readonly time: Uptime;
  private readonly requests = new RateLimit({ perSecond: REQUESTS_PER_SECOND, burst: REQUESTS_PER_SECOND });
  private readonly roomStates = new RateLimit({
    perSecond: ROOM_STATES_PER_SECOND,
    burst: ROOM_STATES_PER_SECOND,
  });
  private readonly reliableCopy = new Throttle();

  constructor(link: Link, time: Uptime) {
    this.link = link;
    this.time = time;
    this.meter = new LinkMeter(time);
    this.pace = new Pace(this.meter);
    this.openedAtMs = time.awakeMs;
  }

  get isWorking(): boolean {
    return this.meter.silentMs < this.quietMs;
  }

  /** The link works, and its packets do not wait long in a queue. */
  get isPrompt(): boolean {
    return this.isWorking && this.meter.overdueMs < Math.min(this.quietMs, PROMPT_MS);
  }

  /** Silent for so long that it gets only bare probes. A link that has just opened is not. */
  get isDark(): boolean {
    return !this.isWorking && this.meter.silentMs > DARK_MS && this.meter.overdueMs > DARK_MS;
  }

  /** Whether the link's pace allows a packet now. */
  get isDue(): boolean {
    const { nowMs } = this.time;
    return nowMs >= this.dueAtMs + this.pace.intervalMs(nowMs);
  }

  /** The time between repeats of a larger message, given that of a healthy link. */
  repeatMs(healthyMs: number): number {
    return Math.max(healthyMs, REPEAT_PACKETS * this.pace.intervalMs(this.time.nowMs));
  }

  /** Blobs and large messages are paced by their sender instead. */
  mayAsk(type: Control['type']): boolean {
    return (
      type.startsWith('blob') ||
      type === 'piece' ||
      type === 'receipt' ||
      (type === 'roomState' ? this.roomStates : this.requests).allows(this.time.nowMs)
    );
  }

  /** Returns false for a packet that a newer one has overtaken. */
  receive(packet: Packet): boolean {
    const isNewest = this.meter.receive(packet);
    if (isNewest && packet.status) {
      const { nowMs } = this.time;
      this.status = packet.status;
      this.pace.theirsMs = packet.status.paceMs;
      this.pace.update(nowMs);
      this.quietMs = QUIET_MS + QUIET_PACKETS * Math.max(0, this.pace.agreedMs(nowMs) - TICK_MS);
    }
    return isNewest;
  }

  sendPacket(commands: Uint8Array, status: Status | null): void {
    const { nowMs } = this.time;
    if (status) {
      status.heldMs = this.meter.heldMs;
      status.paceMs = Math.round(this.pace.oursMs(nowMs));
    }
    // Packets go only on ticks. The next may go up to a tick early, so that the average keeps to the pace.
    this.dueAtMs = Math.max(this.dueAtMs + this.pace.intervalMs(nowMs), nowMs - TICK_MS);
    this.sendBytes(encodePacket(this.meter.nextSequence(), this.meter.ack, commands, status), false);
  }

  /** For a message that is sent once. */
  sendReliably(message: Control): void {
    if (this.link.bufferedBytes < MAX_BUFFERED_BYTES) this.sendBytes(encodeMessage(message), true);
  }

  /**
   * For a message that the caller repeats until it has its effect, so that no retransmission timer can hold it up.
   * One that needs several datagrams is lost with any of them, so it also goes reliably now and then.
   */
  sendAttempt(message: Control): void {
    const bytes = encodeMessage(message);
    if (bytes.length <= MAX_LOSSY_BYTES) this.sendBytes(bytes, false);
    if (bytes.length <= ONE_DATAGRAM_BYTES || this.link.bufferedBytes > MAX_LOSSY_BYTES * 4) return;
    if (this.reliableCopy.allows(this.time.nowMs, RELIABLE_COPY_MS)) this.sendBytes(bytes, true);
  }

  private sendBytes(bytes: Uint8Array, reliable: boolean): void {
    this.meter.window.sentBytes += bytes.length;
    if (reliable) this.link.sendReliable(bytes);
    else this.link.sendLossy(bytes);
  }
}
