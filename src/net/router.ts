import type { Simulation } from './game.ts';
import type { Peer } from './link/peer.ts';
import type { RoomMatch } from './match/match.ts';
import type { Blobs } from './membership/blobs.ts';
import type { Chat } from './membership/chat.ts';
import type { Decision } from './membership/decision.ts';
import type { Membership } from './membership/membership.ts';
import type { Progress } from './membership/progress.ts';
import type { Roster } from './membership/roster.ts';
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
  receivers: Receivers,
  play: RoomMatch<Simulation> | null,
  peer: Peer,
  message: Packet | Control,
): Decision | null {
  const { roster, membership } = receivers;
  switch (message.type) {
    case 'packet': {
      const isNewest = peer.receive(message);
      if (!roster.isWithUs(peer)) return null;
      membership.hear(peer, isNewest ? message.status : null);
      play?.readPacket(peer, message, isNewest);
      return null;
    }
    case 'roomState':
    case 'knock':
    case 'redirect':
    case 'refusal':
    case 'forward':
    case 'introduce':
      return membership.receive(peer, message, play);
    default:
      if (peer.member && peer.isPresent)
        return routeFromMember(receivers, play, peer, peer.member.id, message);
      if (message.type !== 'goodbye') roster.mesh.dropped.unauthorised++;
      return null;
  }
}

function routeFromMember(
  { roster, membership, chat, progress, blobs }: Receivers,
  play: RoomMatch<Simulation> | null,
  peer: Peer,
  memberId: string,
  message: Control,
): Decision | null {
  switch (message.type) {
    case 'rename':
    case 'chooseSeat':
    case 'goodbye':
      if (message.type === 'goodbye') roster.hungUp(peer);
      return membership.coordinator.grant(memberId, message);
    case 'chat':
      chat.receive(peer, message);
      break;
    case 'progress':
      progress.receive(peer, message);
      break;
    case 'blobQuery':
    case 'blobOffer':
    case 'blobRequest':
    case 'blobChunk':
    case 'blobMissing':
      blobs.receive(peer, message);
      break;
    // A newcomer's request can overtake the status that says it is with us, and a piece is sent only once.
    case 'snapshotRequest':
    case 'piece':
    case 'receipt':
      play?.receive(peer, message);
      break;
    case 'snapshot':
    case 'probe':
    case 'evidence':
      if (roster.isWithUs(peer)) play?.receive(peer, message);
  }
  return null;
}
