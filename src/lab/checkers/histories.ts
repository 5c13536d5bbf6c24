import { type Extras, NO_EXTRAS, sameExtras } from '../../net/extras.ts';
import type { AnySimulation } from '../../net/game.ts';
import type { MatchGame } from '../../net/match-game.ts';
import { checksumOf, loadState, type SavedState, saveState } from '../../net/state/saved-state.ts';
import { LabFailure } from './failure.ts';

/** One tick's input. Histories with the same inputs share these, whatever was done to their states. */
export interface Input {
  readonly parent: Input | null;
  readonly humans: number;
  /** The humans' commands. */
  readonly words: readonly number[];
  readonly extras: Extras;
  /** More than one where histories part. */
  readonly next: Input[];
}

/** One step in a history. Histories that share a past share its entries. */
export interface Entry {
  readonly matchId: number;
  readonly parent: Entry | null;
  readonly tick: number;
  readonly checksum: number;
  readonly input: Input;
  /** A state that was put in place of the parent's, with no tick between. */
  readonly edited?: SavedState;
}

/** Two actions may look alike. */
const isSame = (ours: Extras, theirs: Extras) =>
  sameExtras(ours, theirs) && ours.actions.every(({ id }, at) => id === theirs.actions[at].id);

/** Every tick that any peer confirmed. It shares no logic with the netcode that it checks. */
export class Histories {
  private readonly byTick: Entry[][] = [];
  private readonly scratch: Int32Array;
  /** By match. Each has its own first players. */
  private readonly games = new Map<number, MatchGame>();

  constructor(private readonly game: MatchGame) {
    this.scratch = game.createCommands();
  }

  rootOf(matchId: number, game: MatchGame): Entry {
    this.games.set(matchId, this.games.get(matchId) ?? game);
    const checksum = checksumOf(this.gameOf(matchId).create());
    const input = { parent: null, humans: 0, words: [], extras: NO_EXTRAS, next: [] };
    return (
      this.find(matchId, 0, checksum)[0] ?? this.add({ matchId, parent: null, tick: 0, checksum, input })
    );
  }

  /** Extends a peer's history by one tick. An entry that was there already keeps its own checksum. */
  confirm(head: Entry, commands: Int32Array, humans: number, extras: Extras, checksum: number): Entry {
    const known = head.input.next.find(
      (input) => this.isInput(input, commands, humans) && isSame(input.extras, extras),
    );
    const input = known ?? {
      parent: head.input,
      humans,
      words: this.humanWords(commands, humans),
      extras,
      next: [],
    };
    if (!known) head.input.next.push(input);
    const tick = head.tick + 1;
    const same = this.byTick[tick]?.find((entry) => entry.parent === head && entry.input === input);
    return same ?? this.add({ matchId: head.matchId, parent: head, tick, checksum, input });
  }

  /** The histories that a snapshot may have come from. */
  find(matchId: number, tick: number, checksum: number): Entry[] {
    return (
      this.byTick[tick]?.filter((entry) => entry.matchId === matchId && entry.checksum === checksum) ?? []
    );
  }

  edit(head: Entry, simulation: AnySimulation): Entry {
    return this.add({
      ...head,
      parent: head,
      checksum: checksumOf(simulation),
      edited: saveState(simulation),
    });
  }

  /** Runs each history straight through on a new simulation, with no network and no rollback. */
  verify(heads: readonly Entry[]): void {
    const verified = new Set<Entry>();
    for (const head of [...heads].sort((a, b) => b.tick - a.tick)) {
      if (verified.has(head)) continue;
      const history = [];
      for (let entry = head; entry.parent; entry = entry.parent) history.push(entry);
      const simulation = this.gameOf(head.matchId).create();
      for (const entry of history.reverse()) {
        this.replay(simulation, entry);
        verified.add(entry);
      }
    }
  }

  private gameOf(matchId: number): MatchGame {
    return this.games.get(matchId) as MatchGame;
  }

  private replay(simulation: AnySimulation, entry: Entry): void {
    if (entry.edited) loadState(simulation, entry.edited);
    else {
      this.scratch.set(entry.input.words);
      this.game.step(simulation, this.scratch, entry.input.humans, entry.input.extras);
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
  private humanWords(commands: Int32Array, humans: number): number[] {
    const width = this.game.commandFields.length;
    const words = new Array<number>(commands.length);
    for (let at = 0; at < words.length; at++) words[at] = humans & (1 << (at / width)) ? commands[at] : 0;
    return words;
  }

  private isInput({ humans, words }: Input, commands: Int32Array, theirHumans: number): boolean {
    const width = this.game.commandFields.length;
    if (humans !== theirHumans) return false;
    for (let at = 0; at < words.length; at++)
      if (words[at] !== commands[at] && humans & (1 << (at / width))) return false;
    return true;
  }
}
