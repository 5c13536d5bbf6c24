// A confirmed tick never changes, and all who confirm it agree. No fault excuses either. The only ticks that a
// peer may give up are those of a branch: a part of the room that had declared itself alone when it confirmed them.

import type { AnySimulation } from '../../net/game.ts';
import type { MatchGame } from '../../net/match-game.ts';
import { checksumOf } from '../../net/state/saved-state.ts';
import type { MatchView, SnapshotReason } from '../../net/types.ts';
import type { Page } from '../page.ts';
import { ActionChecker } from './actions.ts';
import { failureAt, LabFailure } from './failure.ts';
import { type Entry, Histories, type Input } from './histories.ts';
import { Presses } from './presses.ts';

/** What one page has confirmed in its latest match. */
interface Past {
  head: Entry;
  /** By tick. It has holes where the page took a snapshot. */
  readonly ticks: ({ readonly input: Input; readonly lineage: readonly number[] } | undefined)[];
}

export class SafetyChecker<S extends AnySimulation> {
  private readonly histories: Histories;
  private readonly presses: Presses<S>;
  private readonly actions = new ActionChecker<S>();
  private readonly pasts = new Map<Page<S>, Past>();
  /** By match and branch, and then by tick. */
  private readonly agreed = new Map<string, Input[]>();
  private readonly corruptedMatches = new Set<number>();

  constructor(game: MatchGame<S>) {
    this.histories = new Histories(game);
    this.presses = new Presses(game);
  }

  watch(page: Page<S>): void {
    const { room } = page;
    this.presses.watch(page);
    this.actions.watch(page);
    room.on('matchStart', ({ id, game }) =>
      this.pasts.set(page, { head: this.histories.rootOf(id, game), ticks: [] }),
    );
    room.on('confirmed', (simulation, tick, commands, humans) =>
      this.checkTick(page, simulation, tick, commands, humans),
    );
    room.on('snapshot', (simulation, tick, reason) => this.checkSnapshot(page, simulation, tick, reason));
    room.on('desync', ({ tick, fields }) => {
      if (!this.wasCorrupted(page))
        throw new LabFailure(`${page.name} desynced at tick ${tick}, in ${fields[0]?.name}`);
    });
  }

  /** Call after changing a page's confirmed state on purpose. */
  corrupted(page: Page<S>, simulation: S): void {
    const past = this.pastOf(page);
    this.corruptedMatches.add(past.head.matchId);
    past.head = this.histories.edit(past.head, simulation);
  }

  /** Returns a test of whether all the actions that the page has asked for so far have run. */
  expectActions(page: Page<S>): () => boolean {
    const hasAll = this.actions.expectAll(page);
    return () => hasAll(this.pastOf(page).head.input);
  }

  verifyHistories(pages: readonly Page<S>[]): void {
    this.histories.verify(pages.map((page) => this.pastOf(page).head));
  }

  private checkTick(page: Page<S>, simulation: S, tick: number, commands: Int32Array, humans: number): void {
    const past = this.pastOf(page);
    if (tick !== past.head.tick + 1) throw failureAt(page, `skipped from tick ${past.head.tick}`, tick);
    const checksum = checksumOf(simulation);
    const extras = (page.room.match as MatchView<S>).extrasAt(tick - 1);
    const entry = this.histories.confirm(past.head, commands, humans, extras, checksum);
    if (entry.checksum !== checksum)
      throw failureAt(page, 'reached another state than its peers from the same commands', tick);

    const { lineage } = page.room;
    const { input } = entry;
    const agreed = this.agreedOn(entry.matchId, lineage[lineage.length - 1]);
    if (!agreed[tick]) {
      this.presses.check(page, tick - 1, commands, humans);
      this.actions.check(page, input, tick - 1);
      for (let seat = 0; humans >> seat !== 0; seat++)
        if (humans & (1 << seat) && !extras.players[seat])
          throw failureAt(page, `confirmed a command for seat ${seat}, which nobody holds,`, tick - 1);
    }
    agreed[tick] ??= input;
    if (agreed[tick] !== input) throw failureAt(page, 'confirmed other commands than its peers', tick);
    this.checkKept(page, input, tick);
    past.head = entry;
    past.ticks[tick] = { input, lineage };
  }

  private checkSnapshot(page: Page<S>, simulation: S, tick: number, reason: SnapshotReason): void {
    if (reason === 'repair' && !this.wasCorrupted(page))
      throw failureAt(page, 'was repaired, with no corruption injected,', tick);
    const past = this.pastOf(page);
    const { matchId } = past.head;
    const sources = this.histories.find(matchId, tick, checksumOf(simulation));
    if (sources.length === 0) throw failureAt(page, 'adopted a state that nobody confirmed', tick);
    // Two histories can reach one state, so the page's own lineage is tried first.
    const known = page.room.lineage.map((branch) => this.agreedOn(matchId, branch)[tick]).findLast(Boolean);
    past.head = sources.find(({ input }) => input === known) ?? sources[0];
    this.checkKept(page, past.head.input, tick);
  }

  /** Holds a history that ends at `endTick` against the ticks that the page confirmed before. */
  private checkKept(page: Page<S>, end: Input, endTick: number): void {
    const { ticks } = this.pastOf(page);
    if (ticks.length === endTick && ticks[endTick - 1]?.input === end.parent) return;
    let tick = endTick;
    for (let input: Input | null = end; input && ticks[tick]?.input !== input; input = input.parent) {
      const lineage = ticks[tick]?.lineage;
      if (lineage && (lineage.length === 1 || page.room.lineage.includes(lineage[lineage.length - 1])))
        throw failureAt(page, 'changed what it had confirmed', tick);
      if (lineage) ticks.length = tick;
      tick--;
    }
  }

  private agreedOn(matchId: number, branch: number): Input[] {
    const key = `${matchId} ${branch}`;
    const inputs = this.agreed.get(key) ?? [];
    this.agreed.set(key, inputs);
    return inputs;
  }

  private wasCorrupted(page: Page<S>): boolean {
    return this.corruptedMatches.has(this.pastOf(page).head.matchId);
  }

  private pastOf(page: Page<S>): Past {
    return this.pasts.get(page) as Past;
  }
}
