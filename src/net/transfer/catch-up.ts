// A large state takes so long to arrive that the room has moved on, past the commands that anyone still holds.
// So the donor notes every tick that it confirms meanwhile, and the receiver plays them on a spare simulation.

import { fitField } from '../command-fields.ts';
import { type Extras, NO_ACTIONS, NO_EXTRAS } from '../extras.ts';
import type { AnySimulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { decode } from '../state/decode.ts';
import { encode } from '../state/encode.ts';
import { MalformedMessage } from '../wire/bits.ts';

/**
 * A tick's row is the mask of human seats and every seat's command, in 16 bits each. Then come a length in 32 bits, and
 * that many bytes of extras: its actions, and the players if they have changed.
 */
const wordBytes = (game: MatchGame): number => 2 * (1 + game.seats * game.commandFields.length);
const LENGTH_BYTES = 4;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The rows of the ticks from `from` up to the confirmed one. */
export class TickNotes {
  from: number;
  private readonly rows: Uint8Array[] = [];
  private players = NO_EXTRAS.players;

  constructor(private readonly session: RollbackSession<AnySimulation>) {
    this.from = session.confirmedTick;
  }

  get count(): number {
    return this.rows.length;
  }

  update(): void {
    while (this.from + this.count < this.session.confirmedTick)
      this.rows.push(this.rowOf(this.from + this.count));
  }

  /** Returns false for a tick that the notes do not cover. */
  dropBefore(tick: number): boolean {
    if (tick > this.from + this.count) return false;
    this.from += this.rows.splice(0, tick - this.from).length;
    return this.from === tick;
  }

  /** As many of the first rows as fit. */
  toBytes(maxBytes: number): Uint8Array {
    const bytes = new Uint8Array(
      Math.min(
        maxBytes,
        this.rows.reduce((sum, { length }) => sum + length, 0),
      ),
    );
    let at = 0;
    for (const row of this.rows) {
      if (at + row.length > maxBytes) break;
      bytes.set(row, at);
      at += row.length;
    }
    return bytes.subarray(0, at);
  }

  private rowOf(tick: number): Uint8Array {
    const { game, log, extras } = this.session;
    const commands = game.createCommands();
    const words = [log.read(tick, commands), ...commands];
    const { actions, players } = extras.at(tick);
    // Data that came in a message is a view of it, of a class that differs between Node and browsers.
    const changed = players !== this.players && {
      players: players.map((player) => player && { ...player, data: Uint8Array.from(player.data) }),
    };
    const more = changed || actions.length > 0 ? encode({ actions, ...changed }) : [];
    this.players = players;
    const row = new Uint8Array(wordBytes(game) + LENGTH_BYTES + more.length);
    const view = viewOf(row);
    for (const [at, word] of words.entries()) view.setInt16(2 * at, word, true);
    view.setUint32(wordBytes(game), more.length, true);
    row.set(more, wordBytes(game) + LENGTH_BYTES);
    return row;
  }
}

/** A donor's state, on its way to the present. */
export class CatchUp {
  tick: number;
  /** Rows, last first. */
  private waiting: Uint8Array[] = [];
  private players = NO_EXTRAS.players;

  constructor(
    private readonly game: MatchGame,
    readonly simulation: AnySimulation,
    tick: number,
  ) {
    this.tick = tick;
  }

  get isBehind(): boolean {
    return this.waiting.length > 0;
  }

  /** Takes rows that begin at `from`, unless that is a tick that has not been reached. */
  add(from: number, bytes: Uint8Array): void {
    const rows = [];
    const headBytes = wordBytes(this.game) + LENGTH_BYTES;
    for (let at = 0; at < bytes.length; ) {
      const headEnd = at + headBytes;
      const end =
        headEnd + (headEnd <= bytes.length ? viewOf(bytes).getUint32(headEnd - LENGTH_BYTES, true) : 0);
      if (end > bytes.length) throw new MalformedMessage('the ticks do not fit the game');
      rows.push(bytes.subarray(at, end));
      at = end;
    }
    if (from <= this.tick) this.waiting = rows.slice(this.tick - from).reverse();
  }

  /** It throws if the donor's ticks are not of this game. */
  play(maxTicks: number): void {
    const { game } = this;
    const fields = game.commandFields;
    const commands = game.createCommands();
    for (let left = maxTicks; left > 0 && this.waiting.length > 0; left--) {
      const row = this.waiting.pop() as Uint8Array;
      const view = viewOf(row);
      for (let at = 0; at < commands.length; at++)
        commands[at] = fitField(fields[at % fields.length], view.getInt16(2 * at + 2, true));
      game.step(this.simulation, commands, view.getUint16(0, true), this.extrasIn(row));
      this.tick++;
    }
  }

  private extrasIn(row: Uint8Array): Extras {
    const more = row.subarray(wordBytes(this.game) + LENGTH_BYTES);
    const { actions = NO_ACTIONS, players = this.players } = (
      more.length > 0 ? decode(more) : {}
    ) as Partial<Extras>;
    if (actions.some(({ name }) => !this.game.actions.includes(name)))
      throw new MalformedMessage('the actions do not fit the game');
    this.players = players;
    return { actions, players };
  }
}
