import { NOTHING } from '../consensus/consensus.ts';
import { DARK_MS, QUIET_MS, UPKEEP_MS } from '../durations.ts';
import { sameBytes } from '../extras.ts';
import { TICK_MS } from '../game.ts';
import { RateLimit, Throttle } from '../rate-limit.ts';
import type { Link } from '../transport.ts';
import { type Control, decodeMessage, encodeMessage } from '../wire/messages.ts';
import { encodePacket, HELD_MASK, isPacket, type Packet, type Status, type Timing } from '../wire/packet.ts';
import type { MemberRecord } from '../wire/records.ts';
import type { Impairer } from './impairer.ts';
import { LinkMeter } from './link-meter.ts';
import { Pace } from './pace.ts';
import type { Uptime } from './uptime.ts';

/** Far above a packet a tick and a blob at full speed, with room for the backlog after a pause. */
const MESSAGES_PER_SECOND = 1000;
/** Requests that cost work or a large answer. */
const REQUESTS_PER_SECOND = 20;
const ROOM_STATES_PER_SECOND = 50;
const ONE_DATAGRAM_BYTES = 1100;
const MAX_LOSSY_BYTES = 16_000;
/** On a slowed link, a silence or the wait before a repeat is counted in packets. */
const QUIET_PACKETS = 3;
const REPEAT_PACKETS = 2;
const PROMPT_MS = 2 * QUIET_MS;
/** Packets go on ticks, so this gives a timing in every sixth. */
const TIMING_MS = UPKEEP_MS - TICK_MS / 3;
/** Reliable messages are dropped beyond this, so a peer that stops reading cannot use up our memory. */
const MAX_BUFFERED_BYTES = 1024 * 1024;

/** What this peer has to say of itself in one round of packets. */
export interface RoundHeader {
  readonly status: Status;
  /** Counts the changes to the status. */
  readonly version: number;
  readonly timing: Timing;
}

/** The other end of one link. */
export class Peer {
  readonly meter: LinkMeter;
  readonly pace: Pace;
  readonly openedAtMs: number;
  readonly messages = new RateLimit({ perSecond: MESSAGES_PER_SECOND, burst: MESSAGES_PER_SECOND });
  readonly stateThrottle = new Throttle();
  status: Status | null = null;
  timing: Timing | null = null;
  /** Its record in our room state. */
  member: MemberRecord | undefined;
  /** What that record says, at hand for every tick. */
  isPresent = false;
  isLeader = false;
  /** A bit for each seat that its players hold. */
  seats = 0;
  /** Its bit in a status mask. */
  bit = 0;
  /** We reached it by the room code. */
  holdsCode = false;
  /** It has asked to join through us, and has not changed branch since. */
  isJoining = false;
  /** Pairs of a span's id and the first tick of it that the peer lacks, both as they came. */
  readonly wants: number[] = [];
  private readonly timingThrottle = new Throttle();
  /** The version of our status that is being told, and the first of the packets that have all carried it. */
  private readonly telling = { version: -1, fromPacket: 0 };
  private last: { readonly bytes: Uint8Array; readonly message: Packet | Control } | undefined;
  private dueAtMs = -Infinity;
  /** How long the link may be silent at its present pace. */
  private quietMs = QUIET_MS;
  private readonly requests = new RateLimit({ perSecond: REQUESTS_PER_SECOND, burst: REQUESTS_PER_SECOND });
  private readonly roomStates = new RateLimit({
    perSecond: ROOM_STATES_PER_SECOND,
    burst: ROOM_STATES_PER_SECOND,
  });
  private readonly reliableCopy = new Throttle();

  constructor(
    readonly link: Link,
    private readonly time: Uptime,
    private readonly impairer: Impairer,
  ) {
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

  /** Blobs have a pace of their own. */
  mayAsk(type: Control['type']): boolean {
    const limit = type === 'roomState' ? this.roomStates : this.requests;
    return type.startsWith('blob') || limit.allows(this.time.nowMs);
  }

  plays(seat: number): boolean {
    return (this.seats & (1 << seat)) !== 0;
  }

  /** Whether its status has one of the `Flag`s. */
  has(flag: number): boolean {
    return this.status !== null && (this.status.flags & flag) !== 0;
  }

  /** Most messages but packets are repeated until they have their effect, and a repeat need not be checked again. */
  decode(bytes: Uint8Array): Packet | Control {
    if (isPacket(bytes)) return decodeMessage(bytes);
    if (!this.last || !sameBytes(this.last.bytes, bytes))
      this.last = { bytes, message: decodeMessage(bytes) };
    return this.last.message;
  }

  /** Returns false for a packet that a newer one has overtaken. */
  receive(packet: Packet): boolean {
    // A link that may be back is answered at once, and not at the pace of its probes.
    if (this.isDark) this.dueAtMs = -Infinity;
    if (!this.meter.receive(packet)) return false;
    const { held, timing } = packet;
    if (packet.status && this.status && packet.status.branch !== this.status.branch) this.isJoining = false;
    this.status = packet.status ?? this.status;
    const { status } = this;
    if (status && held !== null) {
      // The low bits can only make it seem to hold less than it does.
      if (timing) status.held = held;
      else if (status.held !== NOTHING) status.held += (held - status.held) & HELD_MASK;
    }
    if (timing) {
      const { nowMs } = this.time;
      this.timing = timing;
      this.pace.theirsMs = timing.paceMs;
      this.pace.update(nowMs);
      this.quietMs = QUIET_MS + QUIET_PACKETS * Math.max(0, this.pace.agreedMs(nowMs) - TICK_MS);
    }
    return true;
  }

  /** A packet leaves the status out only once the peer is known to have it, so the rest is never read under another. */
  sendPacket(commands: Uint8Array, { status, version, timing }: RoundHeader): void {
    const { meter, telling, isDark } = this;
    const { nowMs } = this.time;
    if (telling.version !== version) Object.assign(telling, { version, fromPacket: meter.sent });
    const hasNews = meter.acknowledged < telling.fromPacket;
    if (hasNews && isDark) telling.fromPacket = meter.sent + 1;
    const hasTiming = !isDark && this.timingThrottle.allows(nowMs, hasNews ? 0 : TIMING_MS);
    if (hasTiming) {
      timing.ackDelayMs = meter.ackDelayMs;
      timing.paceMs = Math.round(this.pace.oursMs(nowMs));
    }
    // Packets go only on ticks. The next may go up to a tick early, so that the average keeps to the pace.
    this.dueAtMs = Math.max(this.dueAtMs + this.pace.intervalMs(nowMs), nowMs - TICK_MS);
    const packet = {
      sequence: meter.nextSequence(),
      ack: meter.ack,
      commands,
      held: isDark ? null : status.held,
      timing: hasTiming ? timing : null,
      status: hasNews ? status : null,
    };
    this.sendBytes(encodePacket(packet), false);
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
    if (this.reliableCopy.allows(this.time.nowMs, DARK_MS)) this.sendBytes(bytes, true);
  }

  private sendBytes(bytes: Uint8Array, reliable: boolean): void {
    this.meter.window.sentBytes += bytes.length;
    this.impairer.send(this.link, bytes, reliable);
  }
}
