// What the coordinator tells the other peers. It comes over the network, so it is checked on arrival.

import * as v from 'valibot';
import type { Member } from '../../api/net.ts';
import type { Level } from '../../level/level.ts';
import { createRules, RULE_LIMITS, type Rules } from '../../sim/rules.ts';
import { byMember, MAX_COUNT, NEW_SERIES, Series, whole } from '../results/series.ts';
import { type LobbyRules, parseLobbyRules } from '../settings/settings.ts';

/** Made for two to four players. */
export const SMALL_ARENA = 'rink';
const MAX_LABEL_LENGTH = 200;
const MAX_WARNINGS = 5;
const WARNING_BYTES = 130;

const Label = v.pipe(v.string(), v.maxLength(MAX_LABEL_LENGTH));

const LevelChoice = v.object({
  name: Label,
  title: Label,
  /** Null for a built-in arena. */
  hash: v.nullable(v.pipe(v.string(), v.hexadecimal(), v.length(16))),
  /** The SHA-256 by which an imported map's files are asked for. */
  bundleHash: v.optional(v.pipe(v.string(), v.regex(/^([\da-f]{64})?$/)), ''),
  warnings: v.pipe(v.array(Label), v.maxLength(MAX_WARNINGS)),
});
export type LevelChoice = v.InferOutput<typeof LevelChoice>;

export interface Choices {
  level: LevelChoice;
  rules: LobbyRules;
  /** By member id: the percent of the usual warmth. */
  handicaps: Record<string, number>;
  isChatOn: boolean;
  series: Series;
  /** How many matches had been played when those who wait were last given a turn. */
  rotatedAfter: number;
}

export const FIRST_CHOICES = {
  handicaps: {},
  isChatOn: true,
  series: NEW_SERIES,
  rotatedAfter: 0,
};

export interface Setup {
  level: LevelChoice;
  rules: Rules;
  seed: number;
}

const [, LOWEST_HANDICAP, HIGHEST_HANDICAP] = RULE_LIMITS.handicap0;
const MATCH = { level: LevelChoice, rules: v.record(v.string(), v.unknown()) };
const Choices = v.object({
  ...MATCH,
  handicaps: v.fallback(byMember(whole(LOWEST_HANDICAP, HIGHEST_HANDICAP)), {}),
  isChatOn: v.fallback(v.boolean(), true),
  series: v.fallback(Series, NEW_SERIES),
  rotatedAfter: v.fallback(whole(0, MAX_COUNT), 0),
});
const Setup = v.object({ ...MATCH, seed: v.pipe(v.number(), v.integer()) });

export function arenaChoice(name: string): LevelChoice {
  return { name, title: name[0].toUpperCase() + name.slice(1), hash: null, bundleHash: '', warnings: [] };
}

/** The room's settings are limited in bytes, so what goes into them is too. */
export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

export function mapChoice({ name, title, physics, warnings }: Level, bundleHash: string): LevelChoice {
  const cut = (text: string) => cutToBytes(text, MAX_LABEL_LENGTH);
  return {
    name: cut(name),
    title: cut(title),
    hash: physics.hash,
    bundleHash,
    warnings: warnings.slice(0, MAX_WARNINGS).map((text) => cutToBytes(text, WARNING_BYTES)),
  };
}

/** Null until the coordinator has sent something usable. */
export function parseChoices(settings: unknown): Choices | null {
  const { success, output } = v.safeParse(Choices, settings);
  return success ? { ...output, rules: parseLobbyRules(output.rules) } : null;
}

/** What `Room.start` is given. A handicap goes with the seat that its player has now. */
export function setupFor({ level, rules, handicaps }: Choices, members: readonly Member[], seed: number) {
  const { botSkill: _forBothTeams, ...chosen } = rules;
  const bySeat = members.flatMap(({ id, seat }) =>
    seat !== null && id in handicaps ? [[`handicap${seat}`, handicaps[id]]] : [],
  );
  // The room votes on the next match, so the simulation's own rematch waits as long as it can.
  const [, , rematchTicks] = RULE_LIMITS.rematchTicks;
  return { level, rules: { ...chosen, ...Object.fromEntries(bySeat), rematchTicks }, seed };
}

/** Throws an error that says what is wrong. */
export function parseSetup(setup: unknown): Setup {
  const { level, rules, seed } = v.parse(Setup, setup);
  return { level, rules: createRules(rules), seed };
}
