// Decides which events are shown. A rollback simulates ticks again, so their events come again: the same,
// a few ticks off, not at all, or for the first time. The cue queue remembers what it has shown. A rollback
// leaves the entries after it unclaimed, and a new event first tries to claim one that is like it.

import { EventKind, type GameEvent } from '../../sim/events.ts';
import { seconds } from '../../sim/math/fixed.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { Vec3 } from '../math/vec3.ts';

/** Half of the shortest time between two attacks under the default rules. */
export const LONGEST_SHIFT_TICKS = 12;
/** About 10 s of a busy fight, which is the deepest rollback. */
const REMEMBERED_EVENTS = 1024;
const WAITING_CUES = 256;
/** A hidden tab draws nothing, and must not play all that it missed on coming back. */
const STALE_TICKS = seconds(2);

/** These are announced only once every peer agrees on them. */
const RESULTS: readonly EventKind[] = [EventKind.RoundEnd, EventKind.MatchEnd];
/** These are seen at once, and written in the feed when they are confirmed. */
const NEWS: readonly EventKind[] = [
  EventKind.Freeze,
  EventKind.Thaw,
  EventKind.Knockout,
  EventKind.Swap,
  EventKind.FishTaken,
];
const ATTACKS: readonly EventKind[] = [EventKind.Beam, EventKind.Throw, EventKind.Tag];

/** An event to show, in map units. It is reused once the cue queue is drained. */
export class Cue {
  kind: EventKind = EventKind.Jump;
  seat = NONE;
  other = NONE;
  value = 0;
  confirmed = false;
  readonly position = new Vec3();
  readonly end = new Vec3();
  /** The newest predicted tick when this was found. */
  foundAtTick = 0;
}

/** Whether this is `attacker` hurting someone else. */
export function isHitBy({ kind, seat, other }: Cue, attacker: number): boolean {
  return kind === EventKind.Hurt && attacker !== NONE && other === attacker && seat !== attacker;
}

/** A shot that now hits someone else is still the same shot, but hurt from someone else is new. */
function identityOf({ kind, seat, other }: GameEvent): number {
  return (kind << 8) | ((seat + 1) << 4) | (kind === EventKind.Hurt ? other + 1 : 0);
}

export class CueQueue {
  private readonly identities = new Int32Array(REMEMBERED_EVENTS);
  private readonly ticks = new Int32Array(REMEMBERED_EVENTS);
  private readonly unclaimed = new Uint8Array(REMEMBERED_EVENTS);
  private nextEntry = 0;
  private readonly ring = Array.from({ length: WAITING_CUES }, () => new Cue());
  private cuesAdded = 0;
  private cuesTaken = 0;
  private lastTick = 0;
  private newestTick = 0;
  private confirmedTick = 0;

  reset(tick: number, confirmedTick: number): void {
    this.identities.fill(0);
    this.cuesTaken = this.cuesAdded;
    this.lastTick = this.newestTick = tick;
    this.confirmedTick = confirmedTick;
  }

  predicted(world: World): void {
    const { tick } = world.game;
    if (tick <= this.lastTick) this.releaseFrom(tick);
    this.lastTick = tick;
    this.newestTick = Math.max(this.newestTick, tick);
    for (let index = 0; index < world.events.count; index++) {
      const event = world.events.at(index);
      if (event.kind === EventKind.Stair || RESULTS.includes(event.kind)) continue;
      if (this.enter(identityOf(event), tick)) this.addCue(event, false);
    }
  }

  /** Shows `seat`'s attack from a tick that is still to come. When it does come, it is not shown again. */
  foresee({ events, game }: World, seat: number): void {
    for (let index = 0; index < events.count; index++) {
      const event = events.at(index);
      if (event.seat !== seat || !ATTACKS.includes(event.kind)) continue;
      const entry = this.nextEntry++ % REMEMBERED_EVENTS;
      this.identities[entry] = identityOf(event);
      this.ticks[entry] = game.tick;
      this.unclaimed[entry] = 1;
      this.addCue(event, false);
    }
  }

  confirmed(world: World): void {
    if (world.game.tick <= this.confirmedTick) return;
    this.confirmedTick = world.game.tick;
    for (let index = 0; index < world.events.count; index++) {
      const event = world.events.at(index);
      if (RESULTS.includes(event.kind) || NEWS.includes(event.kind)) this.addCue(event, true);
    }
  }

  /** The next cue to show, oldest first. */
  take(): Cue | undefined {
    while (this.cuesTaken < this.cuesAdded) {
      const cue = this.ring[this.cuesTaken++ % WAITING_CUES];
      if (this.newestTick - cue.foundAtTick <= STALE_TICKS) return cue;
    }
    return undefined;
  }

  private releaseFrom(tick: number): void {
    for (let entry = 0; entry < REMEMBERED_EVENTS; entry++) {
      if (this.ticks[entry] >= tick) this.unclaimed[entry] = 1;
    }
  }

  /** Claims the nearest entry like this one, or makes a new one. True when it is new. */
  private enter(identity: number, tick: number): boolean {
    const { identities, ticks, unclaimed } = this;
    let nearest = NONE;
    let nearestShift = LONGEST_SHIFT_TICKS + 1;
    for (let entry = 0; entry < REMEMBERED_EVENTS; entry++) {
      if (identities[entry] !== identity || !unclaimed[entry]) continue;
      const shift = Math.abs(ticks[entry] - tick);
      if (shift >= nearestShift) continue;
      nearest = entry;
      nearestShift = shift;
    }
    const entry = nearest === NONE ? this.nextEntry++ % REMEMBERED_EVENTS : nearest;
    identities[entry] = identity;
    ticks[entry] = tick;
    unclaimed[entry] = 0;
    return nearest === NONE;
  }

  private addCue(event: GameEvent, confirmed: boolean): void {
    const cue = this.ring[this.cuesAdded++ % WAITING_CUES];
    this.cuesTaken = Math.max(this.cuesTaken, this.cuesAdded - WAITING_CUES);
    cue.kind = event.kind;
    cue.seat = event.seat;
    cue.other = event.other;
    cue.value = event.value;
    cue.confirmed = confirmed;
    cue.foundAtTick = this.newestTick;
    cue.position.setFixed(event.position);
    if (event.kind === EventKind.Burst) cue.end.setRatio(event.end);
    else cue.end.setFixed(event.end);
  }
}
