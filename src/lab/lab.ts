import { type AnySimulation, isFlat } from '../net/game.ts';
import { MatchGame } from '../net/match-game.ts';
import { saveState, sizeOf } from '../net/state/saved-state.ts';
import type { RoomOptions } from '../net/types.ts';
import { LabFailure } from './checkers/failure.ts';
import { NeedlessSnapshots } from './checkers/needless-snapshots.ts';
import { whyNotOneMatch } from './checkers/one-match.ts';
import { SafetyChecker } from './checkers/safety.ts';
import { VirtualNetwork } from './network.ts';
import { Page, type PlayerSetup } from './page.ts';
import { type LinkModel, type Path, REFERENCE_LINK } from './path.ts';
import { Random } from './random.ts';
import { VirtualClock } from './virtual-clock.ts';

const POLL_MS = 50;
const GATHER_LIMIT_MS = 30_000;
/** A dead link takes 10 s to be given up, and a redial backs off for up to 8 s. */
const HEAL_LIMIT_MS = 60_000;
/** A large state gets longer: a third of what the reliable channel carries at 5% loss. */
const SNAPSHOT_BYTES_PER_SECOND = 10_000;
/** Once whole, the match must stay whole and keep confirming for this long. */
const STEADY_MS = 1500;

/** Stands in for a real game's settings and setup, which take a datagram each. */
const FILLER = '.'.repeat(1200);

export interface LabSetup<S extends AnySimulation> extends PlayerSetup<S> {
  readonly seed?: number;
  readonly link?: Partial<LinkModel>;
  /** The match's setup, for a game that reads one. */
  readonly setup?: unknown;
  /** Changes a state as a bug might. By default it flips a bit of a flat state, and runs any other a tick too far. */
  corrupt?(simulation: S, random: () => number): void;
}

/** Real rooms on a virtual network, under the safety checker. Faults are done to it from outside. */
export class Lab<S extends AnySimulation> {
  readonly clock = new VirtualClock();
  /** Every match of a run has the same start, so that the checker can play any of them again. */
  readonly game: MatchGame<S>;
  readonly random: Random;
  readonly network: VirtualNetwork;
  /** Every page that was ever opened. */
  readonly pages: Page<S>[] = [];
  /** Told of each page as it opens. */
  readonly observers: ((page: Page<S>) => void)[] = [];
  readonly needlessSnapshots: NeedlessSnapshots<S>;
  private readonly setup: LabSetup<S>;
  private readonly safety: SafetyChecker<S>;
  private machines = 0;

  constructor(setup: LabSetup<S>) {
    this.game = MatchGame.of(setup.game, { setup: setup.setup, seed: setup.seed ?? 1 });
    this.setup = { ...setup, game: this.game };
    this.random = new Random(setup.seed ?? 1);
    this.network = new VirtualNetwork(this.clock, this.random.fork(), { ...REFERENCE_LINK, ...setup.link });
    this.safety = new SafetyChecker(this.game);
    this.needlessSnapshots = new NeedlessSnapshots(this.network);
  }

  get living(): Page<S>[] {
    return this.pages.filter((page) => page.isAlive);
  }

  /** The first page creates the room, and the others join it by its code. */
  open(overrides: Partial<RoomOptions<S>> = {}, machine = this.machines++): Page<S> {
    const page = new Page(this.network, machine, this.random.fork(), this.setup, overrides);
    this.pages.push(page);
    // Observers listen first, so that they hear the event on which a checker ends the run.
    for (const observe of this.observers) observe(page);
    this.safety.watch(page);
    this.needlessSnapshots.watch(page);
    return page;
  }

  /** Opens the same tab again, with its secret. */
  reopen(page: Page<S>): Page<S> {
    return this.open({ ...page.overrides, secret: page.room.secret }, page.machine);
  }

  /** Fills a lobby, in order, until every page has a link to every other. */
  gather(players: number, spectators = 0): Page<S>[] {
    const pages = Array.from({ length: players + spectators }, (_, index) => {
      const page = this.open({ spectate: index >= players });
      this.runUntil(
        () => (page.room.phase === 'lobby' ? null : `${page.name} did not get in`),
        GATHER_LIMIT_MS,
      );
      return page;
    });
    const isLinked = ({ room }: Page<S>) =>
      room.members.filter(({ pingMs }) => pingMs !== null).length === pages.length - 1;
    this.runUntil(() => (pages.every(isLinked) ? null : 'the lobby did not link up'), GATHER_LIMIT_MS);
    return pages;
  }

