// What the coordinator tells the other peers. It comes over the network, so it is checked on arrival.

import * as v from 'valibot';
import type { Level } from '../../level/level.ts';
import { createRules, type Rules } from '../../sim/rules.ts';
import { type LobbyRules, parseLobbyRules } from '../settings/settings.ts';

const MAX_LABEL_LENGTH = 200;
const MAX_WARNINGS = 5;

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
}

export interface Setup {
  level: LevelChoice;
  rules: Rules;
  seed: number;
}

const Choices = v.object({ level: LevelChoice, rules: v.record(v.string(), v.unknown()) });
const Setup = v.object({ ...Choices.entries, seed: v.pipe(v.number(), v.integer()) });

export function arenaChoice(name: string): LevelChoice {
  return { name, title: name[0].toUpperCase() + name.slice(1), hash: null, bundleHash: '', warnings: [] };
}

export function mapChoice({ name, title, physics, warnings }: Level, bundleHash: string): LevelChoice {
  const cut = (text: string) => text.slice(0, MAX_LABEL_LENGTH);
  return {
    name: cut(name),
    title: cut(title),
    hash: physics.hash,
    bundleHash,
    warnings: warnings.slice(0, MAX_WARNINGS).map(cut),
  };
}

/** Null until the coordinator has sent something usable. */
export function parseChoices(settings: unknown): Choices | null {
  const { success, output } = v.safeParse(Choices, settings);
  return success ? { level: output.level, rules: parseLobbyRules(output.rules) } : null;
}

/** Throws an error that says what is wrong. */
export function parseSetup(setup: unknown): Setup {
  const { level, rules, seed } = v.parse(Setup, setup);
  return { level, rules: createRules(rules), seed };
}
