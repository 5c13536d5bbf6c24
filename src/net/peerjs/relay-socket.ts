import { Backoff } from '../backoff.ts';
import { RateLimit } from '../rate-limit.ts';
import { type FrameListener, type Path, PULSE_MS } from './path.ts';
import { otherEnd, type RelayFrame, RelayStream } from './relay-stream.ts';

/** The server answers every pulse. After a change of address the old socket says nothing, and may never close. */
const SILENT_MS = 1500;
/** If the next socket falls silent too, the link is only slow, and each one is given longer. */
const LONGEST_SILENT_MS = 12_000;
const HEALTHY_MS = 30_000;
const FIRST_OPEN_TIMEOUT_MS = 3000;
const LONGEST_OPEN_TIMEOUT_MS = 30_000;
const LONGEST_RETRY_MS = 4000;
/** The socket is closed when no link has used it for this long. */
const IDLE_MS = 10_000;
/** Half of what the server allows, which leaves the rest for commands. */
const RELIABLE_BYTES = { perSecond: 500_000, burst: 300_000 };

/** The one WebSocket that carries all of a page's relayed links. It is open only while some link needs it. */
export class RelaySocket {
  #url: string;
  #socket: WebSocket | undefined;
  #stream = new RelayStream();
  #listeners = new Map<number, FrameListener>();
  #retries = new Backoff(PULSE_MS, LONGEST_RETRY_MS);
  #pace = new RateLimit(RELIABLE_BYTES);
  #openTimeoutMs = FIRST_OPEN_TIMEOUT_MS;
  #silentMs = SILENT_MS;
  #silenceLeftMs = 0;
  #lastSilenceMs = -Infinity;
  #idleMs = Infinity;
  #isFlushDue = false;

  constructor(url: string) {
    this.#url = url;
  }

  /** The path for the link's end at this address, until `forget`. */
  open(address: number, listener: FrameListener): Path {
    this.#listeners.set(address, listener);
    return { bufferedBytes: 0, send: (tag, payload) => this.#send([address, tag, payload]) };
  }

  forget(address: number): void {
    this.#listeners.delete(address);
  }

  pulse(): void {
    this.#idleMs += PULSE_MS;
    this.#silenceLeftMs -= PULSE_MS;
    if (this.#idleMs > IDLE_MS) this.close();
    else if (this.#socket && this.#silenceLeftMs < 0) this.#timeOut();
    else if (this.#socket) this.#flushSoon();
    else if (this.#retries.isDue(performance.now())) this.#connect();
  }

  /** Sends what is waiting first. */
  close(): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#flush();
    this.#socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #connect(): void {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#stream = new RelayStream();
    this.#silenceLeftMs = this.#openTimeoutMs;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.#silenceLeftMs = this.#openTimeoutMs;
    };
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    socket.onclose = () => this.#fail();
  }

  #timeOut(): void {
    const nowMs = performance.now();
    if (this.#socket?.readyState === WebSocket.CONNECTING) {
      this.#openTimeoutMs = Math.min(2 * this.#openTimeoutMs, LONGEST_OPEN_TIMEOUT_MS);
    } else {
      const isRepeat = nowMs - this.#lastSilenceMs < HEALTHY_MS;
      if (isRepeat) this.#silentMs = Math.min(2 * this.#silentMs, LONGEST_SILENT_MS);
      this.#lastSilenceMs = nowMs;
    }
    this.#fail();
  }

  #fail(): void {
    this.close();
    this.#retries.fail(performance.now());
  }

  #receive(message: Uint8Array): void {
    let frames: RelayFrame[];
    try {
      frames = this.#stream.read(message, performance.now());
    } catch {
      this.#fail();
      return;
    }
    if (performance.now() - this.#lastSilenceMs > HEALTHY_MS) this.#silentMs = SILENT_MS;
    this.#silenceLeftMs = this.#silentMs;
    this.#retries.reset();
    for (const [sender, tag, payload] of frames) this.#listeners.get(otherEnd(sender))?.(tag, payload);
  }

  #send(frame: RelayFrame): boolean {
    const [, tag, payload] = frame;
    const nowMs = performance.now();
    this.#idleMs = 0;
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    if (tag >= 0 && !this.#pace.allows(nowMs, payload.length)) return false;
    if (!this.#stream.add(frame, nowMs)) return false;
    this.#flushSoon();
    if (this.#stream.isFull) this.#flush();
    return true;
  }

  /** A tick's packets to all the other players go as one message. */
  #flushSoon(): void {
    if (!this.#isFlushDue) queueMicrotask(() => this.#flush());
    this.#isFlushDue = true;
  }

  #flush(): void {
    if (this.#isFlushDue && this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(this.#stream.write(performance.now()) as Uint8Array<ArrayBuffer>);
    this.#isFlushDue = false;
  }
}
