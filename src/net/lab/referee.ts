import type { Simulation } from '../game.ts';
import { mark } from '../marks.ts';
import type { MatchGame } from '../match-game.ts';
import { checksumOf } from '../state/saved-state.ts';
import type { Member, SnapshotReason } from '../types.ts';
import { type Entry, Histories, LabFailure } from './histories.ts';
import type { VirtualNetwork } from './network.ts';
import type { Page } from './page.ts';
import { SAMPLE_MS, Separations } from './separations.ts';

/** A corruption may lie hidden behind a pause or a partition before anyone can see it. */
const CORRUPTION_AFTERMATH_MS = 25_000;
/** Time for a newcomer to fetch the commands that follow its snapshot. */
const CATCH_UP_MS = 2000;
const OLD_SNAPSHOT_MS = 6000;

const coordinatorIdOf = (members: readonly Member[]) =>
  members.find(({ isCoordinator }) => isCoordinator)?.id;

const failure = ({ name }: { name: string }, what: string, tick: number) =>
  new LabFailure(`${name} ${what} at tick ${tick}`);

/**
 * Throws `LabFailure` at the first thing that no injected fault explains. It sees each room as a game does,
 * through the public API, and takes its excuses only from what was done to the network.
 */
export class Referee<S extends Simulation> {
  private readonly network: VirtualNetwork;
  private readonly tickMs: number;
  private readonly histories: Histories;
  private readonly separations: Separations<S>;
  private readonly pages: Page<S>[] = [];
  /** The end of each page's confirmed history, in its latest match. */
  private readonly heads = new Map<Page<S>, Entry>();
  private readonly matchIds = new Map<Page<S>, number>();
  /** Each eviction is judged when it happens, and explains the one rejoin that undoes it. */
  private readonly evicted = new Set<Page<S>>();
  /** A tick by which each page was playing its seat, in its latest match. */
  private readonly seatedAtTick = new Map<Page<S>, number>();
  /** When each took office, as of its last `change`, which comes after the other events of a transition. */
  private readonly coordinators = new Map<Page<S>, number>();
  private readonly stoodDownAtMs = new Map<Page<S>, number>();
  private readonly joinedAtMs = new Map<Page<S>, number>();
  private readonly snapshotTicks = new Map<Page<S>, number>();
  private snapshotAtMs = -Infinity;
  private corruptedAtMs = -Infinity;

  constructor(network: VirtualNetwork, game: MatchGame<S>) {
    this.network = network;
    this.tickMs = game.tickMs;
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
    this.pages.push(page);
    room.on('matchStart', ({ id }) => {
      this.matchIds.set(page, id);
      this.seatedAtTick.delete(page);
      this.snapshotTicks.delete(page);
      this.heads.set(page, this.histories.rootOf(id));
    });
    room.on('confirmed', (simulation, tick, commands, humans) =>
      this.judgeTick(page, simulation, tick, commands, humans),
    );
    room.on('snapshot', (simulation, tick, reason) => this.judgeSnapshot(page, simulation, tick, reason));
    room.on('change', () => {
      const { nowMs } = this.network.clock;
      if (room.isCoordinator) this.coordinators.set(page, this.coordinators.get(page) ?? nowMs);
      else if (this.coordinators.delete(page)) this.stoodDownAtMs.set(page, nowMs);
    });
    room.on('matchEnd', () => this.judgeMatchEnd(page));
    room.on(
      'member',
      ({ id }, what) => what === 'lost' && room.isCoordinator && this.judgeLoss(page, id, 'evicted'),
    );
    room.on('desync', ({ tick, fields }) => {
      if (!this.excusesDesync())
        throw new LabFailure(`${page.name} desynced at tick ${tick}, in ${fields[0]?.name}`);
    });
  }

  /** Call after changing a page's confirmed state on purpose. */
  corrupted(page: Page<S>, simulation: S): void {
    this.corruptedAtMs = this.network.clock.nowMs;
    this.heads.set(page, this.histories.edit(this.headOf(page), simulation));
  }

