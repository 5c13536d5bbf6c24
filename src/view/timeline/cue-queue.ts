// Turns the simulation's events into cues to show: each once, however often rollbacks repeat it.

import { EffectFilter } from '../../net/effect-filter.ts';
import { EventKind, type GameEvent } from '../../sim/events.ts';
import { seconds } from '../../sim/math/fixed.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { Vec3 } from '../math/vec3.ts';

/** Half of the shortest time between two attacks under the default rules. */
export const LONGEST_SHIFT_TICKS = 12;
/** The deepest rollback. */
const REMEMBERED_TICKS = seconds(10);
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

/** An event to show, in map units. */
export class Cue {
  kind: EventKind = EventKind.Jump;
  seat = NONE;
  other = NONE;
  value = 0;
  confirmed = false;
  readonly position = new Vec3();
  readonly end = new Vec3();
}

/** Whether this is `attacker` hurting someone else. */
export function isHitBy({ kind, seat, other }: Cue, attacker: number): boolean {
  return kind === EventKind.Hurt && attacker !== NONE && other === attacker && seat !== attacker;
}

/** A shot that now hits someone else is still the same shot, but hurt from someone else is new. */
function identityOf({ kind, seat, other }: Cue): number {
  return (kind << 8) | ((seat + 1) << 4) | (kind === EventKind.Hurt ? other + 1 : 0);
}

function cueOf({ kind, seat, other, value, position, end }: GameEvent, confirmed: boolean): Cue {
  const cue = Object.assign(new Cue(), { kind, seat, other, value, confirmed });
  cue.position.setFixed(position);
  if (kind === EventKind.Burst) cue.end.setRatio(end);
  else cue.end.setFixed(end);
  return cue;
}

const NO_CUES: readonly Cue[] = [];

function cuesOf(
  { events }: World,
  isWanted: (event: GameEvent) => boolean,
  confirmed = false,
): readonly Cue[] {
  if (events.count === 0) return NO_CUES;
  const all = Array.from({ length: events.count }, (_, index) => events.at(index));
  return all.filter(isWanted).map((event) => cueOf(event, confirmed));
}

const isPredicted = ({ kind }: GameEvent) => kind !== EventKind.Stair && !RESULTS.includes(kind);
const isConfirmed = ({ kind }: GameEvent) => RESULTS.includes(kind) || NEWS.includes(kind);
const createFilter = () => new EffectFilter(LONGEST_SHIFT_TICKS, [identityOf]);

export class CueQueue {
  private filter = createFilter();
  /** Each with the newest predicted tick when it was found. */
  private waiting: { cue: Cue; tick: number }[] = [];
  private newestTick = 0;
  private confirmedTick = 0;

  reset(tick: number, confirmedTick: number): void {
    this.filter = createFilter();
    this.waiting = [];
    this.newestTick = tick;
    this.confirmedTick = confirmedTick;
  }

  predicted(world: World): void {
    const { tick } = world.game;
    this.filter.add(cuesOf(world, isPredicted), tick);
    if (tick < this.newestTick) return;
    this.newestTick = tick;
    const settledTick = Math.max(this.confirmedTick, tick - REMEMBERED_TICKS);
    for (const { effect } of this.filter.takeNew(settledTick)) this.queue(effect);
    while (this.waiting.length > 0 && tick - this.waiting[0].tick > STALE_TICKS) this.waiting.shift();
  }

  /** Shows `seat`'s attack from a tick that is still to come. When it does come, it is not shown again. */
  foresee(world: World, seat: number): void {
    for (const cue of cuesOf(world, (event) => event.seat === seat && ATTACKS.includes(event.kind))) {
      this.filter.addPlayed(cue, world.game.tick);
      this.queue(cue);
    }
  }

  confirmed(world: World): void {
    if (world.game.tick <= this.confirmedTick) return;
    this.confirmedTick = world.game.tick;
    for (const cue of cuesOf(world, isConfirmed, true)) this.queue(cue);
  }

  /** The next cue to show, oldest first. */
  take(): Cue | undefined {
    return this.waiting.shift()?.cue;
  }

  private queue(cue: Cue): void {
    this.waiting.push({ cue, tick: this.newestTick });
  }
}
