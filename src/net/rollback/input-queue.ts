import { fitField } from '../command-fields.ts';
import { WINDOW_MS } from '../durations.ts';
import { NO_ACTIONS } from '../extras.ts';
import { type CommandField, MAX_PAYLOAD_BYTES, TICK_MS } from '../game.ts';

/** The 10 s that may be unconfirmed, the 8 s that a fill may reach back before them, and more. */
const CAPACITY_MS = 3 * WINDOW_MS;
/** After this a silent player stops, rather than running off a cliff. */
const IDLE_AFTER_MS = 250;

const stays = ({ kind }: CommandField) => kind === 'angle' || kind === 'value';

/** An action travels with a command, so whoever holds the one holds the other. */
export interface AttachedAction {
  /** Of its command. If that tick is filled, the action runs on the first tick after the fill. */
  readonly tick: number;
  /** One more than that of its player's last action. */
  readonly id: number;
  /** Its place among the game's actions. */
  readonly index: number;
  readonly payload: Uint8Array;
}

/** What an action takes on the wire. */
export const bytesOfAction = ({ payload }: Pick<AttachedAction, 'payload'>): number => payload.length + 8;
/** For the actions of one command, and for those that one packet carries of one span. */
export const MAX_ACTION_BYTES = MAX_PAYLOAD_BYTES + 8;

/** The commands of one span, with no gaps. Only its player adds to it; everyone else holds a prefix. */
export class InputQueue {
  /** The first tick whose command is not held. */
  next: number;
  /** In order. */
  private readonly attached: AttachedAction[] = [];
  private oldest: number;
  private readonly words: Int32Array;
  /** A power of two. */
  private readonly capacity: number;
  private readonly idleTicks: number;
  /** The guess for each field is its last known value under one of these masks. */
  private readonly heldBits: number[];
  private readonly idleBits: number[];

  /** `before` is the command for `from - 1`, which differences and predictions start from. */
  constructor(
    readonly fields: readonly CommandField[],
    from: number,
    before: ArrayLike<number> = [],
    tickMs = TICK_MS,
  ) {
    this.capacity = 1 << (32 - Math.clz32(CAPACITY_MS / tickMs));
    this.idleTicks = Math.round(IDLE_AFTER_MS / tickMs);
    this.heldBits = fields.map((field) => (stays(field) ? -1 : ~(field.presses ?? 0)));
    this.idleBits = fields.map((field) => (stays(field) ? -1 : 0));
    this.words = new Int32Array(this.capacity * fields.length);
    this.next = from - 1;
    this.oldest = from - 1;
    this.push(before);
  }

  holds(tick: number): boolean {
    return tick >= this.oldest && tick < this.next;
  }

  word(tick: number, field: number): number {
    return this.words[this.rowOf(tick) + field];
  }

  push(command: ArrayLike<number>, actions: readonly AttachedAction[] = NO_ACTIONS): void {
    const { fields } = this;
    const start = this.rowOf(this.next);
    for (let field = 0; field < fields.length; field++) {
      this.words[start + field] = fitField(fields[field], command[field] ?? 0);
    }
    this.next++;
    this.oldest = Math.max(this.oldest, this.next - this.capacity);
    if (actions.length > 0) this.attached.push(...actions);
    while (this.attached.length > 0 && this.attached[0].tick < this.oldest) this.attached.shift();
  }

  /** The actions that came with the commands from `from` up to `until`. */
  actionsIn(from: number, until: number): readonly AttachedAction[] {
    const { attached } = this;
    let end = attached.length;
    while (end > 0 && attached[end - 1].tick >= until) end--;
    let start = end;
    while (start > 0 && attached[start - 1].tick >= from) start--;
    return start < end ? attached.slice(start, end) : NO_ACTIONS;
  }

  /** Copies out the command for `tick`, or a prediction if it is not held or is at or past `end`. */
  read(tick: number, end: number, into: Int32Array, offset: number): void {
    const known = Math.min(tick, this.next - 1, end - 1);
    const { words } = this;
    const row = this.rowOf(known);
    const masks = tick - known > this.idleTicks ? this.idleBits : this.heldBits;
    for (let field = 0; field < masks.length; field++)
      into[offset + field] = known === tick ? words[row + field] : words[row + field] & masks[field];
  }

  private rowOf(tick: number): number {
    return (tick & (this.capacity - 1)) * this.fields.length;
  }
}
