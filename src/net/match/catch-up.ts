// A large state takes so long to arrive that the room has moved on, past the commands that anyone still holds.
// So the donor notes every tick that it confirms meanwhile, and the receiver plays them on a spare simulation.

import { fitField } from '../command-fields.ts';
import { WINDOW_MS } from '../durations.ts';
import type { Simulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { MAX_INLINE_BYTES } from '../wire/messages.ts';

/** A tick's row is the mask of human seats and then every seat's command, in 16 bits each. */
export const rowBytes = (game: MatchGame): number => 2 * (1 + game.seats * game.commandFields.length);

/** Longer than the round trip of a few reliable pieces on a bad link, or the receiver would never catch up. */
const LAST_STRETCH_MS = WINDOW_MS / 2;

/** Once the receiver is this close, the rest of the ticks go in the snapshot message itself. */
export function lastStretchTicks(game: MatchGame): number {
  return Math.min(game.ticksIn(LAST_STRETCH_MS), Math.floor(MAX_INLINE_BYTES / rowBytes(game)));
}

/** The rows of the ticks from `from` up to the confirmed one. */
export class TickNotes {
  from: number;
  private readonly session: RollbackSession<Simulation>;
  private readonly rows: Int16Array[] = [];

  constructor(session: RollbackSession<Simulation>) {
    this.session = session;
    this.from = session.confirmedTick;
  }

  get count(): number {
    return this.rows.length;
  }

  update(): void {
    const { game, log, confirmedTick } = this.session;
    while (this.from + this.count < confirmedTick) {
      const commands = game.createCommands();
      this.rows.push(Int16Array.of(log.read(this.from + this.count, commands), ...commands));
    }
  }

  dropBefore(tick: number): void {
    this.from += this.rows.splice(0, tick - this.from).length;
  }

  /** The first `count` rows. */
  toBytes(count = this.count): Uint8Array {
    const width = rowBytes(this.session.game) / 2;
    const words = new Int16Array(count * width);
    for (let row = 0; row < count; row++) words.set(this.rows[row], row * width);
    return new Uint8Array(words.buffer);
  }
}

/** A donor's state, on its way to the present. */
export class CatchUp {
  readonly simulation: Simulation;
  tick: number;
  private readonly game: MatchGame;
  private waiting = new Int16Array();

  constructor(game: MatchGame, simulation: Simulation, tick: number) {
    this.game = game;
    this.simulation = simulation;
    this.tick = tick;
  }

  /** Takes rows that begin at `from`, unless that is a tick that has not been reached. */
  add(from: number, bytes: Uint8Array): void {
    const size = rowBytes(this.game);
    if (bytes.length % size !== 0) throw new MalformedMessage('the ticks do not fit the game');
    if (from <= this.tick)
      this.waiting = new Int16Array(new Uint8Array(bytes.subarray((this.tick - from) * size)).buffer);
  }

  play(maxTicks: number): void {
    const { commandFields: fields } = this.game;
    const commands = this.game.createCommands();
    for (let left = maxTicks; left > 0 && this.waiting.length > 0; left--) {
      const row = this.waiting;
      for (let at = 0; at < commands.length; at++)
        commands[at] = fitField(fields[at % fields.length], row[at + 1]);
      this.simulation.step(commands, row[0] & 0xffff);
      this.waiting = row.subarray(commands.length + 1);
      this.tick++;
    }
  }
}
