import type { Simulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { spreadRoomState } from '../membership/gossip.ts';
import type { Roster } from '../membership/roster.ts';
import { blankStatus, Flag } from '../wire/packet.ts';
import type { RoomMatch } from './match.ts';

/** With no tick to send, a packet still goes this often, to keep the links measured. */
const IDLE_INTERVAL_MS = 30;
const STATUS_INTERVAL_MS = 95;
const NO_COMMANDS = new Uint8Array();

/** Sends each peer its packet: the commands that it wants, and our status. */
export class Broadcast {
  private readonly roster: Roster;
  private sentAtMs = -Infinity;
  private readonly status = blankStatus();

  constructor(roster: Roster) {
    this.roster = roster;
  }

  update(play: RoomMatch<Simulation> | null, ticked: boolean): void {
    const { roster } = this;
    const { nowMs } = roster.time;
    if (!ticked && nowMs - this.sentAtMs < IDLE_INTERVAL_MS) return;
    this.sentAtMs = nowMs;
    this.refreshStatus(play);
    play?.live?.exchange.chooseSources();
    for (const peer of roster.mesh.peers) {
      if (peer.isDue) this.sendPacket(peer, play);
      spreadRoomState(roster, peer);
    }
  }

  private sendPacket(peer: Peer, play: RoomMatch<Simulation> | null): void {
    const { roster } = this;
    const commands = (roster.isWithUs(peer) && play?.live?.exchange.write(peer)) || NO_COMMANDS;
    const intervalMs = this.hasNewsFor(peer) ? 0 : STATUS_INTERVAL_MS;
    const hasStatus = !peer.isDark && peer.statusThrottle.allows(roster.time.nowMs, intervalMs);
    peer.sendPacket(commands, hasStatus ? this.status : null);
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

  /** In a settled room all statuses match, so after a change the status goes in every packet until they do. */
  private hasNewsFor(peer: Peer): boolean {
    const { heard, ready } = this.status;
    return !this.roster.isInStep(peer) || peer.status?.heard !== heard || peer.status.ready !== ready;
  }
}
