import { LossyGate } from '../net/lossy-gate.ts';
import type { ClaimOutcome, DialFailure, DialTarget, Link, Transport } from '../net/transport.ts';
import { AccessLink } from './access-link.ts';
import { type LinkModel, Path } from './path.ts';
import type { Random } from './random.ts';
import { associate, type Endpoint } from './sctp/endpoint.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** Signalling, ICE and DTLS take about this many round trips. */
const HANDSHAKE_ROUND_TRIPS = 3;
const SIGNALLING_MS = 100;
const FAILED_DIAL_MS = 5000;
const CLAIM_RETRY_MS = 1000;
/** Signalling frees the code of a peer that has been silent this long. */
const CODE_EXPIRY_MS = 10_000;
/** What a paused page's socket buffers hold. */
const MAX_HELD_LOSSY = 256;
/** Machines whose packets wait this long in a queue are as good as cut off from each other. */
const CUTTING_WAIT_MS = 400;

/** Machines joined by paths, and a signalling service with one room code. */
export class VirtualNetwork {
  /** How many faults are keeping signalling down. */
  signallingOutages = 0;
  codeHolder: VirtualTransport | undefined;
  readonly transports = new Map<string, VirtualTransport>();
  private readonly paths: Path[][] = [];
  private readonly accessLinks: AccessLink[] = [];

  constructor(
    readonly clock: VirtualClock,
    private readonly random: Random,
    readonly model: LinkModel,
  ) {}

  /** The machine's own connection to the internet, which all its paths share. */
  access(machine: number): AccessLink {
    this.accessLinks[machine] ??= new AccessLink(this.clock);
    return this.accessLinks[machine];
  }

  path(fromMachine: number, toMachine: number): Path {
    this.paths[fromMachine] ??= [];
    this.paths[fromMachine][toMachine] ??= new Path(
      this.clock,
      this.random.fork(),
      this.model,
      this.access(fromMachine).up,
      this.access(toMachine).down,
    );
    return this.paths[fromMachine][toMachine];
  }

  /** Whether a cut is dropping packets one way or the other, or queues add more than `waitMs` to a round trip. */
  isCut(a: number, b: number, waitMs = CUTTING_WAIT_MS): boolean {
    const there = this.path(a, b);
    const back = this.path(b, a);
    return there.cuts + back.cuts > 0 || there.waitMs + back.waitMs > waitMs;
  }

  createTransport(machine: number): VirtualTransport {
    const transport = new VirtualTransport(
      this,
      machine,
      `${this.random.integer(100, 999)}-${this.transports.size}`,
    );
    this.transports.set(transport.id, transport);
    return transport;
  }
}

/** One page load's connection to the network. */
export class VirtualTransport implements Transport {
  readonly links = new Set<VirtualLink>();
  state: 'running' | 'paused' | 'gone' = 'running';
  /** When the first link opened. */
  linkedAtMs = Infinity;
  private stoppedAtMs = Infinity;
  private held: (() => void)[] = [];
  private onLink: (link: Link) => void = () => {};
  private onCall: (peerId: string) => void = () => {};
  private reportClaim: ((outcome: ClaimOutcome) => void) | null = null;

  constructor(
    readonly network: VirtualNetwork,
    readonly machine: number,
    readonly id: string,
  ) {}

  listen(onLink: (link: Link) => void, onCall: (peerId: string) => void = () => {}): void {
    this.onCall = onCall;
    this.onLink = onLink;
  }

  dial(target: DialTarget, done: (result: Link | DialFailure) => void): void {
    const { network } = this;
    const fail = (failure: DialFailure, delayMs: number) => this.later(delayMs, () => done(failure));
    const other = target === 'code' ? network.codeHolder : network.transports.get(target.peerId);
    if (network.signallingOutages > 0) fail('signalling-unreachable', CLAIM_RETRY_MS);
    else if (!other || other === this || other.isExpired) fail('not-found', CLAIM_RETRY_MS);
    else {
      if (target === 'code') other.later(SIGNALLING_MS, () => other.onCall(this.id));
      this.later(SIGNALLING_MS + HANDSHAKE_ROUND_TRIPS * network.model.roundTripMs, () => {
        if (
          other.state !== 'running' ||
          network.isCut(this.machine, other.machine, FAILED_DIAL_MS / HANDSHAKE_ROUND_TRIPS)
        )
          fail('never-opened', FAILED_DIAL_MS);
        else done(this.connect(other));
      });
    }
  }

