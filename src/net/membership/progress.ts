import { UPKEEP_MS } from '../durations.ts';
import type { Peer } from '../link/peer.ts';
import { Throttle } from '../rate-limit.ts';
import type { Message } from '../wire/messages.ts';
import type { Roster } from './roster.ts';

const REPORT_INTERVAL_MS = 5 * UPKEEP_MS;

/** Tells the other members how far this one has got with loading, for a lobby to show. */
export class Progress {
  private readonly throttle = new Throttle();
  private ownPercent: number | null = null;
  /** By link, so that a page that has reloaded starts from nothing. */
  private readonly heard = new WeakMap<Peer, number | null>();
  private readonly told = new WeakMap<Peer, number | null>();

  constructor(private readonly roster: Roster) {}

  report(share: number | null): void {
    if (share !== null && !(share >= 0 && share <= 1)) throw new RangeError('Progress is 0 to 1, or null.');
    this.ownPercent = share === null ? null : Math.floor(100 * share);
  }

  of(memberId: string): number | null {
    const { me, mesh } = this.roster;
    const peer = mesh.peers.find(({ member }) => member?.id === memberId);
    const percent = memberId === me?.id ? this.ownPercent : peer && this.heard.get(peer);
    return typeof percent === 'number' ? percent / 100 : null;
  }

  receive(peer: Peer, { percent }: Message<'progress'>): void {
    this.heard.set(peer, percent);
  }

  update(): void {
    const { roster, told, ownPercent: percent } = this;
    if (!this.throttle.allows(roster.time.nowMs, REPORT_INTERVAL_MS)) return;
    for (const peer of roster.mesh.peers) {
      if ((told.get(peer) ?? null) === percent || !peer.isWorking || !roster.isInStep(peer)) continue;
      told.set(peer, percent);
      peer.sendReliably({ type: 'progress', percent });
    }
  }
}
