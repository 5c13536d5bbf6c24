import type { Simulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
import { isPresent, lists } from '../membership/room-state.ts';
import { OPEN } from '../rollback/seat-spans.ts';
import { checksumOf } from '../state/saved-state.ts';
import type { SnapshotReason } from '../types.ts';
import type { RoomState } from '../wire/records.ts';
import { type Entry, Histories, LabFailure } from './histories.ts';
import type { VirtualNetwork } from './network.ts';
import type { Page } from './page.ts';
import { AFTERMATH_MS, SAMPLE_MS, Separations } from './separations.ts';

/** A corruption may lie hidden behind a pause or a partition before anyone can see it. */
const CORRUPTION_AFTERMATH_MS = 20_000;
const SETTLING_IN_MS = 2500;

/** Watches every page, and throws `LabFailure` at the first thing that no injected fault explains. */
export class Referee<S extends Simulation> {
  private readonly network: VirtualNetwork;
  private readonly histories: Histories;
  private readonly separations: Separations<S>;
  private readonly pages: Page<S>[] = [];
  private readonly heads = new Map<Page<S>, Entry>();
  /** When each page last changed coordinator. */
  private readonly movedAtMs = new Map<Page<S>, number>();
  private readonly snapshotAtMs = new Map<Page<S>, number>();
  /** Each eviction is judged when it happens, and explains the one rejoin that undoes it. */
  private readonly evicted = new Set<Page<S>>();
  private corruptedAtMs = -Infinity;

  constructor(network: VirtualNetwork, game: MatchGame<S>) {
    this.network = network;
    this.histories = new Histories(game);
    this.separations = new Separations(network);
    const sample = () => {
      this.separations.sample(this.pages);
      network.clock.after(SAMPLE_MS, sample);
    };
    sample();
  }

  watch(page: Page<S>): void {
    const { room } = page;
    const { roster } = room;
    let seen: RoomState | null = null;
    this.pages.push(page);
    room.on('matchStart', () => this.heads.set(page, this.histories.root));
    room.on('confirmed', (simulation, tick, commands, humans) => {
      const { term } = roster.roomState as RoomState;
      const key = term ^ (room.match?.id ?? 0);
      try {
        this.heads.set(
          page,
          this.histories.confirm(this.headOf(page), key, tick, commands, humans, checksumOf(simulation)),
        );
      } catch (error) {
        throw error instanceof LabFailure ? new LabFailure(`${page.name} ${error.message}`) : error;
      }
    });
    room.on('snapshot', (simulation, tick, reason) => this.judgeSnapshot(page, simulation, tick, reason));
    room.on('matchEnd', () => {
      if (roster.roomState?.lostMatch && !room.closeReason)
        throw new LabFailure(`${page.name} gave up a match that it held`);
    });
    room.on('desync', ({ tick, fields }) => {
      if (!this.excusesDesync())
        throw new LabFailure(`${page.name} desynced at tick ${tick}, in ${fields[0]?.name}`);
    });
    room.on('change', () => {
      const previous = seen;
      seen = roster.roomState;
      if (seen?.term !== previous?.term) this.movedAtMs.set(page, this.network.clock.nowMs);
      if (previous && seen && seen !== previous && room.isCoordinator)
        this.judgeDecision(page, previous, seen);
    });
  }

  /** Call after changing a page's confirmed state on purpose. */
  corrupted(page: Page<S>, simulation: S): void {
    this.corruptedAtMs = this.network.clock.nowMs;
    this.heads.set(page, this.histories.edit(this.headOf(page), simulation, true));
  }

  /** What still keeps the living pages from being one match, or null. */
  disunity(): string | null {
    const living = this.pages.filter((page) => page.isAlive);
    const first = living[0].room.roster.roomState;
    for (const page of living) {
      const { name, room } = page;
      const { roomState, me } = room.roster;
      if (!roomState || !me || !room.match || !room.play?.isReady) return `${name} is not in the match`;
      if (roomState.term !== first?.term || roomState.revision !== first.revision)
        return `${name} is in another part of the room`;
      if (roomState.members.filter(isPresent).length !== living.length)
        return `${name} lists a member who is gone`;
      if (room.match.seat !== me.seat) return `${name} is not playing its seat`;
      if (this.headOf(page).taint !== this.headOf(living[0]).taint && this.differs(page, living[0])) {
        return `${name} still has another state`;
      }
    }
    return null;
  }

  verifyHistories(): void {
    this.histories.verify(this.pages.filter((page) => page.isAlive).map((page) => this.headOf(page)));
  }

  private differs(a: Page<S>, b: Page<S>): boolean {
    const tick = Math.min(this.headOf(a).tick, this.headOf(b).tick);
    const checksum = a.room.match?.checksumAt(tick) ?? null;
    return checksum === null || checksum !== b.room.match?.checksumAt(tick);
  }

  private headOf(page: Page<S>): Entry {
    return this.heads.get(page) ?? this.histories.root;
  }

  /** A snapshot from a coordinator that then dies can be ahead of every command that the survivors hold. */
  private crashedDuringJoin(page: Page<S>): boolean {
    const snapshotAtMs = this.snapshotAtMs.get(page) ?? -Infinity;
    const isRecent = this.network.clock.nowMs - snapshotAtMs < AFTERMATH_MS;
    return isRecent && (this.movedAtMs.get(page) ?? -Infinity) > snapshotAtMs;
  }

  private excusesDesync(): boolean {
    return this.network.clock.nowMs - this.corruptedAtMs < CORRUPTION_AFTERMATH_MS;
  }

  private judgeSnapshot(page: Page<S>, simulation: S, tick: number, reason: SnapshotReason): void {
    const fail = (what: string) => new LabFailure(`${page.name} ${what} at tick ${tick}`);
    const wasEvicted = reason !== 'repair' && this.evicted.delete(page);
    if (reason === 'repair' && !this.excusesDesync())
      throw fail('was repaired, with no corruption injected,');
    if (
      reason === 'rejoin' &&
      !wasEvicted &&
      !this.separations.excusesSplit() &&
      !this.crashedDuringJoin(page)
    )
      throw fail('rejoined, with no fault to explain it,');
    this.snapshotAtMs.set(page, this.network.clock.nowMs);
    const source = this.histories.find(tick, checksumOf(simulation));
    const tookBackPoints = reason === 'rejoin' && page.room.isCoordinator && tick === this.headOf(page).tick;
    if (!source && !tookBackPoints) throw fail('adopted a state that nobody confirmed');
    this.heads.set(page, source ?? this.histories.edit(this.headOf(page), simulation, false));
  }

  /** A takeover is judged here too, as it evicts the coordinator before. */
  private judgeDecision(judge: Page<S>, previous: RoomState, next: RoomState): void {
    for (const member of previous.members.filter(isPresent)) {
      const page = this.pages.find(({ transport }) => transport.id === member.peerId);
      // A newcomer who never got its room state knocks again, and is listed anew. It has lost nothing.
      const isStillIn = next.members.some((other) => other.peerId === member.peerId && isPresent(other));
      if (isStillIn && page?.room.roster.roomState === null) continue;
      if (page && !lists(next, member)) this.evicted.add(page);
      const span = previous.match?.spans.find(({ seat, end }) => seat === member.seat && end === OPEN);
      const isUnseated = next.match?.spans.some(({ id, end }) => id === span?.id && end !== OPEN);
      const isRemoved = next.members.some(({ id, presence }) => id === member.id && presence === 'removed');
      if (!page || isRemoved || (lists(next, member) && !isUnseated) || this.separations.excuses(judge, page))
        continue;
      // In the wake of a split, members move from one part to another and are missed in the first.
      if (this.separations.excusesSplit() && this.hasMoved(judge, page, previous)) continue;
      const what = lists(next, member) ? 'unseated' : 'evicted';
      throw new LabFailure(`${judge.name} ${what} ${page.name}, with no fault to explain it`);
    }
  }

  private hasMoved(judge: Page<S>, page: Page<S>, previous: RoomState): boolean {
    const { roster, play } = page.room;
    const isElsewhere = roster.roomState?.term !== judge.room.roster.roomState?.term;
    const arrivedAtMs = Math.max(
      this.movedAtMs.get(page) ?? -Infinity,
      this.snapshotAtMs.get(page) ?? -Infinity,
    );
    const isJustIn = this.network.clock.nowMs - arrivedAtMs < SETTLING_IN_MS;
    return isElsewhere || isJustIn || !play?.holdsMatch || !roster.me || !lists(previous, roster.me);
  }
}
