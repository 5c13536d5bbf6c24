import { BotSkill } from './bots/skill.ts';
import { seconds } from './math/fixed.ts';
import { MODES, modeNumber } from './modes/index.ts';
import { MODE_RULES } from './modes/state.ts';

const BOT_SKILL = [BotSkill.Auto, BotSkill.Easy, BotSkill.Auto] as const;
const HANDICAP = [100, 25, 300] as const;

const MOVEMENT = {
  runSpeed: [320, 50, 1000],
  /** Accelerations and frictions are multiples of a speed, gained or lost in a second. */
  groundAcceleration: [10, 1, 50],
  airAcceleration: [1, 0, 50],
  friction: [6, 0, 30],
  /** Friction brakes anything slower as if it had this speed, so that it does stop. */
  stopSpeed: [100, 0, 500],
  /** A level may set its own. */
  gravity: [800, 50, 4000],
  jumpSpeed: [270, 0, 1000],
  stepHeight: [18, 0, 32],
  swimSpeedPercent: [50, 10, 100],
  swimAcceleration: [4, 1, 50],
  waterFriction: [1, 0, 10],
  /** Penguins and ice both rise to the surface. */
  floatSpeed: [70, 10, 500],
  /** The highest bank that a swimmer can get onto, from its feet. The default is about 32 above the water. */
  climbOutHeight: [84, 0, 256],
  /** Percent of its speed that a belly slide loses in a second. */
  slideDragPercent: [35, 0, 600],
  /** Degrees a second. */
  slideSteering: [110, 0, 720],
  /** A slider can always paddle this fast, to get out from under a ledge. */
  slideCrawlSpeed: [110, 20, 500],
  slideCrawlAcceleration: [6, 1, 50],
  /** The dive that starts a slide, which gains nothing above this speed. */
  slideDiveSpeed: [420, 0, 1000],
  slideDiveCooldownTicks: [seconds(1.5), 1, seconds(60)],
  blockFriction: [2, 0, 30],
  /** The speed that walking into a block gives it. */
  blockShoveSpeed: [150, 0, 1000],
  ghostSpeed: [480, 50, 2000],
  teleportExitSpeed: [400, 0, 1000],
  /** A skidding body is not braked by the ground. */
  teleportSkidTicks: [10, 0, seconds(2)],
} as const;

const HAZARDS = {
  hardFallSpeed: [632, 100, 8000],
  hardFallDamage: [5, 0, 1000],
  veryHardFallSpeed: [772, 100, 8000],
  veryHardFallDamage: [10, 0, 1000],
  breathTicks: [seconds(12), 1, seconds(600)],
  /** Each second without air. */
  drownDamage: [12, 0, 1000],
  /** Each bite, for each third of the body that is under. */
  lavaDamage: [30, 0, 1000],
  slimeDamage: [10, 0, 1000],
  burnIntervalTicks: [seconds(0.7), 1, seconds(10)],
} as const;

/**
 * Every tunable number, as [default, lowest, highest]. All are whole: lengths in map units, speeds in
 * units a second, switches 0 or 1. Within these limits no arithmetic overflows. Replays store rules by name,
 * so a name is kept for good and its limits may only widen. The size of a body and the steepest walkable slope
 * are not rules, since maps are built around them.
 *
 * The defaults here are those of `classic`. Every other mode lists the ones that it changes.
 */
