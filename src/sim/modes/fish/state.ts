import { seconds } from '../../math/fixed.ts';

export const FISH = {
  body: { hasFish: 'int' },
  tallies: { fishTicks: 'int' },
  world: {
    fish: {
      inPlay: 'int',
      /** While it is carried, this is the carrier's. */
      position: 'vector',
      /** How long it has lain with nobody taking it. */
      looseTicks: 'int',
      /** How long each team has held it in this round. */
      heldTicks: 2,
    },
  },
  rules: {
    /** How long a team must hold the fish to win a round, and how fast its carrier is. */
    fishGoalSeconds: [20, 1, 600],
    fishSpeedPercent: [75, 25, 100],
    /** A fish that nobody takes for this long appears afresh. */
    fishReturnTicks: [seconds(15), seconds(1), seconds(600)],
  },
  /** `FishPlaced` has no seat. The `value` of a `FishPoint` is the points of the carrier's team. */
  events: { FishTaken: 24, FishDropped: 25, FishPlaced: 26, FishPoint: 27 },
} as const;
