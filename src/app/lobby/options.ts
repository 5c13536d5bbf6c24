import { ARENA_NAMES } from '../../level/arenas/index.ts';
import type { Session } from '../play/session.ts';
import { arenaChoice } from '../play/setup.ts';
import type { LobbyRules } from '../settings/settings.ts';
import { el, fill, userText } from '../ui/dom.ts';
import { choice, type Field, toggle } from '../ui/fields.ts';

const numbers = (...values: number[]) => values.map((value) => [value, `${value}`] as const);
const SKILLS = ['Easy', 'Normal', 'Hard'].map((name, skill) => [skill, name] as const);

function ruleFields(session: Session): [keyof LobbyRules, Field<number>][] {
  const changing = (rule: keyof LobbyRules) => (value: number | boolean) =>
    session.choose({ rules: { ...session.choices.rules, [rule]: Number(value) } });
  const flag = (label: string, rule: keyof LobbyRules): Field<number> => {
    const { element, set } = toggle(label, false, changing(rule));
    return { element, set: (value) => set(value !== 0) };
  };
  return [
    ['teamSize', choice('Team size', numbers(1, 2, 3, 4), 0, changing('teamSize'))],
    ['botSkill', choice('Bot skill', SKILLS, 0, changing('botSkill'))],
    ['scoreLimit', choice('Score limit', numbers(1, 3, 5, 7, 10), 0, changing('scoreLimit'))],
    ['friendlyFire', flag('Friendly fire', 'friendlyFire')],
    ['ghostSwap', flag('Ghosts may swap with bots', 'ghostSwap')],
  ];
}

/** The arena and the rules. Everyone sees them, and the coordinator changes them. */
export function matchOptions(
  session: Session,
  signal: AbortSignal,
): { element: HTMLElement; update(): void } {
  const arenaOptions = ARENA_NAMES.map((name) => [name, arenaChoice(name).title] as const);
  const arenas = choice<string>('Arena', arenaOptions, '', (name) =>
    session.choose({ level: arenaChoice(name) }),
  );
  arenas.element.className = 'arenas';
  for (const [index, card] of arenas.element.querySelectorAll('label').entries())
    card.className = ARENA_NAMES[index];
  const map = el('div', 'map');
  const picker = session.levels.picker(signal, (level) => session.choose({ level }));
  const rules = ruleFields(session);
  const fields = el(
    'fieldset',
    'stack',
    arenas.element,
    map,
    picker,
    ...rules.map(([, field]) => field.element),
  );

  function update(): void {
    const { level, rules: values } = session.choices;
    fields.disabled = picker.hidden = !session.room.isCoordinator;
    arenas.set(level.hash === null ? level.name : '');
    for (const [rule, field] of rules) field.set(values[rule]);
    map.hidden = level.hash === null;
    fill(
      map,
      el('b', {}, userText(level.title)),
      session.levels.progress,
      ...level.warnings.map((warning) => el('p', 'muted', warning)),
    );
  }

  return { element: el('section', 'panel options', fields), update };
}
