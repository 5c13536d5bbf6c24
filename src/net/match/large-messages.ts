import { deflateSync, inflateSync } from 'fflate';
import type { Peer } from '../link/peer.ts';
import type { Roster } from '../membership/roster.ts';
import { RateLimit } from '../rate-limit.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { pack } from '../wire/message-pack.ts';
import { type Control, decodeMessage, type Message, PIECE_BYTES } from '../wire/messages.ts';

/** Enough to keep a long link busy. */
const BUFFERED_BYTES = 128 * 1024;
/** For all peers together. It bounds the time that one update spends on compression. */
const PIECES = { perSecond: 400, burst: 16 };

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

/** Carries messages that hold a large state, in order, as compressed pieces on the reliable channel. */
export class LargeMessages {
  private readonly roster: Roster;
  private readonly pace = new RateLimit(PIECES);
  private readonly outgoing = new Map<Peer, { type: Control['type']; bytes: Uint8Array; sent: number }[]>();
  private readonly incoming = new WeakMap<Peer, { bytes: Uint8Array; received: number }>();

  constructor(roster: Roster) {
    this.roster = roster;
  }

  /** It takes the place of an unfinished message of its type, so a peer cannot make the queue grow. */
  send(peer: Peer, message: Control): void {
    const others = this.outgoing.get(peer)?.filter(({ type }) => type !== message.type) ?? [];
    this.outgoing.set(peer, [...others, { type: message.type, bytes: pack(message), sent: 0 }]);
  }

  update(): void {
    if (this.outgoing.size === 0) return;
    const { mesh, time } = this.roster;
    for (const [peer, queue] of this.outgoing) {
      while (queue.length > 0 && peer.link.bufferedBytes < BUFFERED_BYTES && this.pace.allows(time.nowMs)) {
        const [next] = queue;
        const bytes = compress(next.bytes.subarray(next.sent, next.sent + PIECE_BYTES));
        peer.sendReliably({ type: 'piece', offset: next.sent, total: next.bytes.length, bytes });
        next.sent += PIECE_BYTES;
        if (next.sent >= next.bytes.length) queue.shift();
      }
      if (queue.length === 0 || !mesh.peers.includes(peer)) this.outgoing.delete(peer);
    }
  }

  /** Returns the message that a piece completes. */
  receive(peer: Peer, { offset, total, bytes }: Message<'piece'>): Message<'history' | 'evidence'> | null {
    if (offset === 0) this.incoming.set(peer, { bytes: new Uint8Array(total), received: 0 });
    const whole = this.incoming.get(peer);
    if (whole?.received !== offset || whole.bytes.length !== total) return null;
    whole.bytes.set(expand(bytes, Math.min(PIECE_BYTES, total - offset)), offset);
    whole.received += PIECE_BYTES;
    if (whole.received < total) return null;
    this.incoming.delete(peer);
    const message = decodeMessage(whole.bytes);
    if (message.type === 'history' || message.type === 'evidence') return message;
    throw new MalformedMessage('not a large message');
  }
}
