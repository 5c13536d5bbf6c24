import { isNewer } from '../consensus/consensus.ts';
import { QUIET_MS, REPEAT_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { Flag } from '../wire/packet.ts';
import { standingOf } from './branches.ts';
import { withoutConfig } from './room-state.ts';
import type { Roster } from './roster.ts';

/**
 * Sends a member our room state again and again, for as long as its status shows that it lacks it. A peer that is
 * outside our room state is told only how we stand, so that one of us can yield.
 */
export function spreadRoomState(roster: Roster, peer: Peer): void {
  const { roomState, time, isLeader } = roster;
  const { status, member } = peer;
  if (!roomState || !status || peer.isDark) return;
  const isOnBranch = status.branch === roomState.branch;
  if (isOnBranch && !isNewer(roomState, status)) return;
  const isDue = (intervalMs: number) => peer.stateThrottle.allows(time.nowMs, peer.repeatMs(intervalMs));
  const mayFollow = isOnBranch
    ? isLeader || !peer.has(Flag.HearsLeader)
    : isLeader && status.branch === roomState.forks.at(-1)?.parent;

  if (member?.presence === 'removed') {
    if (isDue(REPEAT_MS)) peer.sendAttempt({ type: 'refusal', reason: 'removed', visit: member.visit });
  } else if (peer.isPresent && (mayFollow || peer.isJoining)) {
    const hasConfig = status.configId === roomState.configId;
    if (isDue(0.75 * REPEAT_MS))
      peer.sendAttempt({ type: 'roomState', roomState: hasConfig ? withoutConfig(roomState) : roomState });
  } else if (status.branch !== 0 && !(isOnBranch && peer.isPresent) && isDue(QUIET_MS))
    peer.sendAttempt({ type: 'standing', ...standingOf(roomState), listsYou: peer.isPresent });
}
