import type { Simulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
import { checksumOf, loadState, type SavedState, sameWords, saveState } from '../state/saved-state.ts';

/** One step in a history. Histories that share a past share its entries. */
export interface Entry {
  readonly parent: Entry | null;
  readonly tick: number;
  readonly checksum: number;
  readonly humans: number;
  /** The humans' commands. */
  readonly words: Int32Array;
  /** A state that was put in place of the parent's. */
  readonly edit: SavedState | null;
  /** Names the last injected corruption in this history, or 0. */
  readonly taint: number;
}

export class LabFailure extends Error {}

/** Every tick that any peer confirmed. It shares no logic with the netcode that it checks. */
export class Histories {
  readonly root: Entry;
  private readonly game: MatchGame;
  private readonly byTick: Entry[][];
  /** For each term, the first entry that was confirmed at each tick. */
  private readonly agreed = new Map<number, Map<number, Entry>>();
  private readonly scratch: Int32Array;
  private taints = 0;

  constructor(game: MatchGame) {
    this.game = game;
    this.scratch = game.createCommands();
    const checksum = checksumOf(game.create());
    this.root = {
      parent: null,
      tick: 0,
      checksum,
      humans: 0,
      words: new Int32Array(),
      edit: null,
      taint: 0,
    };
    this.byTick = [[this.root]];
  }

  /** Extends a peer's history, and holds it against everyone else's under the same coordinator. */
  confirm(
    head: Entry,
    term: number,
    tick: number,
    commands: Int32Array,
    humans: number,
    checksum: number,
  ): Entry {
    if (tick !== head.tick + 1) throw new LabFailure(`confirmed tick ${tick} after tick ${head.tick}`);
    const words = this.humanWords(commands, humans);
    const entry =
      this.byTick[tick]?.find(
        (it) => it.parent === head && it.checksum === checksum && hasInput(it, humans, words),
      ) ??
      this.add({
        parent: head,
        tick,
        checksum,
        humans,
        words: words.slice(),
        edit: null,
        taint: head.taint,
      });

    const agreed = this.agreed.get(term) ?? new Map<number, Entry>();
    this.agreed.set(term, agreed);
    const first = agreed.get(tick);
    if (!first) agreed.set(tick, entry);
    else if (!hasInput(first, humans, words))
      throw new LabFailure(`confirmed other commands than its peers at tick ${tick}`);
    else if (first.checksum !== checksum && first.taint === entry.taint) {
      throw new LabFailure(`reached another state than its peers at tick ${tick}, from the same commands`);
    }
    return entry;
  }

  /** The history that a snapshot came from. */
  find(tick: number, checksum: number): Entry | undefined {
    return this.byTick[tick]?.findLast((entry) => entry.checksum === checksum);
  }

  edit(head: Entry, simulation: Simulation, isCorruption: boolean): Entry {
    const taint = isCorruption ? ++this.taints : head.taint;
    return this.add({
      parent: head,
      tick: head.tick,
      checksum: checksumOf(simulation),
      humans: 0,
      words: new Int32Array(),
      edit: saveState(simulation),
      taint,
    });
  }

  /** Runs each history straight through on a new simulation, with no network and no rollback. */
  verify(heads: readonly Entry[]): void {
    const verified = new Set<Entry>();
    for (const head of [...heads].sort((a, b) => b.tick - a.tick)) {
      if (verified.has(head)) continue;
      const history = [];
      for (let entry = head; entry.parent; entry = entry.parent) history.push(entry);
      const simulation = this.game.create();
      for (const entry of history.reverse()) {
        this.replay(simulation, entry);
        verified.add(entry);
      }
    }
  }

  private replay(simulation: Simulation, entry: Entry): void {
    if (entry.edit) loadState(simulation, entry.edit);
    else {
      this.scratch.set(entry.words);
      simulation.step(this.scratch, entry.humans);
    }
    if (checksumOf(simulation) !== entry.checksum) {
      throw new LabFailure(`a straight simulation of the agreed log differs at tick ${entry.tick}`);
    }
  }

  private add(entry: Entry): Entry {
    this.byTick[entry.tick] ??= [];
    this.byTick[entry.tick].push(entry);
    return entry;
  }

  /** A game may have written its bots' commands into the other seats. */
  private humanWords(commands: Int32Array, humans: number): Int32Array {
    const width = this.game.commandFields.length;
    for (let word = 0; word < commands.length; word++) {
      this.scratch[word] = humans & (1 << (word / width)) ? commands[word] : 0;
    }
    return this.scratch;
  }
}

function hasInput(entry: Entry, humans: number, words: Int32Array): boolean {
  return !entry.edit && entry.humans === humans && sameWords(entry.words, words);
}
