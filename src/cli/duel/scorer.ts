import { boxOf } from '../../sim/body.ts';
import { gapBetween, POINT_BOX } from '../../sim/collision/box.ts';
import { EventKind } from '../../sim/events.ts';
import { seconds, toUnits } from '../../sim/math/fixed.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import type { World } from '../../sim/world.ts';

/** The widest gap in each band, in map units. */
const GAP_BANDS = [1, 10, 20, 30, 40, 60, 80, 100, 120, 140, RULE_LIMITS.claimReach[0]];
/** A shot is scored this long after it was confirmed, when any marker for it has been drawn. */
const SCORING_TICKS = seconds(0.25);

export function createDuelCounts() {
  return {
    /** Beams fired with the crosshair on an enemy as drawn, and those that hit that enemy in the end. */
    shots: { onTarget: 0, confirmed: 0 },
    /** Hit markers that were shown, and those for a beam that in the end hurt nobody. */
    markers: { shown: 0, undone: 0 },
    /** Confirmed hits, by how far the body was from where the beam ended. It could have been that far into cover. */
    hitsByGap: Object.fromEntries(GAP_BANDS.map((band) => [band, 0])) as Record<number, number>,
  };
}
export type DuelCounts = ReturnType<typeof createDuelCounts>;

interface Shot {
  readonly tick: number;
  readonly seat: number;
  readonly target: number;
  isMarked?: boolean;
  hasHurt?: boolean;
  /** Set if it hit its target. */
  gap?: number;
}

/** Follows one player's shots from the click to the confirmed tick. */
export class Scorer {
  private shots: Shot[] = [];

  constructor(private readonly counts: DuelCounts) {}

  fired(tick: number, seat: number, target: number): void {
    this.shots.push({ tick, seat, target });
  }

  markerShown(): void {
    const shot = this.shots.at(-1);
    if (shot) shot.isMarked = true;
  }

  /** A snapshot skips ticks, so what became of the shots in them is not known. */
  forget(): void {
    this.shots = [];
  }

  /** `before` is the confirmed world that `after` was stepped from. */
  confirmed(before: World, after: World): void {
    const shot = this.shots.find(({ tick }) => tick === before.game.tick);
    if (shot) judge(shot, before, after);
    const [oldest] = this.shots;
    if (!oldest || after.game.tick < oldest.tick + SCORING_TICKS) return;
    this.shots.shift();
    this.score(oldest);
  }

  private score({ gap, isMarked, hasHurt }: Shot): void {
    const { shots, markers, hitsByGap } = this.counts;
    shots.onTarget++;
    if (isMarked) markers.shown++;
    if (isMarked && !hasHurt) markers.undone++;
    if (gap === undefined) return;
    shots.confirmed++;
    hitsByGap[GAP_BANDS[GAP_BANDS.findIndex((widest) => gap <= widest)]]++;
  }
}

function judge(shot: Shot, before: World, { events }: World): void {
  const target = before.players[shot.target];
  for (let at = 0; at < events.count; at++) {
    const { kind, seat, other, end } = events.at(at);
    if (kind === EventKind.Hurt && other === shot.seat) shot.hasHurt = true;
    if (kind === EventKind.Beam && seat === shot.seat && other === shot.target)
      shot.gap = toUnits(gapBetween(end, POINT_BOX, target.position, boxOf(target)));
  }
}
