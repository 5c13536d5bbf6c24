import { degrees } from '../math/angle.ts';
import { type Angle, perTick, seconds, type Ticks } from '../math/fixed.ts';

export interface Skill {
  /** Between two looks. A bot acts on a look from two to three times this long after it. */
  lookTicks: Ticks;
  /** The most that it turns in a tick. */
  turnRate: Angle;
  /** The most that it misjudges an aim by. */
  slip: Angle;
  /** It takes aim for between this long and twice as long before each shot. */
  aimTicks: Ticks;
  /** How much of a foe's movement it allows for. */
  leadPercent: number;
  beamPercent: number;
  /** The chance, at each look, of running in to tag a foe who is near, and of dodging a snowball. */
  chargePercent: number;
  dodgePercent: number;
}

/** By the rule `botSkill`: easy, normal, hard. */
export const SKILLS: readonly Skill[] = [
  {
    lookTicks: 12,
    turnRate: perTick(degrees(180)),
    slip: degrees(9),
    aimTicks: seconds(1),
    leadPercent: 50,
    beamPercent: 20,
    chargePercent: 3,
    dodgePercent: 15,
  },
  {
    lookTicks: 9,
    turnRate: perTick(degrees(300)),
    slip: degrees(5),
    aimTicks: seconds(0.55),
    leadPercent: 85,
    beamPercent: 35,
    chargePercent: 10,
    dodgePercent: 50,
  },
  {
    lookTicks: 6,
    turnRate: perTick(degrees(480)),
    slip: degrees(1.5),
    aimTicks: seconds(0.2),
    leadPercent: 100,
    beamPercent: 50,
    chargePercent: 25,
    dodgePercent: 90,
  },
];
