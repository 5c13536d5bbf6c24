// What happened on the last tick, for effects, sounds and statistics. Events are output, not state:
// resimulating a tick gives the same ones again.

import { Vector } from './math/vector.ts';
import { MODE_EVENTS } from './modes/state.ts';
import { NONE } from './seats.ts';

/** Unless it says otherwise, `seat` is whom it happened to and `position` is where they are. */
export const EventKind = {
  Jump: 1,
  /** `value` is the speed of the fall, in map units a second. */
  Land: 2,
  /** The body went up or down a stair. `value` is the rise, fixed point, for the view to glide over. */
  Stair: 3,
  Slide: 4,
  /** Entered a liquid. `value` is its `Contents`. */
  Splash: 5,
  Pad: 6,
  /** From `position` to `end`. */
  Teleport: 7,
  /** From the eye at `position` to `end`. `other` is the seat hit, if any. */
  Beam: 8,
  Throw: 9,
  /** `seat`'s snowball burst at `position`. `end` is the normal of what it hit, `other` the seat, if any. */
  Burst: 10,
  /** A swing. `other` is the seat tagged, if any. `value` is 1 if the tag freezes outright. */
  Tag: 11,
  /** Lost `value` warmth to `other`, or to the level. It came from `end`. */
  Hurt: 12,
  /** `other` is a seat that scores for it, if any; `value` has a bit for each that does. */
  Freeze: 13,
  /** Died without freezing. `value` has the `Harm` bits. */
  Knockout: 14,
  /** `position` is where the block stood. `other` is a rescuer, if any; `value` has a bit for each. */
  Thaw: 15,
  Spawn: 16,
  /** The ghost in `seat` took the body of the bot in `other`. */
  Swap: 17,
  /** `value` is the whole seconds left. This and the next three have no seat. */
  Countdown: 18,
  RoundStart: 19,
  /** `value` is the winning team, or NONE for a draw or a round that does not count. */
  RoundEnd: 20,
  /** `value` is the winning team. */
  MatchEnd: 21,
  /** Gained `value` warmth from the mug at `position`. */
  Cocoa: 22,
  /** `other` slid into this block, and cracked it. */
  SlideThaw: 23,
  ...MODE_EVENTS,
  /** `seat` called to their team. `value` is the `Ping`. */
  Ping: 40,
  /** `value` is the `Call`. */
  Emote: 41,
} as const;
export type EventKind = (typeof EventKind)[keyof typeof EventKind];

/** Reused on the next tick: copy what you keep. Its identity is its tick, kind, seat and other. */
export class GameEvent {
  kind: EventKind = EventKind.Jump;
  seat = NONE;
  other = NONE;
  value = 0;
  readonly position = new Vector();
  readonly end = new Vector();
}

/** Twice what eight snowballs bursting among eight players make. Past it the last is overwritten. */
const MAX_EVENTS_PER_TICK = 192;

export class Events {
  count = 0;
  private readonly pool = Array.from({ length: MAX_EVENTS_PER_TICK }, () => new GameEvent());

  at(index: number): GameEvent {
    return this.pool[index];
  }

  clear(): void {
    this.count = 0;
  }

  add(kind: EventKind, seat: number, other: number, value: number): GameEvent {
    if (this.count < MAX_EVENTS_PER_TICK) this.count++;
    const event = this.pool[this.count - 1];
    event.kind = kind;
    event.seat = seat;
    event.other = other;
    event.value = value;
    event.position.clear();
    event.end.clear();
    return event;
  }

  /** An event at a player's position. */
  addAt(kind: EventKind, player: { seat: number; position: Vector }, other = NONE, value = 0): GameEvent {
    const event = this.add(kind, player.seat, other, value);
    event.position.copy(player.position);
    return event;
  }
}
