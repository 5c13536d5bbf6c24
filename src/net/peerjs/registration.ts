import type { DataConnection, Peer } from 'peerjs';
import { Backoff } from '../backoff.ts';
import type { ClaimOutcome } from '../transport.ts';
import { PULSE_MS } from './path.ts';

/** A busy public broker can take 20 s to accept a socket. */
const LONGEST_TIMEOUT_MS = 30_000;
/** Once the server is known to be quicker, a socket that hangs is given up sooner. */
const SHORTEST_TIMEOUT_MS = 4000;
const FIRST_RETRY_MS = 1000;
/** A stock server holds a dead host's code for 90 s, which the next host waits out in about 15 tries. */
const LONGEST_RETRY_MS = 8000;
const ECHO_TIMEOUT_MS = 1000;
/** Well inside the ten silent seconds after which `coldsnap serve` frees the id. */
export const HEARTBEAT_MS = 3000;
/** A candidate for no connection, which any PeerJS server passes on and PeerJS itself ignores. */
const ECHO = { type: 'data', connectionId: '', candidate: { candidate: '' } };

/** `full` is a server that has all the clients that it will take. */
export type RegistrationOutcome = ClaimOutcome | 'full';

interface RegistrationEvents {
  onOutcome(outcome: RegistrationOutcome): void;
  onConnection(connection: DataConnection): void;
  onUnavailable?(id: string): void;
}

/** Keeps one id registered with signalling. Connections made through it outlive any loss of signalling. */
export class Registration {
  /** Whether the server has said that it has a relay. */
  hasRelay = false;
  #peer: Peer | undefined;
  #state: 'waiting' | 'registering' | 'registered' | 'stopped' = 'waiting';
  #retries = new Backoff(FIRST_RETRY_MS, LONGEST_RETRY_MS);
  #timeoutMs = LONGEST_TIMEOUT_MS;
  #startedMs = 0;
  #heartbeatDueMs = 0;
  #echoLeftMs = Infinity;
  /** Whether the server may still hold an earlier socket of ours. */
  #isRetry = false;

  /** It registers at the first `pulse`. */
  constructor(
    private readonly id: string,
    private readonly createPeer: (id: string) => Peer,
    private readonly events: RegistrationEvents,
  ) {}

  /** The Peer to dial from, while signalling is up. */
  get peer(): Peer | undefined {
    return this.#state === 'registered' ? this.#peer : undefined;
  }

  /** To be called from a timer that a hidden tab does not slow down. */
  pulse(): void {
    const nowMs = performance.now();
    if (this.#state === 'registered') this.#keepAlive(nowMs);
    else if (this.#state === 'registering') this.#awaitServer(nowMs);
    if (this.#state === 'waiting' && this.#retries.isDue(nowMs)) this.#register(nowMs);
  }

  /**
   * For when the network may have changed. A socket from an old address says nothing and may never close, so
   * one that does not carry a message back to ourselves is replaced.
   */
  verify(): void {
    if (this.#state === 'waiting') this.#retries.reset();
    if (this.#state !== 'registered' || this.#echoLeftMs !== Infinity) return;
    this.#echoLeftMs = ECHO_TIMEOUT_MS;
    this.#sendEcho();
  }

  /** Gives up the id. `destroy()` would close the connections too. */
  stop(): void {
    this.#state = 'stopped';
    this.#peer?.disconnect();
  }

  #keepAlive(nowMs: number): void {
    this.#echoLeftMs -= PULSE_MS;
    if (this.#echoLeftMs <= 0) this.#peer?.disconnect();
    if (nowMs < this.#heartbeatDueMs) return;
    this.#heartbeatDueMs = nowMs + HEARTBEAT_MS;
    this.#peer?.socket.send({ type: 'HEARTBEAT' });
  }

  #awaitServer(nowMs: number): void {
    if (nowMs - this.#startedMs > this.#timeoutMs) {
      this.#timeoutMs = Math.min(2 * this.#timeoutMs, LONGEST_TIMEOUT_MS);
      this.#peer?.disconnect();
    }
    // PeerServer says nothing when a socket takes the place of one that it still holds.
    else if (this.#isRetry) this.#sendEcho();
  }

  #sendEcho(): void {
    this.#peer?.socket.send({ type: 'CANDIDATE', dst: this.id, payload: ECHO });
  }

  #register(nowMs: number): void {
    this.#state = 'registering';
    this.#startedMs = nowMs;
    // A Peer whose very first attempt is refused destroys itself.
    if (this.#peer && !this.#peer.destroyed) {
      this.#isRetry = true;
      this.#peer.reconnect();
      return;
    }
    this.#peer = this.createPeer(this.id)
      .on('disconnected', () => this.#lose())
      .on('connection', this.events.onConnection)
      .on('error', ({ type, message }) => {
        if (type === 'unavailable-id') this.#fail('taken');
        if (type === 'server-error' && message.startsWith('Too many')) this.#fail('rate-limited');
        if (type === 'server-error' && message.includes('concurrent user limit')) this.#fail('full');
        // PeerJS reports this on the Peer, with the id only as the last word of its message.
        if (type === 'peer-unavailable') this.events.onUnavailable?.(message.split(' ').at(-1) ?? '');
      });
    this.#peer.socket.on('message', ({ type, src, relay }) => {
      if (type === 'OPEN') this.hasRelay = relay === true;
      if (type === 'OPEN' || src === this.id) this.#confirm();
    });
  }

  #confirm(): void {
    this.#echoLeftMs = Infinity;
    if (this.#state !== 'registering') return;
    this.#state = 'registered';
    this.#heartbeatDueMs = 0;
    const tookMs = performance.now() - this.#startedMs;
    this.#timeoutMs = Math.min(SHORTEST_TIMEOUT_MS + 2 * tookMs, LONGEST_TIMEOUT_MS);
    this.events.onOutcome('claimed');
  }

  #lose(): void {
    this.#fail('signalling-unreachable');
    if (this.#state !== 'registered') return;
    this.#state = 'waiting';
    // A server that hangs up as soon as it has let us in is one that keeps failing.
    if (performance.now() - this.#startedMs > HEARTBEAT_MS) this.#retries.reset();
    else this.#retries.fail(performance.now());
  }

  #fail(outcome: RegistrationOutcome): void {
    if (this.#state !== 'registering') return;
    this.#state = 'waiting';
    this.#retries.fail(performance.now());
    this.events.onOutcome(outcome);
  }
}
