import type { Peer } from '../link/peer.ts';
import { Flag } from '../wire/packet.ts';
import { isPresent, withoutConfig } from './room-state.ts';
import type { Roster } from './roster.ts';

const ROOM_STATE_INTERVAL_MS = 45;

/** Sends a peer our room state again and again, for as long as its status shows that it lacks it. */
export function spreadRoomState({ roomState, time, isCoordinator }: Roster, peer: Peer): void {
  const { status, member } = peer;
  if (!roomState || !status || peer.isDark || !(member || peer.related)) return;
  const isBehind = status.term !== roomState.term || status.revision < roomState.revision;
  // A peer that is not in the room yet takes its first room state from the coordinator or its sponsor alone.
  const isOurs =
    status.term !== 0 || ((isCoordinator || peer.isSponsored) && member !== undefined && isPresent(member));
  if (!isBehind || !isOurs || !peer.stateThrottle.allows(time.nowMs, peer.repeatMs(ROOM_STATE_INTERVAL_MS)))
    return;
  if (member?.presence === 'removed')
    peer.sendAttempt({ type: 'refusal', reason: 'removed', visit: member.visit });
  else if (isCoordinator || status.term !== roomState.term || !(status.flags & Flag.HearsCoordinator)) {
    const hasConfig = status.configId === roomState.configId;
    peer.sendAttempt({ type: 'roomState', roomState: hasConfig ? withoutConfig(roomState) : roomState });
  }
}
