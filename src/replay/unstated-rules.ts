import type { RuleName, Rules } from '../sim/rules.ts';

/** The rules that simulation 1 lacks. */
const ADDED_IN_2 = {
  claimReach: 160,
  mode: 0,
  botSkill0: 4,
  botSkill1: 4,
  handicap0: 100,
  handicap1: 100,
  handicap2: 100,
  handicap3: 100,
  handicap4: 100,
  handicap5: 100,
  handicap6: 100,
  handicap7: 100,
  beamAllowed: 1,
  snowballAllowed: 1,
  tagBehindDegrees: 360,
  tagDamage: 50,
  thawDecayTicks: 0,
  slideThawPercent: 0,
  cocoaWarmth: 0,
  cocoaRefillTicks: 1200,
  fishGoalSeconds: 20,
  fishSpeedPercent: 75,
  fishReturnTicks: 900,
};

/**
 * What a replay plays with where its header names no value. These never change, whatever becomes of the game's
 * defaults. A new rule is listed with the value at which the game plays as it did before the rule existed,
 * unless a switch in `src/sim/versions.ts` already keeps it out of the older versions.
 */
export const UNSTATED_RULES: Rules = {
  teamSize: 3,
  botSkill: 1,
  scoreLimit: 5,
  friendlyFire: 0,
  ghostSwap: 1,
  runSpeed: 320,
  groundAcceleration: 10,
  airAcceleration: 1,
  friction: 6,
  stopSpeed: 100,
  gravity: 800,
  jumpSpeed: 270,
  stepHeight: 18,
  swimSpeedPercent: 50,
  swimAcceleration: 4,
  waterFriction: 1,
  floatSpeed: 70,
  climbOutHeight: 84,
  slideDragPercent: 35,
  slideSteering: 110,
  slideCrawlSpeed: 110,
  slideCrawlAcceleration: 6,
  slideDiveSpeed: 420,
  slideDiveCooldownTicks: 90,
  blockFriction: 2,
  blockShoveSpeed: 150,
  ghostSpeed: 480,
  teleportExitSpeed: 400,
  teleportSkidTicks: 10,
  warmth: 125,
  beamDamage: 100,
  beamRefireTicks: 90,
  beamRange: 8192,
  snowballDamage: 100,
  snowballRefireTicks: 48,
  snowballSpeed: 900,
  snowballLifeTicks: 192,
  splashDamage: 100,
  splashRadius: 120,
  splashLift: 24,
  selfDamagePercent: 50,
  tagRefireTicks: 24,
  tagReach: 32,
  tagArcDegrees: 120,
  knockback: 5,
  knockbackSkidTicks: 12,
  hardFallSpeed: 632,
  hardFallDamage: 5,
  veryHardFallSpeed: 772,
  veryHardFallDamage: 10,
  breathTicks: 720,
  drownDamage: 12,
  lavaDamage: 30,
  slimeDamage: 10,
  burnIntervalTicks: 42,
  respawnTicks: 102,
  spawnProtectionTicks: 180,
  spawnEnemyDistance: 1200,
  blameTicks: 300,
  respawnCooldownTicks: 1200,
  frozenHoldTicks: 240,
  thawRadius: 100,
  thawTicks: 180,
  meltTicks: 9000,
  hazardMeltTicks: 300,
  warmupTicks: 360,
  countdownTicks: 180,
  roundTicks: 10800,
  roundEndTicks: 180,
  rematchTicks: 1200,
  rematchPauseTicks: 90,
  ...ADDED_IN_2,
};

const isKnownTo = (simulation: number, name: string) => simulation >= 2 || !Object.hasOwn(ADDED_IN_2, name);

/** Without the rules that came later, so that an old replay's export still opens in the release that made it. */
export function rulesAsOf(rules: Rules, simulation: number): Partial<Rules> {
  return Object.fromEntries(Object.entries(rules).filter(([name]) => isKnownTo(simulation, name)));
}

/** The first rule that is set to something that this simulation never had, if there is one. */
export function findLaterRule(rules: Rules, simulation: number): string | undefined {
  // Hit claims have a switch of their own, so their reach does nothing in simulation 1.
  const names = Object.keys(ADDED_IN_2).filter((name) => name !== 'claimReach') as RuleName[];
  return names.find((name) => !isKnownTo(simulation, name) && rules[name] !== UNSTATED_RULES[name]);
}
