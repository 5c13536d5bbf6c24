import type { Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { isPresent, withoutConfig } from '../membership/room-state.ts';
import type { Roster } from '../membership/roster.ts';
import type { LocalPlayer } from '../rollback/local-player.ts';
import { blankStatus, Flag } from '../wire/packet.ts';
import type { RoomMatch } from './match.ts';

/** With no tick to send, a packet still goes this often, to keep the links measured. */
const IDLE_INTERVAL_MS = 30;
const STATUS_INTERVAL_MS = 95;
const ROOM_STATE_INTERVAL_MS = 45;
const NO_COMMANDS = new Uint8Array();

/** Sends each peer its packet, and the room state for as long as its status shows that it lacks it. */
export class Broadcast {
  private readonly roster: Roster;
  private readonly player: LocalPlayer;
  private sentAtMs = -Infinity;
  private readonly status = blankStatus();

  constructor(roster: Roster, player: LocalPlayer) {
    this.roster = roster;
    this.player = player;
  }

  update(play: RoomMatch<Simulation> | null, ticked: boolean): void {
    const { roster, status } = this;
    const { nowMs } = roster.time;
    const isPrompt = nowMs - this.sentAtMs < IDLE_INTERVAL_MS;
    if (isPrompt && !ticked) return;
    this.sentAtMs = nowMs;
    this.refreshStatus(play);
    const exchange = play?.session ? play.exchange : null;
    if (play?.session) exchange?.beginRound(this.player.trackIn(play.session.log)?.queue, isPrompt);
    for (const peer of roster.mesh.peers) {
      const hasStatus = peer.statusThrottle.allows(nowMs, this.hasNewsFor(peer) ? 0 : STATUS_INTERVAL_MS);
      peer.sendPacket(
        exchange && roster.isWithUs(peer) ? exchange.write(peer) : NO_COMMANDS,
        hasStatus ? status : null,
      );
      this.spreadRoomState(peer);
    }
  }

  private refreshStatus(play: RoomMatch<Simulation> | null): void {
    const { roster, status } = this;
    status.term = roster.roomState?.term ?? 0;
    status.revision = roster.roomState?.revision ?? 0;
    status.configId = roster.roomState?.configId ?? 0;
    status.heard = roster.heardMask();
    status.ready = roster.readyMask(play?.isReady ?? false, false);
    status.flags = roster.isCoordinator || roster.reachCoordinator() ? Flag.HearsCoordinator : 0;
    status.clock = status.sealed = status.confirmed = status.checksum = 0;
    play?.writeStatus(status);
  }

  /** In a settled room all statuses match, so a difference means that one side has something to learn. */
  private hasNewsFor(peer: Peer): boolean {
    const { heard, ready } = this.status;
    return !this.roster.isInStep(peer) || peer.status?.heard !== heard || peer.status.ready !== ready;
  }

  private spreadRoomState(peer: Peer): void {
    const { roomState, time, isCoordinator } = this.roster;
    const { status, member } = peer;
    if (!roomState || !status || !peer.meter.working || !(member || peer.related)) return;
    const isBehind = status.term !== roomState.term || status.revision < roomState.revision;
    // A peer that is not in the room yet takes its first room state from the coordinator alone.
    const isOurs = status.term !== 0 || (isCoordinator && member !== undefined && isPresent(member));
    if (!isBehind || !isOurs || !peer.stateThrottle.allows(time.nowMs, ROOM_STATE_INTERVAL_MS)) return;
    if (member?.presence === 'removed')
      peer.sendAttempt({ type: 'refusal', reason: 'removed', visit: member.visit });
    else if (isCoordinator || status.term !== roomState.term || !(status.flags & Flag.HearsCoordinator)) {
      peer.sendAttempt({
        type: 'roomState',
        roomState: status.configId === roomState.configId ? withoutConfig(roomState) : roomState,
      });
    }
  }
}