  /** What still keeps the living pages from being one match, or null. */
  disunity(): string | null {
    const living = this.pages.filter((page) => page.isAlive);
    const [first] = living;
    const tick = Math.min(...living.map(({ room }) => room.match?.confirmedTick ?? 0));
    const coordinatorId = coordinatorIdOf(first.room.members);
    for (const page of living) {
      const { match, me, members } = page.room;
      if (!match || !me) return `${page.name} is not in the match`;
      if (match.id !== first.room.match?.id || coordinatorIdOf(members) !== coordinatorId)
        return `${page.name} is in another part of the room`;
      if (members.filter(({ present }) => present).length !== living.length)
        return `${page.name} lists other members than are there`;
      if (match.seat !== me.seat) return `${page.name} is not playing its seat`;
      const checksum = match.checksumAt(tick);
      if (checksum === null || checksum !== first.room.match?.checksumAt(tick))
        return `${page.name} has another state`;
    }
    return null;
  }

  verifyHistories(): void {
    this.histories.verify(this.pages.filter((page) => page.isAlive).map((page) => this.headOf(page)));
  }

  private judgeTick(page: Page<S>, simulation: S, tick: number, commands: Int32Array, humans: number): void {
    const head = this.headOf(page);
    if (tick !== head.tick + 1) throw failure(page, `skipped from tick ${head.tick}`, tick);
    const { entry, novelty } = this.histories.confirm(head, commands, humans, checksumOf(simulation));
    if (novelty === 'otherState')
      throw failure(page, 'reached another state than its peers from the same commands', tick);
    if (novelty === 'otherInput' && !this.excusesFork(head))
      throw failure(page, 'confirmed other commands than its peers', tick);
    this.heads.set(page, entry);
    const { match } = page.room;
    if (match && !this.seatedAtTick.has(page) && match.seat !== null) this.seatedAtTick.set(page, match.tick);

    const unseated = head.input.humans & ~humans;
    if (unseated !== 0 && page.room.isCoordinator) this.judgeUnseating(page, unseated, tick);
  }

  private judgeUnseating(page: Page<S>, unseated: number, tick: number): void {
    for (const { id, seat, present } of page.room.members) {
      if (!present || seat === null || !(unseated & (1 << seat))) continue;
      // The span that ended may be that of whoever had the seat before.
      const wasPlaying = [...this.seatedAtTick].some(
        ([other, from]) => from < tick && other.isAlive && other.room.me?.id === id,
      );
      if (wasPlaying) this.judgeLoss(page, id, 'unseated');
    }
  }

  /** Histories may part where the room has split, or where those who had confirmed further are gone. */
  private excusesFork(head: Entry): boolean {
    const isAhead = (page: Page<S>) =>
      page.isAlive && this.matchIds.get(page) === head.matchId && this.headOf(page).tick > head.tick;
    return !this.pages.some(isAhead) || this.excusesRejoin();
  }

  /** A snapshot from a coordinator that then dies can be ahead of every command that the survivors hold. */
  private excusesRejoin(): boolean {
    const { separations } = this;
    return (
      separations.excusesSplit() || (separations.lostCoordinator() && separations.isRecent(this.snapshotAtMs))
    );
  }

  /** A room that waits for crashed players gives a newcomer an old snapshot, and then confirms seconds at once. */
  private wasOvertaken(page: Page<S>, tick: number): boolean {
    const justJoined = this.network.clock.nowMs - (this.joinedAtMs.get(page) ?? -Infinity) < CATCH_UP_MS;
    const leapMs = (tick - this.headOf(page).tick) * this.tickMs;
    if (!justJoined || leapMs < OLD_SNAPSHOT_MS || this.pages.every(({ isAlive }) => isAlive)) return false;
    mark('newcomerOvertaken');
    return true;
  }

  /** A newcomer can carry commands round a broken link, but none from before its snapshot. */
  private lackedSource(page: Page<S>): boolean {
    const isTooNew = (other: Page<S>) =>
      other.isAlive && (this.snapshotTicks.get(other) ?? 0) > this.headOf(page).tick;
    if (!this.separations.hadBrokenLink(page) || !this.pages.some(isTooNew)) return false;
    mark('goBetweenTooNew');
    return true;
  }

