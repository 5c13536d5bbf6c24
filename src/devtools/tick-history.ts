// What became of a room's recent ticks, and of each player's command on them. It touches no DOM.

import type { AnySimulation } from '../net/game.ts';
import { endFor } from '../net/rollback/seat-spans.ts';
import { RoomHandle } from '../net/room.ts';
import type { Room } from '../net/types.ts';

export const KEPT_TICKS = 256;

/** `known` is a real command on a tick that is not confirmed yet. `wrong` is one that was first guessed otherwise. */
export type CommandKind = 'confirmed' | 'known' | 'guessed' | 'wrong' | 'filled';

/** The numbers are masks of seats. */
interface TickRecord {
  readonly tick: number;
  readonly commands: Int32Array;
  humans: number;
  wrong: number;
  filled: number;
  isResimulated: boolean;
}

export function handleOf<S extends AnySimulation>(room: Room<S>): RoomHandle<S> {
  if (room instanceof RoomHandle) return room;
  throw new TypeError('room must be a room, such as the one that `await openRoom(...)` gives.');
}

export class TickHistory<S extends AnySimulation> {
  private readonly room: RoomHandle<S>;
  private readonly stops: (() => void)[];
  private records: (TickRecord | undefined)[] = [];

  constructor(room: Room<S>) {
    const forget = () => {
      this.records = [];
    };
    this.room = handleOf(room);
    this.stops = [
      room.on('predicted', (_, tick, isResimulated) => this.notePredicted(tick - 1, isResimulated)),
      room.on('confirmed', (_, tick) => this.noteConfirmed(tick - 1)),
      room.on('matchStart', forget),
      room.on('snapshot', forget),
    ];
  }

  /** The seats that a person has played on any kept tick. */
  seats(): number[] {
    const mask = this.records.reduce((seats, record) => seats | (record?.humans ?? 0), 0);
    return Array.from({ length: 32 - Math.clz32(mask) }, (_, seat) => seat).filter(
      (seat) => mask & (1 << seat),
    );
  }

  isResimulated(tick: number): boolean {
    return this.at(tick)?.isResimulated ?? false;
  }

  /** Null where no person played the seat, or the tick is not kept. */
  kindAt(tick: number, seat: number): CommandKind | null {
    const { session } = this;
    const record = this.at(tick);
    const bit = 1 << seat;
    if (!session || !record || !(record.humans & bit)) return null;
    const isConfirmed = tick < session.confirmedTick;
    const { filled, guessed } = isConfirmed ? { filled: record.filled, guessed: 0 } : this.missingAt(tick);
    if (filled & bit) return 'filled';
    if (guessed & bit) return 'guessed';
    if (record.wrong & bit) return 'wrong';
    return isConfirmed ? 'confirmed' : 'known';
  }

  /** Reads a tick that is not confirmed yet, and returns its `humans`. Null while any of its commands is a guess. */
  readKnown(tick: number, commands: Int32Array): number | null {
    const { session } = this;
    const isKnown = session && tick < Math.min(session.tick, session.log.firstIncompleteTick());
    return isKnown ? session.log.read(tick, commands) : null;
  }

  stop(): void {
    for (const stop of this.stops) stop();
  }

  private get session() {
    return this.room.play?.live?.session;
  }

  private at(tick: number): TickRecord | undefined {
    const record = this.records[tick % KEPT_TICKS];
    return record?.tick === tick ? record : undefined;
  }

  /** The seats whose command for the tick no longer counts, and those whose command is still to come. */
  private missingAt(tick: number): { filled: number; guessed: number } {
    const missing = { filled: 0, guessed: 0 };
    for (const { span, queue } of this.session?.log.tracks ?? []) {
      if (tick < span.from || tick >= span.until) continue;
      if (tick >= endFor(span, tick)) missing.filled |= 1 << span.seat;
      else if (tick >= queue.next) missing.guessed |= 1 << span.seat;
    }
    return missing;
  }

  private notePredicted(tick: number, isResimulated: boolean): void {
    const { session } = this;
    if (!session || (this.records[tick % KEPT_TICKS]?.tick ?? 0) > tick) return;
    const commands = session.game.createCommands();
    const humans = session.log.read(tick, commands);
    const before = this.at(tick);
    const width = session.log.fields.length;
    let wrong = before?.wrong ?? 0;
    before?.commands.forEach((word, at) => {
      if (word !== commands[at]) wrong |= 1 << Math.floor(at / width);
    });
    this.records[tick % KEPT_TICKS] = { tick, commands, humans, wrong, filled: 0, isResimulated };
  }

  private noteConfirmed(tick: number): void {
    const record = this.at(tick);
    if (record) record.filled = this.missingAt(tick).filled;
  }
}
