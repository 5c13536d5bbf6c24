import { NOBODY, NOTHING } from '../consensus/consensus.ts';
import type { AnySimulation } from '../game.ts';
import { spreadRoomState } from '../membership/gossip.ts';
import type { Roster } from '../membership/roster.ts';
import { Flag, listStatus, type Status } from '../wire/packet.ts';
import type { RoomMatch } from './match.ts';

const NO_COMMANDS = new Uint8Array();
const NO_TIMING = { ackDelayMs: 0, paceMs: 0, clock: 0, confirmed: 0, checksum: 0 };
const OUTSIDE = { revisionTerm: 0, revision: 0, term: 0, vote: NOBODY, needsLeader: false, held: NOTHING };

/** Sends each peer its packet: the commands that it wants, and what we have to say of ourselves. */
export class Broadcast {
  private sentAtMs = -Infinity;
  private version = 0;
  private told: number[] = [];

  constructor(private readonly roster: Roster) {}

  update(play: RoomMatch<AnySimulation> | null, hasNews: boolean): void {
    const { roster } = this;
    const { nowMs } = roster.time;
    if (!hasNews && nowMs - this.sentAtMs < roster.mesh.sendRate.idleMs) return;
    this.sentAtMs = nowMs;
    const status = this.readStatus(play);
    const telling = [...listStatus(status), Number(status.held === NOTHING)];
    if (telling.some((value, at) => value !== this.told[at])) this.version++;
    this.told = telling;
    const header = { status, version: this.version, timing: play?.readTiming() ?? { ...NO_TIMING } };
    const exchange = play?.live?.exchange;
    exchange?.chooseSources();
    for (const peer of roster.mesh.peers) {
      if (peer.isDue)
        peer.sendPacket((roster.isWithUs(peer) && exchange?.write(peer)) || NO_COMMANDS, header);
      spreadRoomState(roster, peer);
    }
  }

  private readStatus(play: RoomMatch<AnySimulation> | null): Status {
    const { roster } = this;
    const { roomState } = roster;
    const { revisionTerm, revision, term, vote, needsLeader, held } = roomState ? roster.consensus : OUTSIDE;
    return {
      branch: roomState?.branch ?? 0,
      revisionTerm,
      revision,
      configId: roomState?.configId ?? 0,
      term,
      vote,
      needsLeader,
      flags: (play?.flags ?? 0) | (roster.isLeader || roster.reachLeader() ? Flag.HearsLeader : 0),
      heard: roster.heardMask(),
      ready: roster.readyMask(play?.isReady ?? true, false),
      late: play?.lateSeats ?? 0,
      held,
    };
  }
}
