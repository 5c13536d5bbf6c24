import { deflateSync, inflateSync } from 'fflate';
import type { Peer } from '../link/peer.ts';
import { RequestWindow, type Timing } from '../membership/blobs/request-window.ts';
import type { Roster } from '../membership/roster.ts';
import { RateLimit } from '../rate-limit.ts';
import { MalformedMessage } from '../wire/bits.ts';
import {
  type Control,
  decodeMessage,
  encodeMessage,
  MAX_PIECE_BYTES,
  type Message,
} from '../wire/messages.ts';

/** What a transfer may add to the round trip. The players' commands wait in the same queues. */
const ALLOWED_DELAY_MS = 40;
/** For all peers together. They bound the time that one update spends on compression. */
const PIECES = { perSecond: 400, burst: 16 };
/** Receipts that have not come by now never will, since their pieces were thrown away. */
const RECEIPT_LIMIT_MS = 15_000;

interface Outbox {
  queue: { readonly type: Control['type']; readonly bytes: Uint8Array; sent: number }[];
  readonly window: RequestWindow;
  /** The pieces that are on their way, oldest first. */
  unanswered: (Timing & { readonly serial: number; readonly size: number })[];
  /** By how much the last piece shrank, so that the next can be cut to fit the window. */
  ratio: number;
}

export function compress(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, { level: 1 });
}

/** Stops at `maxBytes`, whatever the stranger's bytes would grow to. */
export function expand(bytes: Uint8Array, maxBytes: number): Uint8Array {
  try {
    return inflateSync(bytes, { out: new Uint8Array(maxBytes) });
  } catch (cause) {
    throw new MalformedMessage('it does not inflate', { cause });
  }
}

/**
 * Carries messages that hold a large state, in order, as compressed pieces on the reliable channel. Each piece
 * gets a receipt, and those set the pace, as the requests for a blob do.
 */
export class LargeMessages {
  private readonly roster: Roster;
  private readonly pace = new RateLimit(PIECES);
  private readonly outboxes = new Map<Peer, Outbox>();
  private readonly incoming = new WeakMap<Peer, { bytes: Uint8Array; received: number }>();
  private serial = 0;

  constructor(roster: Roster) {
    this.roster = roster;
  }

  /** It takes the place of an unfinished message of its type, so a peer cannot make the queue grow. */
  send(peer: Peer, message: Message<'history' | 'evidence'>): void {
    const outbox = this.outboxes.get(peer) ?? {
      queue: [],
      window: new RequestWindow(),
      unanswered: [],
      ratio: 1,
    };
    const others = outbox.queue.filter(({ type }) => type !== message.type);
    outbox.queue = [...others, { type: message.type, bytes: encodeMessage(message), sent: 0 }];
    this.outboxes.set(peer, outbox);
  }

  update(): void {
    if (this.outboxes.size === 0) return;
    for (const [peer, outbox] of this.outboxes) {
      if (this.roster.mesh.peers.includes(peer)) this.fillWindow(peer, outbox);
      else this.outboxes.delete(peer);
    }
  }

  /** Returns the message that a piece completes. */
  receive(peer: Peer, message: Message<'piece' | 'receipt'>): Message<'history' | 'evidence'> | null {
    if (message.type === 'receipt') {
      this.takeReceipt(peer, message.serial);
      return null;
    }
    const { serial, offset, length, total, bytes } = message;
    peer.sendReliably({ type: 'receipt', serial });
    if (offset === 0) this.incoming.set(peer, { bytes: new Uint8Array(total), received: 0 });
    const whole = this.incoming.get(peer);
    if (whole?.received !== offset || whole.bytes.length !== total || offset + length > total) return null;
    whole.bytes.set(expand(bytes, length), offset);
    whole.received += length;
    if (whole.received < total) return null;
    this.incoming.delete(peer);
    const decoded = decodeMessage(whole.bytes);
    if (decoded.type === 'history' || decoded.type === 'evidence') return decoded;
    throw new MalformedMessage('not a large message');
  }

  private fillWindow(peer: Peer, outbox: Outbox): void {
    const { nowMs } = this.roster.time;
    const { window } = outbox;
    if (nowMs - outbox.unanswered[0]?.askedAtMs > RECEIPT_LIMIT_MS) outbox.unanswered = [];
    let pendingBytes = outbox.unanswered.reduce((sum, { size }) => sum + size, 0);
    while (outbox.queue.length > 0 && pendingBytes < window.bytes && this.pace.allows(nowMs)) {
      const [next] = outbox.queue;
      const [offset, total, serial] = [next.sent, next.bytes.length, ++this.serial];
      const length = Math.min(Math.ceil(window.chunkBytes * outbox.ratio), MAX_PIECE_BYTES, total - offset);
      const bytes = compress(next.bytes.subarray(offset, offset + length));
      peer.sendReliably({ type: 'piece', serial, offset, length, total, bytes });
      pendingBytes += bytes.length;
      outbox.unanswered.push({ serial, size: bytes.length, askedAtMs: nowMs, pendingBytes });
      outbox.ratio = Math.max(1, length / bytes.length);
      next.sent += length;
      if (next.sent === total) outbox.queue.shift();
    }
    if (pendingBytes >= window.bytes) window.noteFull();
  }

  private takeReceipt(peer: Peer, serial: number): void {
    const outbox = this.outboxes.get(peer);
    const at = outbox?.unanswered.findIndex((piece) => piece.serial === serial) ?? -1;
    if (!outbox || at < 0) return;
    outbox.window.observe(outbox.unanswered[at], this.roster.time.nowMs, ALLOWED_DELAY_MS);
    outbox.unanswered.splice(0, at + 1);
  }
}
