import type { DataConnection, Peer } from 'peerjs';
import type { ClaimOutcome } from '../transport.ts';

const REGISTER_TIMEOUT_MS = 6000;
/** Well inside the ten silent seconds after which `coldsnap serve` frees the id. */
export const HEARTBEAT_MS = 3000;

interface RegistrationEvents {
  onOutcome(outcome: ClaimOutcome): void;
  onConnection(connection: DataConnection): void;
  onUnavailable?(id: string): void;
}

/** Keeps one id registered with signalling. Connections made through it outlive any loss of signalling. */
export class Registration {
  #peer!: Peer;
  /** Set while an attempt to register is under way. */
  #deadlineMs: number | undefined;
  #heartbeatDueMs = 0;
  #stopped = false;

  constructor(
    private readonly createPeer: () => Peer,
    private readonly events: RegistrationEvents,
  ) {
    this.#register();
  }

  /** The Peer to dial from, while signalling is up. */
  get peer(): Peer | undefined {
    return this.#peer.open ? this.#peer : undefined;
  }

  /** To be called every second, from a timer that a hidden tab does not slow down. */
  pulse(): void {
    if (this.#peer.open) this.#sendHeartbeat();
    else if (this.#peer.disconnected) this.#register();
    // PeerServer says nothing to a client whose old socket it still holds. Hanging up frees the id.
    else if (performance.now() > (this.#deadlineMs ?? 0)) this.#peer.disconnect();
  }

  /** Gives up the id. `destroy()` would close the connections too. */
  stop(): void {
    this.#stopped = true;
    this.#peer.disconnect();
  }

  #sendHeartbeat(): void {
    if (performance.now() < this.#heartbeatDueMs) return;
    this.#heartbeatDueMs = performance.now() + HEARTBEAT_MS;
    this.#peer.socket.send({ type: 'HEARTBEAT' });
  }

  #register(): void {
    this.#deadlineMs = performance.now() + REGISTER_TIMEOUT_MS;
    // A Peer whose very first attempt is refused destroys itself.
    if (this.#peer && !this.#peer.destroyed) {
      this.#peer.reconnect();
      return;
    }
    this.#peer = this.createPeer()
      .on('open', () => this.#settle('claimed'))
      .on('disconnected', () => this.#settle('signalling-unreachable'))
      .on('connection', this.events.onConnection)
      .on('error', ({ type, message }) => {
        if (type === 'unavailable-id') this.#settle('taken');
        if (type === 'server-error' && message.startsWith('Too many')) this.#settle('rate-limited');
        // PeerJS reports this on the Peer, with the id only as the last word of its message.
        if (type === 'peer-unavailable') this.events.onUnavailable?.(message.split(' ').at(-1) ?? '');
      });
  }

  #settle(outcome: ClaimOutcome): void {
    if (this.#deadlineMs === undefined || this.#stopped) return;
    this.#deadlineMs = undefined;
    this.events.onOutcome(outcome);
  }
}