  /** Gathers a lobby and runs until its match has begun on every page. */
  startMatch(players: number, spectators = 0): Page<S>[] {
    const pages = this.gather(players, spectators);
    pages[0].room.configure(FILLER);
    pages[0].room.start(FILLER);
    this.runUntil(
      () => (pages.every(({ room }) => room.match) ? null : 'the match did not start'),
      GATHER_LIMIT_MS,
    );
    return pages;
  }

  /** `problem` says what is still wrong, or null. If it never does, that is the failure. */
  runUntil(problem: () => string | null, limitMs: number): void {
    for (const endMs = this.clock.nowMs + limitMs; problem() !== null; this.clock.run(POLL_MS)) {
      if (this.clock.nowMs >= endMs) throw new LabFailure(`${problem()} after ${limitMs / 1000} s`);
    }
  }

  /** Drops everything from the first machines to the second for a while, and with `bothWays` back too. */
  cut(
    from: readonly { machine: number }[],
    to: readonly { machine: number }[],
    durationMs: number,
    bothWays = true,
  ): void {
    const paths = [...this.paths(from, to), ...(bothWays ? this.paths(to, from) : [])];
    for (const path of paths) path.cuts++;
    this.clock.after(durationMs, () => {
      for (const path of paths) path.cuts--;
    });
  }

  paths(from: readonly { machine: number }[], to: readonly { machine: number }[]): Path[] {
    return from.flatMap((a) =>
      to.filter((b) => b.machine !== a.machine).map((b) => this.network.path(a.machine, b.machine)),
    );
  }

  /** `isLasting` hides it from the page's own resimulation too, as a bug in one engine would be. */
  corrupt(page: Page<S>, isLasting: boolean): void {
    const session = page.room.match && page.room.play?.live?.session;
    if (!session) return;
    const { confirmed } = session;
    if (this.setup.corrupt) this.setup.corrupt(confirmed, this.random.next);
    else if (isFlat(confirmed)) confirmed.state[this.random.integer(0, confirmed.state.length - 1)] ^= 1;
    else this.game.step(confirmed, this.game.createCommands(), 0, session.extras.at(session.confirmedTick));
    this.safety.corrupted(page, confirmed);
    if (!isLasting) return;
    session.restore(session.confirmedTick, saveState(confirmed));
    session.repredict();
  }

  private largestStateBytes(): number {
    return Math.max(
      0,
      ...this.living.map(({ room }) => (room.match ? sizeOf(saveState(room.match.confirmed)) : 0)),
    );
  }

  /** Once the faults are over: every living page must come together in one match, with a sound history. */
  settle(): void {
    let wholeSinceMs = Infinity;
    let startTicks: number[] = [];
    const confirmedTicks = () => this.living.map(({ room }) => room.match?.confirmedTick ?? 0);
    this.runUntil(
      () => {
        // A crash during a change of match can leave only latecomers, who would start another.
        const [{ room }] = this.living.filter((page) => page.room.isCoordinator).concat(this.living);
        if (this.living.every((page) => page.room.phase === 'lobby')) room.start(FILLER);
        const problem = whyNotOneMatch(this.living);
        if (problem !== null) wholeSinceMs = Infinity;
        else if (wholeSinceMs === Infinity) [wholeSinceMs, startTicks] = [this.clock.nowMs, confirmedTicks()];
        const isSteady =
          this.clock.nowMs - wholeSinceMs >= STEADY_MS &&
          confirmedTicks().every((tick, at) => tick > startTicks[at]);
        return isSteady ? null : (problem ?? 'the match confirms nothing');
      },
      HEAL_LIMIT_MS + 1000 * Math.floor(this.largestStateBytes() / SNAPSHOT_BYTES_PER_SECOND),
    );
    this.awaitActions(this.living);
    this.verifyHistories(this.living);
  }

  /** Runs until every action that these pages have asked for has run. */
  awaitActions(pages: readonly Page<S>[]): void {
    for (const [page, haveRun] of pages.map((each) => [each, this.safety.expectActions(each)] as const))
      this.runUntil(() => (haveRun() ? null : `an action of ${page.name} had not run`), HEAL_LIMIT_MS);
  }

  /** Plays what the pages have confirmed straight through, with no network and no rollback. */
  verifyHistories(pages: readonly Page<S>[]): void {
    this.safety.verifyHistories(pages);
  }
}
