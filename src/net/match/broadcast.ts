import type { Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { spreadRoomState } from '../membership/gossip.ts';
import type { Roster } from '../membership/roster.ts';
import type { LocalPlayer } from '../rollback/local-player.ts';
import { blankStatus, Flag } from '../wire/packet.ts';
import type { RoomMatch } from './match.ts';

/** With no tick to send, a packet still goes this often, to keep the links measured. */
const IDLE_INTERVAL_MS = 30;
const STATUS_INTERVAL_MS = 95;
const NO_COMMANDS = new Uint8Array();

/** Sends each peer its packet: the commands that it wants, and our status. */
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
    const live = play?.live;
    live?.exchange.beginRound(this.player.trackIn(live.session.log)?.queue, isPrompt);
    for (const peer of roster.mesh.peers) {
      const hasStatus = peer.statusThrottle.allows(nowMs, this.hasNewsFor(peer) ? 0 : STATUS_INTERVAL_MS);
      peer.sendPacket(
        live && roster.isWithUs(peer) ? live.exchange.write(peer) : NO_COMMANDS,
        hasStatus ? status : null,
      );
      spreadRoomState(roster, peer);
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
}
