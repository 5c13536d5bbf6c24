import type { AnySimulation } from './game.ts';
import type { Peer } from './link/peer.ts';
import type { RoomMatch } from './match/match.ts';
import type { Chat } from './membership/chat.ts';
import type { Decision } from './membership/decision.ts';
import type { Membership } from './membership/membership.ts';
import type { Progress } from './membership/progress.ts';
import type { Roster } from './membership/roster.ts';
import type { Blobs } from './transfer/blobs.ts';
import type { Control } from './wire/messages.ts';
import type { Packet } from './wire/packet.ts';

/** The parts of a room that take messages, apart from its match. */
export interface Receivers {
  readonly roster: Roster;
  readonly membership: Membership;
  readonly chat: Chat;
  readonly progress: Progress;
  readonly blobs: Blobs;
}

/** Hands a message to the part that deals with it, if its sender may send it. Returns what that part decides. */
export function route(
  { roster, membership, chat, progress, blobs }: Receivers,
  play: RoomMatch<AnySimulation> | null,
  peer: Peer,
  message: Packet | Control,
): Decision | null {
  const isFromMember = () => {
    if (!peer.isPresent) roster.mesh.dropped.unauthorised++;
    return peer.isPresent;
  };
  switch (message.type) {
    case 'packet': {
      const isNewest = peer.receive(message);
      if (isNewest) roster.hear(peer, message.timing !== null);
      if (roster.isWithUs(peer)) play?.readPacket(peer, message, isNewest);
      return null;
    }
    case 'chat':
      if (isFromMember()) chat.receive(peer, message);
      return null;
    case 'progress':
      if (isFromMember()) progress.receive(peer, message);
      return null;
    case 'blobQuery':
    case 'blobOffer':
    case 'blobRequest':
    case 'blobChunk':
    case 'blobMissing':
      if (isFromMember()) (typeof message.key === 'string' ? blobs : play?.blobs)?.receive(peer, message);
      return null;
    // A newcomer's request can overtake the status that says it is with us.
    case 'snapshotRequest':
      if (isFromMember()) play?.receive(peer, message);
      return null;
    case 'snapshot':
    case 'probe':
    case 'evidence':
      if (isFromMember() && roster.isWithUs(peer)) play?.receive(peer, message);
      return null;
    default:
      return membership.receive(peer, message, play);
  }
}
