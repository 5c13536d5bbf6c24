import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { ARENA_NAMES } from '../../level/arenas/index.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import { HATS, type Hat, SCARVES, type Scarf, suggestOutfit } from '../../view/outfits.ts';
import { VIEW_LIMITS, VIEW_SWITCHES } from '../../view/settings.ts';
import { type Bindings, parseBindings } from '../input/bindings.ts';
import { isBlank } from './names.ts';

export const INPUT_DELAYS = ['auto', 0, 1, 2, 3, 4] as const;
/** `botSkill` is release 1's skill for both teams. It only fills in a team's own, where none is stored. */
const LOBBY_RULES = [
  'mode',
  'teamSize',
  'botSkill',
  'botSkill0',
  'botSkill1',
  'scoreLimit',
  'friendlyFire',
  'ghostSwap',
] as const;
const LESSONS = ['move', 'attack', 'slide', 'thaw', 'menu'] as const;

/** As [default, lowest, highest]. */
export const NUMBER_LIMITS = {
  ...VIEW_LIMITS,
  mouseSensitivity: [1, 0.1, 5],
  /** For a gamepad's stick, and for a finger. */
  stickSensitivity: [1, 0.2, 3],
} as const;

const SWITCHES = {
  ...VIEW_SWITCHES,
  invertLook: false,
  /** For touch and gamepads. */
  aimHelp: true,
  trackpadAimHelp: false,
  /** On touch, with aim help. */
  autoFire: true,
  /** Mirrors the touch controls. */
  leftHanded: false,
};

export type NumberSetting = keyof typeof NUMBER_LIMITS;
export type SwitchSetting = keyof typeof SWITCHES;
export type LobbyRules = Record<(typeof LOBBY_RULES)[number], number>;
export type Lesson = (typeof LESSONS)[number];

export interface Settings extends Record<NumberSetting, number>, Record<SwitchSetting, boolean> {
  name: string;
  hat: Hat;
  scarf: Scarf;
  inputDelay: (typeof INPUT_DELAYS)[number];
  bindings: Bindings;
  /** The last choices made in a lobby, which the next room or practice starts from. */
  arena: string;
  rules: LobbyRules;
  /** The hints that need not be shown again. */
  learned: Lesson[];
}

/** The defaults that differ from one player to the next. */
export interface PersonalDefaults {
  name: string;
  reducedMotion: boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

function within(value: unknown, [usual, lowest, highest]: readonly [number, number, number]): number {
  return typeof value === 'number' && value >= lowest && value <= highest ? value : usual;
}

export function parseLobbyRules(stored: unknown): LobbyRules {
  const given = fieldsOf(stored);
  const fields: typeof given = { botSkill0: given.botSkill, botSkill1: given.botSkill, ...given };
  const rules = LOBBY_RULES.map((name) => [
    name,
    within(Number.isInteger(fields[name]) && fields[name], RULE_LIMITS[name]),
  ]);
  return Object.fromEntries(rules);
}

/** Takes anything. Each setting that is missing or damaged falls back by itself, and the rest are kept. */
export function parseSettings(stored: unknown, personal: PersonalDefaults): Settings {
  const fields = fieldsOf(stored);
  const { name, learned } = fields;
  const suggested = suggestOutfit(personal.name);
  const numbers = Object.entries(NUMBER_LIMITS).map(([key, limits]) => [key, within(fields[key], limits)]);
  const switches = Object.entries({ ...SWITCHES, reducedMotion: personal.reducedMotion }).map(
    ([key, usual]) => [key, typeof fields[key] === 'boolean' ? fields[key] : usual],
  );
  return {
    ...Object.fromEntries([...numbers, ...switches]),
    name: typeof name === 'string' && !isBlank(name) && name.length <= MAX_NAME_LENGTH ? name : personal.name,
    hat: HATS.find((hat) => hat === fields.hat) ?? suggested.hat,
    scarf: SCARVES.find((scarf) => scarf === fields.scarf) ?? suggested.scarf,
    inputDelay: INPUT_DELAYS.find((delay) => delay === fields.inputDelay) ?? 'auto',
    bindings: parseBindings(fields.bindings),
    arena: ARENA_NAMES.find((arena) => arena === fields.arena) ?? ARENA_NAMES[0],
    rules: parseLobbyRules(fields.rules),
    learned: LESSONS.filter((lesson) => Array.isArray(learned) && learned.includes(lesson)),
  };
}
