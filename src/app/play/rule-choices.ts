import { SKILL_NAMES } from '../../sim/bots/skill.ts';
import type { LobbyRules } from '../settings/settings.ts';
import type { Option } from '../ui/fields.tsx';

interface RuleChoice {
  label: string;
  /** A rule without options is a switch. */
  options?: readonly Option<number>[];
}

const numbers = (...values: number[]) => values.map((value) => [value, `${value}`] as const);

/** The rules that a host chooses, as the lobby and the news name them. */
export const RULE_CHOICES = Object.entries({
  teamSize: { label: 'Team size', options: numbers(1, 2, 3, 4) },
  botSkill: {
    label: 'Bot skill',
    options: SKILL_NAMES.map((name, skill) => [skill, name] as const),
  },
  scoreLimit: { label: 'Score limit', options: numbers(1, 3, 5, 7, 10) },
  friendlyFire: { label: 'Friendly fire' },
  ghostSwap: { label: 'Ghosts may swap with bots' },
} satisfies Record<keyof LobbyRules, RuleChoice>) as [keyof LobbyRules, RuleChoice][];