  /** Survivors who learn of a second loss at different times count the line differently, and two take over. */
  private wasTwin(page: Page<S>): boolean {
    const { separations } = this;
    const losses = this.pages.filter((other) => separations.diedRecently(other)).length;
    if (losses < 2 || !separations.isRecent(this.stoodDownAtMs.get(page))) return false;
    mark('twinAfterTwoLosses');
    return true;
  }

  /** Those who still hear the last coordinator stay with it, and its successor gives them up a little later. */
  private isTakingOver(judge: Page<S>, victim: Page<S>): boolean {
    const tookOverAtMs = this.coordinators.get(judge);
    if (tookOverAtMs === undefined) return true;
    if (!this.separations.isRecent(tookOverAtMs) || this.coordinatorOf(victim) === judge) return false;
    mark('successorLeavesLoyalists');
    return true;
  }

  private excusesDesync(): boolean {
    return this.network.clock.nowMs - this.corruptedAtMs < CORRUPTION_AFTERMATH_MS;
  }

  private judgeSnapshot(page: Page<S>, simulation: S, tick: number, reason: SnapshotReason): void {
    const wasEvicted = reason !== 'repair' && this.evicted.delete(page);
    if (reason === 'repair' && !this.excusesDesync())
      throw failure(page, 'was repaired, with no corruption injected,', tick);
    if (
      reason === 'rejoin' &&
      !wasEvicted &&
      !this.wasOvertaken(page, tick) &&
      !this.excusesRejoin() &&
      !this.lackedSource(page) &&
      !this.wasTwin(page)
    )
      throw failure(page, 'rejoined, with no fault to explain it,', tick);
    this.snapshotAtMs = this.network.clock.nowMs;
    this.snapshotTicks.set(page, tick);
    // The span that it had may end on a tick that is confirmed only after it is back.
    if (wasEvicted && this.seatedAtTick.delete(page)) mark('earlierSpanEnded');
    if (reason === 'join') this.joinedAtMs.set(page, this.snapshotAtMs);
    const head = this.headOf(page);
    const source = this.histories.find(head.matchId, tick, checksumOf(simulation));
    const tookBackPoints = reason === 'rejoin' && page.room.isCoordinator && tick === head.tick;
    if (!source && !tookBackPoints) throw failure(page, 'adopted a state that nobody confirmed', tick);
    this.heads.set(page, source ?? this.histories.edit(head, simulation));
  }

  /** A takeover is judged here too, as it evicts the coordinator before. */
  private judgeLoss(judge: Page<S>, memberId: string, what: 'evicted' | 'unseated'): void {
    const pages = this.pages.filter(({ room }) => room.me?.id === memberId);
    const victim = pages.findLast((page) => page.isAlive);
    if (!victim || pages.some((page) => this.separations.diedRecently(page))) return;
    if (what === 'evicted') this.evicted.add(victim);
    // A peer that takes over before its snapshot has come ends every span, its own too.
    const isExcused =
      victim === judge
        ? this.excusesRejoin() || this.separations.lostCoordinatorAfterGap()
        : this.separations.excusesEviction(judge, victim, this.isTakingOver(judge, victim));
    if (!isExcused) throw new LabFailure(`${judge.name} ${what} ${victim.name}, with no fault to explain it`);
  }

  private judgeMatchEnd(page: Page<S>): void {
    const coordinator = this.coordinatorOf(page);
    if (
      page.room.phase === 'lobby' &&
      coordinator &&
      this.matchIds.get(coordinator) !== this.matchIds.get(page)
    )
      throw new LabFailure(`${page.name} gave up its match for a coordinator that never had it`);
  }

  private coordinatorOf({ room }: Page<S>): Page<S> | undefined {
    const id = coordinatorIdOf(room.members);
    return this.pages.findLast((page) => page.room.me?.id === id);
  }

  private headOf(page: Page<S>): Entry {
    return this.heads.get(page) as Entry;
  }
}
