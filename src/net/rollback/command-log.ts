import type { CommandField } from '../game.ts';
import { CommandStream } from './stream.ts';
import { firstDifference, OPEN, type Turn } from './turns.ts';

export interface Track {
  turn: Turn;
  stream: CommandStream;
}

/** Everything known about who plays which seat and what they did: the input to every tick. */
export class CommandLog {
  readonly fields: readonly CommandField[];
  tracks: Track[] = [];
  /** Nothing before this tick has changed since the session last looked. */
  changedFrom = OPEN;
  /** The tick of the last snapshot. Turns that were over by then are of no interest. */
  private resumedAt = 0;

  constructor(fields: readonly CommandField[]) {
    this.fields = fields;
  }

  /** Writes every seat's command for `tick`, real or predicted, and returns the mask of human seats. */
  read(tick: number, commands: Int32Array): number {
    let humans = 0;
    commands.fill(0);
    for (const { turn, stream } of this.tracks) {
      if (tick < turn.from || tick >= turn.until) continue;
      humans |= 1 << turn.seat;
      stream.read(tick, turn.end, commands, turn.seat * this.fields.length);
    }
    return humans;
  }

  /** The first tick for which some command is still to come. */
  firstIncompleteTick(): number {
    let first = OPEN;
    for (const track of this.tracks) if (this.awaits(track)) first = Math.min(first, track.stream.next);
    return first;
  }

  awaits({ turn, stream }: Track): boolean {
    return stream.next < turn.end && turn.until > this.resumedAt;
  }

  append(stream: CommandStream, command: Int32Array): void {
    this.changedFrom = Math.min(this.changedFrom, stream.next);
    stream.push(command);
  }

  find(turnId: number): Track | undefined {
    for (const track of this.tracks) if (track.turn.id === turnId) return track;
    return undefined;
  }

  /** Turns that ended before `horizon` may be missing from the list. */
  setTurns(turns: readonly Turn[], horizon: number): void {
    const before = this.tracks.map((track) => track.turn);
    this.changedFrom = Math.min(this.changedFrom, firstDifference(before, turns, horizon));
    this.tracks = turns.map((turn) => {
      const known = this.find(turn.id);
      if (known?.turn.from !== turn.from) return { turn, stream: new CommandStream(this.fields, turn.from) };
      known.turn = turn;
      return known;
    });
  }

  /** What a peer needs beside the state to go on from `tick`: the last command of each unfinished turn. */
  lastCommands(tick: number): number[] {
    return this.unfinishedAt(tick).flatMap(({ turn, stream }) =>
      this.fields.map((_, field) => stream.word(resumeTick(turn, tick) - 1, field)),
    );
  }

  /** The other half of `lastCommands`. A stream that already reaches that far is kept. */
  resume(tick: number, lastCommands: readonly number[]): void {
    const { fields } = this;
    this.unfinishedAt(tick).forEach((track, index) => {
      const from = resumeTick(track.turn, tick);
      if (track.stream.holds(from - 1)) return;
      track.stream = new CommandStream(fields, from, lastCommands.slice(index * fields.length));
    });
    this.resumedAt = tick;
  }

  private unfinishedAt(tick: number): Track[] {
    return this.tracks.filter(({ turn }) => turn.until > tick);
  }
}

function resumeTick(turn: Turn, tick: number): number {
  return Math.min(Math.max(tick, turn.from), turn.end);
}
