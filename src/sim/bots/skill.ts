import { degrees } from '../math/angle.ts';
import { type Angle, type Fixed, perTick, seconds, type Ticks, units } from '../math/fixed.ts';

/** The values of the rules `botSkill`, `botSkill0` and `botSkill1`. */
export const BotSkill = { Easy: 0, Normal: 1, Hard: 2, Expert: 3, Auto: 4 } as const;
export const SKILL_NAMES = Object.keys(BotSkill);

export interface Skill {
  /** Between two looks. A bot acts on a look from the next one on. It is a multiple of `DECISION_TICKS`. */
  lookTicks: Ticks;
  /** The most that it turns in a tick. */
  turnRate: Angle;
  /** The most that it aims wide by, at a middling range. */
  aimError: Fixed;
  /** It takes aim for between this long and twice as long before each shot. */
  aimTicks: Ticks;
  /** How much of a foe's movement it allows for. */
  leadPercent: number;
  beamPercent: number;
  chargeRange: Fixed;
  /** The chance, at each look, of running in to tag a foe within that range, and of dodging a snowball. */
  chargePercent: number;
  dodgePercent: number;
  /** The chance of standing still for a spell in a duel, rather than turning back. */
  standPercent: number;
  /** It weaves one way for at least this long, and for at most nearly three times as long. */
  weaveTicks: Ticks;
  /** As it fires, it makes up what its view is still off by, up to this angle. */
  flick: Angle;
  /** Whether it fires only as it takes in a look, when it knows best where the foe is. */
  timesShots: boolean;
  /** Whether it slides into a teammate's ice, and goes for cocoa. */
  divesAndDrinks: boolean;
  /**
   * While its team is ahead early in a round it aims this much longer for each extra player, and is this likely to
   * roam rather than hunt. That gives the other side time for a rescue, and makes rounds swing.
   */
  holdBackPercent: number;
}

const EASY: Skill = {
  lookTicks: 20,
  turnRate: perTick(degrees(180)),
  aimError: units(150),
  aimTicks: seconds(1.3),
  leadPercent: 50,
  beamPercent: 20,
  chargeRange: units(220),
  chargePercent: 2,
  dodgePercent: 15,
  standPercent: 70,
  weaveTicks: seconds(0.6),
  flick: 0,
  timesShots: false,
  divesAndDrinks: false,
  holdBackPercent: 70,
};

const NORMAL: Skill = {
  lookTicks: 16,
  turnRate: perTick(degrees(300)),
  aimError: units(95),
  aimTicks: seconds(0.8),
  leadPercent: 85,
  beamPercent: 35,
  chargeRange: units(220),
  chargePercent: 4,
  dodgePercent: 45,
  standPercent: 35,
  weaveTicks: seconds(0.6),
  flick: 0,
  timesShots: false,
  divesAndDrinks: true,
  holdBackPercent: 50,
};

const HARD: Skill = {
  lookTicks: 12,
  turnRate: perTick(degrees(480)),
  aimError: units(60),
  aimTicks: seconds(0.5),
  leadPercent: 100,
  beamPercent: 50,
  chargeRange: units(220),
  chargePercent: 22,
  dodgePercent: 90,
  standPercent: 15,
  weaveTicks: seconds(0.6),
  flick: 0,
  timesShots: false,
  divesAndDrinks: true,
  holdBackPercent: 25,
};

const EXPERT: Skill = {
  lookTicks: 12,
  turnRate: perTick(degrees(720)),
  aimError: units(2),
  aimTicks: 0,
  leadPercent: 100,
  beamPercent: 85,
  chargeRange: units(220),
  chargePercent: 4,
  dodgePercent: 100,
  standPercent: 0,
  weaveTicks: seconds(0.3),
  flick: degrees(25),
  timesShots: true,
  divesAndDrinks: true,
  holdBackPercent: 0,
};

/** It wins as often as the stand-in for an average person does in the benchmark's `balance`. Only Auto chooses it. */
const AVERAGE_PERSON: Skill = {
  ...HARD,
  aimError: units(57),
  aimTicks: seconds(0.1),
  chargePercent: 4,
  flick: degrees(10),
  holdBackPercent: 0,
};

/** By `BotSkill`, and then the substitute. */
export const SKILLS: readonly Skill[] = [EASY, NORMAL, HARD, EXPERT, AVERAGE_PERSON];
export const SUBSTITUTE = SKILLS.indexOf(AVERAGE_PERSON);
