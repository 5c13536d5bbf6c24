import { UPKEEP_MS } from '../durations.ts';
import { sameBytes } from '../extras.ts';
import { Throttle } from '../rate-limit.ts';
import type { Request } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import type { Identity } from './identity.ts';
import { playersOf } from './room-state.ts';
import type { Roster } from './roster.ts';

const DATA_BYTES_PER_MS = 2;

/**
 * What this page wants said of its own players: how many they are, their data, and its companions' names. It asks
 * whenever the room state says otherwise, so the last value wins, and is put right again after a merge.
 */
export class OwnPlayers {
  /** By local player. What has not been set stays as it was before a reload. */
  readonly data: (Uint8Array | undefined)[] = [];
  readonly names: (string | undefined)[] = [];
  private readonly throttle = new Throttle();

  constructor(
    private readonly roster: Roster,
    private readonly identity: Identity,
  ) {}

  get count(): number {
    return this.identity.localPlayers || 1 + (this.roster.me?.companions.length ?? 0);
  }

  set count(count: number) {
    this.identity.localPlayers = count;
    this.data.splice(count);
    this.names.splice(count);
  }

  /** Null if the room state agrees. */
  get request(): Request | null {
    const { me } = this.roster;
    const { count, data, names } = this;
    if (!me || (count === 1 + me.companions.length && data.length + names.length === 0)) return null;
    const listed = playersOf(me);
    const agrees = listed.every(
      (player, local) =>
        (names[local] ?? player.name) === player.name && sameBytes(data[local] ?? player.data, player.data),
    );
    if (agrees && listed.length === count) return null;
    const players = Array.from({ length: count }, (_, local) => ({
      name: names[local] ?? null,
      data: data[local] ?? null,
    }));
    return { type: 'players', players };
  }

  /**
   * No tick is confirmed while a revision spreads, and each carries everyone's data. So in a match all the members
   * together leave time between them.
   */
  isDue(): boolean {
    const { roster } = this;
    const { match, members, voters } = roster.roomState as RoomState;
    const dataBytes = members.flatMap(playersOf).reduce((sum, { data }) => sum + data.length, 0);
    const revisionMs = UPKEEP_MS + roster.worstRoundTripMs() + dataBytes / DATA_BYTES_PER_MS;
    return this.throttle.allows(roster.time.nowMs, (match?.started ? voters.length : 1) * revisionMs);
  }
}
