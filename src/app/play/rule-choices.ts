import { BotSkill, SKILL_NAMES } from '../../sim/bots/skill.ts';
import { MODE_NAMES, MODES, modeNumber } from '../../sim/modes/index.ts';
import { TEAMS } from '../../view/teams.ts';
import type { LobbyRules } from '../settings/settings.ts';
import type { Option } from '../ui/fields.tsx';

export type ChosenRule = Exclude<keyof LobbyRules, 'botSkill'>;

interface RuleChoice {
  label: string;
  /** A rule without options is a switch. */
  options?: readonly Option<number>[];
}

const numbers = (...values: number[]) => values.map((value) => [value, `${value}`] as const);

/** The others are presets, and come after these. */
const MAIN_MODES = ['freeze', 'fish', 'classic'].map(modeNumber);
const MODE_OPTIONS = [...new Set([...MAIN_MODES, ...MODE_NAMES.map(modeNumber)])].map(
  (mode) => [mode, MODES[mode].title, MAIN_MODES.includes(mode) ? 'main' : 'preset'] as const,
);
const SKILL_OPTIONS = [...new Set([BotSkill.Auto, ...SKILL_NAMES.keys()])].map(
  (skill) => [skill, SKILL_NAMES[skill]] as const,
);

/** The rules that a host chooses, as the lobby and the news name them. */
export const RULE_CHOICES = {
  mode: { label: 'Mode', options: MODE_OPTIONS },
  teamSize: { label: 'Team size', options: numbers(1, 2, 3, 4) },
  botSkill0: { label: `${TEAMS[0].name} bots`, options: SKILL_OPTIONS },
  botSkill1: { label: `${TEAMS[1].name} bots`, options: SKILL_OPTIONS },
  scoreLimit: { label: 'Score limit', options: numbers(1, 3, 5, 7, 10) },
  friendlyFire: { label: 'Friendly fire' },
  ghostSwap: { label: 'Ghosts may swap with bots' },
} satisfies Record<ChosenRule, RuleChoice>;

export const NO_HANDICAP = 100;
export const describeHandicap = (percent: number) =>
  percent === NO_HANDICAP ? 'None' : `${percent}% warmth`;
