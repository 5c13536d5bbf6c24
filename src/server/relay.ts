import type { WebSocket } from 'ws';
import { otherEnd, type RelayFrame, RelayStream } from '../net/peerjs/relay-stream.ts';
import { RateLimit } from '../net/rate-limit.ts';
import { MalformedMessage } from '../net/wire/bits.ts';
import { contained } from './contained.ts';

export const RELAY_LIMITS = {
  /** One core carries 600 to 1,200 that are in matches, by the size of their rooms. Some are always in lobbies. */
  sockets: 1200,
  /** Two classes of 40 who are all relayed, and far from all that there are. */
  socketsPerAddress: 96,
  /** Over twice the largest room, for callers at the door and for sockets from an address that has changed. */
  socketsPerRoom: 48,
  linksPerSocket: 64,
  /** A link's largest message, and a tick's packets beside it. */
  messageBytes: 512 * 1024,
  bytes: { perSecond: 1_000_000, burst: 2_000_000 },
  /** Tiny frames cost time too. This allows 4,000 a second, and a player in a full room sends about 500. */
  leastFrameCostBytes: 250,
  /** On its way to one player. Past it frames are dropped, and links send the reliable ones again. */
  queuedBytes: 1024 * 1024,
  silenceMs: 10_000,
};

/** A client that is sent nothing else still learns this often how much has arrived. */
const ACK_INTERVAL_MS = 100;
/** Writes are most of the cost, so a frame waits up to a tick for those of the client's other links. */
const MAX_WAIT_MS = 16;
const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;

interface RelayRoom {
  sockets: number;
  /** Who last sent under each address. Each room has its own table, so no frame can leave its room. */
  readonly ends: Map<number, Client>;
}

class Client {
  #stream = new RelayStream();
  #allowance = new RateLimit(RELAY_LIMITS.bytes);
  /** Oldest first. */
  #addresses = new Set<number>();
  /** A client sends a frame on each of its links at once. */
  #links = 1;
  #waitingFrames = 0;
  #isFlushDue = false;
  #flushIfDue = () => this.#isFlushDue && this.#flush();
  #flushTimer = setTimeout(this.#flushIfDue, MAX_WAIT_MS);
  #sentAtMs = -Infinity;
  #silence: NodeJS.Timeout;

  constructor(
    private readonly socket: WebSocket,
    private readonly room: RelayRoom,
  ) {
    this.#silence = setTimeout(() => socket.terminate(), RELAY_LIMITS.silenceMs);
    const afford = (data: Buffer) => this.#afford(data.length, 1);
    socket.on('ping', afford).on('pong', afford);
    socket.on(
      'message',
      contained(socket, (data: Buffer) => this.#receive(data)),
    );
    socket.on('close', () => {
      clearTimeout(this.#silence);
      for (const address of this.#addresses) this.#release(address);
    });
  }

  #receive(data: Buffer): void {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const nowMs = performance.now();
    const frames = this.#read(data, nowMs);
    if (!frames || !this.#afford(data.length, frames.length)) return;
    // A client that talks but never acknowledges counts as silent.
    if (this.#stream.lagMs(nowMs) < RELAY_LIMITS.silenceMs) this.#silence.refresh();
    if (frames.length > 0) this.#links = frames.length;
    for (const frame of frames) {
      const [address] = frame;
      if (this.room.ends.get(address) !== this) this.#claim(address);
      const receiver = this.room.ends.get(otherEnd(address));
      if (receiver) receiver.#deliver(frame, nowMs);
    }
    if (nowMs - this.#sentAtMs >= ACK_INTERVAL_MS) this.#flushSoon();
  }

  #read(data: Buffer, nowMs: number): RelayFrame[] | undefined {
    try {
      return this.#stream.read(data, nowMs);
    } catch (error) {
      if (!(error instanceof MalformedMessage)) throw error;
      this.socket.close(POLICY_VIOLATION, 'Not a relay message');
      return undefined;
    }
  }

  #afford(bytes: number, frames: number): boolean {
    const cost = Math.max(bytes, Math.max(frames, 1) * RELAY_LIMITS.leastFrameCostBytes);
    const isAffordable = this.#allowance.allows(performance.now(), cost);
    if (!isAffordable) this.socket.terminate();
    return isAffordable;
  }

  /** The newest socket wins an address, so a player whose own has changed carries on at once. */
  #claim(address: number): void {
    this.room.ends.set(address, this);
    this.#addresses.add(address);
    const [oldest] = this.#addresses;
    if (this.#addresses.size > RELAY_LIMITS.linksPerSocket) this.#release(oldest);
  }

  #release(address: number): void {
    this.#addresses.delete(address);
    if (this.room.ends.get(address) === this) this.room.ends.delete(address);
  }

  #deliver(frame: RelayFrame, nowMs: number): void {
    // The stream has only the client's word for what has arrived.
    const queuedBytes = Math.max(this.#stream.queuedBytes, this.socket.bufferedAmount);
    if (queuedBytes >= RELAY_LIMITS.queuedBytes || !this.#stream.add(frame, nowMs)) return;
    this.#flushSoon();
    if (this.#stream.isFull) this.#flush();
    else if (++this.#waitingFrames === this.#links) setImmediate(this.#flushIfDue);
  }

  #flushSoon(): void {
    if (!this.#isFlushDue) this.#flushTimer.refresh();
    this.#isFlushDue = true;
  }

  #flush(): void {
    this.#isFlushDue = false;
    this.#waitingFrames = 0;
    this.#sentAtMs = performance.now();
    this.socket.send(this.#stream.write(this.#sentAtMs));
  }
}

/** Passes frames between players in one room who cannot reach each other. It never looks inside them. */
export class Relay {
  #rooms = new Map<string, RelayRoom>();
  #sockets = 0;
  #socketsByAddress = new Map<string, number>();

  accept(socket: WebSocket, code: string, address: string): void {
    const room = this.#rooms.get(code) ?? { sockets: 0, ends: new Map() };
    const ofAddress = () => this.#socketsByAddress.get(address) ?? 0;
    if (
      this.#sockets >= RELAY_LIMITS.sockets ||
      room.sockets >= RELAY_LIMITS.socketsPerRoom ||
      ofAddress() >= RELAY_LIMITS.socketsPerAddress
    ) {
      socket.close(TRY_AGAIN_LATER, 'The relay is full');
      return;
    }
    this.#rooms.set(code, room);
    this.#sockets++;
    room.sockets++;
    this.#socketsByAddress.set(address, ofAddress() + 1);
    new Client(socket, room);
    socket.on('close', () => {
      this.#sockets--;
      if (--room.sockets === 0) this.#rooms.delete(code);
      if (ofAddress() > 1) this.#socketsByAddress.set(address, ofAddress() - 1);
      else this.#socketsByAddress.delete(address);
    });
  }
}