  claimCode(report: (outcome: ClaimOutcome) => void): void {
    const { network } = this;
    const attempt = () => {
      if (this.reportClaim !== report) return;
      this.later(CLAIM_RETRY_MS, attempt);
      if (network.codeHolder === this) return;
      if (network.signallingOutages > 0) report('signalling-unreachable');
      else if (network.codeHolder && !network.codeHolder.isExpired) report('taken');
      else {
        network.codeHolder = this;
        report('claimed');
      }
    };
    this.reportClaim = report;
    this.later(SIGNALLING_MS, attempt);
  }

  releaseCode(): void {
    this.reportClaim = null;
    if (this.network.codeHolder === this) this.network.codeHolder = undefined;
  }

  /** As a closing tab does, with no time to deliver what is queued. */
  unload(): void {
    for (const link of this.links) link.abort();
    this.close();
  }

  close(): void {
    for (const link of this.links) link.close();
    this.releaseCode();
    this.end(-Infinity);
  }

  /** Stops dead, and tells nobody. */
  kill(): void {
    for (const link of this.links) link.drop();
    this.end(Math.min(this.stoppedAtMs, this.network.clock.nowMs));
  }

  pause(): void {
    this.state = 'paused';
    this.stoppedAtMs = this.network.clock.nowMs;
  }

  resume(): void {
    if (this.state !== 'paused') return;
    this.state = 'running';
    this.stoppedAtMs = Infinity;
    for (const action of this.held.splice(0)) this.run(action);
  }

  /** Runs an event now, or when the page resumes. */
  run(action: () => void, mayDrop = false): void {
    if (this.state === 'running') action();
    else if (this.state === 'paused' && !(mayDrop && this.held.length >= MAX_HELD_LOSSY))
      this.held.push(action);
  }

  /** The network remembers every transport, so this one must let go of its room. */
  private end(stoppedAtMs: number): void {
    this.state = 'gone';
    this.stoppedAtMs = stoppedAtMs;
    this.held = [];
    this.reportClaim = null;
    this.onLink = this.onCall = () => {};
  }

  private get isExpired(): boolean {
    return this.network.clock.nowMs - this.stoppedAtMs > CODE_EXPIRY_MS;
  }

  private later(delayMs: number, action: () => void): void {
    this.network.clock.after(delayMs, () => this.run(action));
  }

  private connect(other: VirtualTransport): Link {
    const { network } = this;
    const [near, far] = associate(
      network.path(this.machine, other.machine),
      network.path(other.machine, this.machine),
    );
    const ours = new VirtualLink(this, other.id, near);
    const theirs = new VirtualLink(other, this.id, far);
    ours.farEnd = theirs;
    theirs.farEnd = ours;
    for (const end of [this, other]) end.linkedAtMs = Math.min(end.linkedAtMs, network.clock.nowMs);
    other.onLink(theirs);
    return ours;
  }
}

class VirtualLink implements Link {
  readonly route = 'direct';
  farEnd: VirtualLink = this;
  isOpen = true;
  onMessage: (bytes: Uint8Array) => void = () => {};
  onClose = () => {};
  private readonly gate = new LossyGate();

  constructor(
    readonly owner: VirtualTransport,
    readonly peerId: string,
    private readonly channels: Endpoint,
  ) {
    owner.links.add(this);
  }

  get bufferedBytes(): number {
    return this.channels.bufferedBytes;
  }

  sendReliable(bytes: Uint8Array): void {
    if (this.isOpen) this.channels.sendReliable(bytes.length, () => this.farEnd.receive(bytes, false));
  }

  sendLossy(bytes: Uint8Array): void {
    if (this.isOpen && this.gate.admits(this.channels.lossyBufferedBytes, this.owner.network.clock.nowMs))
      this.channels.sendLossy(bytes.length, () => this.farEnd.receive(bytes, true));
  }

  close(): void {
    if (this.leave()) this.channels.close(this.tellFarEnd);
  }

  /** As a closing tab does. The other end hears of it once or not at all. */
  abort(): void {
    if (this.leave()) this.channels.abort(this.tellFarEnd);
  }

  drop(): void {
    if (this.leave()) this.channels.stop();
  }

  /** Returns whether the link was still open. */
  private leave(): boolean {
    this.isOpen = false;
    return this.owner.links.delete(this);
  }

  private readonly tellFarEnd = (): void => this.farEnd.owner.run(() => this.farEnd.closedByFarEnd());

  private closedByFarEnd(): void {
    if (!this.isOpen) return;
    this.drop();
    this.onClose();
  }

  private receive(bytes: Uint8Array, isLossy: boolean): void {
    if (this.owner.state !== 'running') this.owner.run(() => this.receive(bytes, isLossy), isLossy);
    else if (this.isOpen) this.onMessage(bytes);
  }
}
