// The relay's wire format, for the page and the server alike. Each WebSocket message is the MessagePack array
// `[received, frames]`: a count of the messages that its sender has had, and a list of `[address, tag, payload]`.
//
// An address names one end of one link: twice the link's id, plus 1 for the end that was called. A client sends
// under its own end's address, and the server hands the frame to whoever last sent under the other end's. The id
// is a random secret of the two ends, so nobody else can speak or listen on a link.
//
// Each side numbers the addresses that it writes in full, and afterwards writes -1 minus the number.

import { MalformedMessage } from '../wire/bits.ts';
import { pack, unpack } from '../wire/message-pack.ts';
import { LOSSY, type Payload, STATUS } from './path.ts';

/** The relay's socket, beside PeerJS's own `peerjs`. */
export const RELAY_FILE = 'relay';
/** A lossy frame is dropped rather than queued behind this much, beyond the socket's best round trip. */
export const STALE_MS = 400;
const FIRST_ROUND_TRIP_MS = 1000;
/** A message is heard only once all of it has arrived, so on a thin link a large one would look like silence. */
const FULL_MESSAGE_BYTES = 8192;
/** In one message. It bounds the work of reading one, whatever its size. */
export const MAX_FRAMES = 256;
/** The numbers of addresses wrap at this. */
const SHORT_ADDRESSES = 64;

export type RelayFrame = [address: number, tag: number, payload: Payload];

export const addressOf = (linkId: number, isCaller: boolean): number => 2 * linkId + Number(!isCaller);

export const otherEnd = (address: number): number => address + (address % 2 ? -1 : 1);

function isFrame(frame: unknown): frame is RelayFrame {
  if (!Array.isArray(frame) || frame.length !== 3) return false;
  const [address, tag, payload] = frame;
  const fitsTag = tag === STATUS ? typeof payload === 'string' : payload instanceof Uint8Array;
  return Number.isSafeInteger(address) && Number.isSafeInteger(tag) && tag >= STATUS && fitsTag;
}

class AddressTable {
  #addresses: number[] = [];
  #count = 0;

  shorten(address: number): number {
    const at = this.#addresses.indexOf(address);
    return at < 0 ? this.#add(address) : -1 - at;
  }

  expand(written: number): number {
    const address = written < 0 ? this.#addresses[-1 - written] : this.#add(written);
    if (address === undefined) throw new MalformedMessage('not a known address');
    return address;
  }

  #add(address: number): number {
    this.#addresses[this.#count++ % SHORT_ADDRESSES] = address;
    return address;
  }
}

/**
 * One side of a relay socket. `bufferedAmount` cannot see the seconds of data that the kernel, a proxy or a
 * tunnel will hold, so the queue is measured by what the other side has yet to acknowledge.
 */
export class RelayStream {
  #frames: RelayFrame[] = [];
  #writtenAddresses = new AddressTable();
  #readAddresses = new AddressTable();
  #received = 0;
  #acknowledged = 0;
  #inFlight: { atMs: number; bytes: number }[] = [];
  #addedBytes = 0;
  #bestRoundTripMs = FIRST_ROUND_TRIP_MS;
  /** Of the payloads that were added and are not yet acknowledged. */
  queuedBytes = 0;

  /** Whether the next message should be written at once. */
  get isFull(): boolean {
    return this.#addedBytes >= FULL_MESSAGE_BYTES || this.#frames.length >= MAX_FRAMES;
  }

  /** How long the oldest unacknowledged message has been on its way. */
  lagMs(nowMs: number): number {
    return nowMs - (this.#inFlight[0]?.atMs ?? nowMs);
  }

  /** Puts a frame in the next message. Returns false for a lossy one that would arrive stale. */
  add([address, tag, payload]: RelayFrame, nowMs: number): boolean {
    if (tag === LOSSY && this.lagMs(nowMs) > this.#bestRoundTripMs + STALE_MS) return false;
    this.#frames.push([this.#writtenAddresses.shorten(address), tag, payload]);
    this.#addedBytes += payload.length;
    this.queuedBytes += payload.length;
    return true;
  }

  /** The next message. With no frames in it, it is an acknowledgement and a sign of life. */
  write(nowMs: number): Uint8Array {
    const message = pack([this.#received, this.#frames]);
    this.#inFlight.push({ atMs: nowMs, bytes: this.#addedBytes });
    this.#frames = [];
    this.#addedBytes = 0;
    return message;
  }

  /** Throws `MalformedMessage` for junk. */
  read(message: Uint8Array, nowMs: number): RelayFrame[] {
    const value = unpack(message, 3 + 4 * MAX_FRAMES);
    const [received, frames] = Array.isArray(value) && value.length === 2 ? value : [];
    if (!Number.isSafeInteger(received) || !Array.isArray(frames) || !frames.every(isFrame))
      throw new MalformedMessage('not a relay message');
    for (const frame of frames) frame[0] = this.#readAddresses.expand(frame[0]);
    this.#received++;
    for (const { atMs, bytes } of this.#inFlight.splice(0, received - this.#acknowledged)) {
      this.#acknowledged++;
      this.queuedBytes -= bytes;
      this.#bestRoundTripMs = Math.min(this.#bestRoundTripMs, nowMs - atMs);
    }
    return frames;
  }
}