export const RULE_LIMITS = {
  /** An index into `MODES`. */
  mode: [modeNumber('freeze'), 0, MODES.length - 1],
  teamSize: [3, 1, 4],
  /** A `BotSkill` for both teams, and one for each that takes its place unless it is Auto. */
  botSkill: BOT_SKILL,
  botSkill0: BOT_SKILL,
  botSkill1: BOT_SKILL,
  /** For each seat, the percent of the usual warmth that it has. */
  handicap0: HANDICAP,
  handicap1: HANDICAP,
  handicap2: HANDICAP,
  handicap3: HANDICAP,
  handicap4: HANDICAP,
  handicap5: HANDICAP,
  handicap6: HANDICAP,
  handicap7: HANDICAP,
  /** Rounds to win a match. */
  scoreLimit: [5, 1, 99],
  friendlyFire: [0, 0, 1],
  ghostSwap: [1, 0, 1],

  ...MOVEMENT,

  /** What a player spawns with. At zero they freeze. */
  warmth: [125, 1, 1000],
  beamAllowed: [1, 0, 1],
  beamDamage: [100, 0, 1000],
  beamRefireTicks: [seconds(1.5), 6, seconds(10)],
  beamRange: [8192, 64, 16_384],
  snowballAllowed: [1, 0, 1],
  snowballDamage: [100, 0, 1000],
  snowballRefireTicks: [seconds(0.8), 6, seconds(10)],
  snowballSpeed: [900, 100, 4000],
  snowballLifeTicks: [seconds(3.2), 6, seconds(10)],
  splashDamage: [100, 0, 1000],
  splashRadius: [120, 1, 1000],
  /** A splash pushes toward this far above a body's centre, so that it lifts. */
  splashLift: [24, 0, 256],
  selfDamagePercent: [50, 0, 100],
  tagRefireTicks: [seconds(0.4), 6, seconds(10)],
  tagReach: [32, 0, 256],
  /** The whole width, centred on the aim. */
  tagArcDegrees: [120, 0, 360],
  /** A tag freezes outright from within this arc, centred on the victim's back. From elsewhere it does `tagDamage`. */
  tagBehindDegrees: [360, 0, 360],
  tagDamage: [50, 0, 1000],
  /** How far a body may be from where an attacker saw it, and still be hit. 0 turns hit claims off. */
  claimReach: [160, 0, 1000],
  /** Speed gained for each point of damage. */
  knockback: [5, 0, 20],
  /** The longest skid that a hit can cause. */
  knockbackSkidTicks: [12, 0, seconds(2)],

  ...HAZARDS,

  respawnTicks: [seconds(1.7), 1, seconds(60)],
  spawnProtectionTicks: [seconds(3), 0, seconds(60)],
  /** Spawn points further from the enemy are preferred, up to this distance. */
  spawnEnemyDistance: [1200, 0, 3000],
  /** Dying this soon after enemy damage is no escape from the freeze. */
  blameTicks: [seconds(5), 0, seconds(60)],
  /** Between two uses of the respawn command. */
  respawnCooldownTicks: [seconds(20), 0, seconds(600)],
  /** From freezing to flying as a ghost. */
  frozenHoldTicks: [seconds(4), 0, seconds(60)],
  thawRadius: [100, 32, 1000],
  thawTicks: [seconds(3), 1, seconds(60)],
  /** With nobody near, a block loses a tick of progress this often. At 0 it loses all of it at once. */
  thawDecayTicks: [0, 0, seconds(10)],
  /** How much of a thaw a teammate's belly slide does, once for each block. */
  slideThawPercent: [0, 0, 100],
  /** A block thaws by itself after this long, or after `hazardMeltTicks` in lava or a pit. */
  meltTicks: [seconds(150), 1, seconds(3600)],
  hazardMeltTicks: [seconds(5), 1, seconds(3600)],

  /** What a mug restores. At 0 there are none. */
  cocoaWarmth: [0, 0, 3000],
  cocoaRefillTicks: [seconds(20), 1, seconds(600)],

  ...MODE_RULES,

  warmupTicks: [seconds(6), 0, seconds(600)],
  countdownTicks: [seconds(3), 0, seconds(60)],
  roundTicks: [seconds(180), seconds(1), seconds(3600)],
  roundEndTicks: [seconds(3), 1, seconds(60)],
  rematchTicks: [seconds(20), 1, seconds(600)],
  /** Someone still hopping about this soon after a match has not asked for another. */
  rematchPauseTicks: [seconds(1.5), 0, seconds(60)],
} as const satisfies Record<string, readonly [number, number, number]>;

export type RuleName = keyof typeof RULE_LIMITS;
export type Rules = Readonly<Record<RuleName, number>>;

function checkRule(name: RuleName, value: unknown): number {
  const [, lowest, highest] = RULE_LIMITS[name];
  if (typeof value !== 'number' || !Number.isInteger(value) || value < lowest || value > highest) {
    throw new RangeError(`the rule ${name} must be a whole number from ${lowest} to ${highest}`);
  }
  return value | 0;
}

/** The defaults of the mode, with these changes. Throws a RangeError that names the first rule that does not fit. */
export function createRules(changes: Readonly<Partial<Record<RuleName, unknown>>> = {}): Rules {
  const unknown = Object.keys(changes).find((name) => !Object.hasOwn(RULE_LIMITS, name));
  if (unknown !== undefined) throw new RangeError(`there is no rule ${JSON.stringify(unknown.slice(0, 60))}`);
  const usual = MODES[checkRule('mode', changes.mode ?? RULE_LIMITS.mode[0])].rules;
  const entries = (Object.keys(RULE_LIMITS) as RuleName[]).map((name) => [
    name,
    checkRule(name, changes[name] ?? usual[name] ?? RULE_LIMITS[name][0]),
  ]);
  return Object.fromEntries(entries) as Rules;
}

/** Only the rules that decide where a body can safely go. The rest are as in `classic`. */
export function travelRulesOf(rules: Rules): Rules {
  const names = Object.keys({ ...MOVEMENT, ...HAZARDS }) as RuleName[];
  return createRules({
    mode: modeNumber('classic'),
    ...Object.fromEntries(names.map((name) => [name, rules[name]])),
  });
}
