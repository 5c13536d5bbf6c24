// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, it } from 'vitest';
import { DEFAULT_BINDINGS } from '../../../src/app/input/bindings.ts';
import { Controls } from '../../../src/app/input/controls.ts';
import { InputState } from '../../../src/app/input/input-state.ts';
import { attackButtons } from '../../../src/app/input/touch.tsx';
import { Coach } from '../../../src/app/lesson/coach.tsx';
import { Briefing, Hint } from '../../../src/app/match/hint.tsx';
import { Hints } from '../../../src/app/match/hints.ts';
import { modeNumber } from '../../../src/sim/modes/index.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { Phase } from '../../../src/sim/world.ts';
import { solo } from '../../sim/stage.ts';
import { freshBrowser, settingsFor, show } from '../support.ts';

beforeEach(freshBrowser);

it('teaches only moving before the round, and lets no hint run out there', () => {
  const { world } = solo();
  const [input, settings] = [new InputState(), settingsFor()];
  const hints = new Hints(input, settings);
  const lessonsIn = (phase, seconds) => {
    world.game.phase = phase;
    const shown = new Set();
    for (let left = seconds; left > 0; left--) {
      hints.update(world, 0, 1000);
      shown.add(hints.lesson.value);
    }
    return [...shown];
  };
  expect(lessonsIn(Phase.Warmup, 60)).toEqual(['move']);
  input.press('KeyW', 'forward');
  world.players[0].attackCooldown = 9;
  expect(lessonsIn(Phase.Warmup, 60)).toEqual(['move', undefined]);
  expect(settings.current.learned).toEqual(['move']);
  expect(lessonsIn(Phase.Play, 60)).toEqual(['attack', 'slide', 'menu', undefined]);
});

it.each([
  ['freeze', 'Freeze the whole other team', ['frost beam', 'snowball', 'up close']],
  ['fish', 'Hold the fish', ['frost beam', 'snowball', 'up close']],
  ['instafreeze', 'Tags work', ['frost beam', 'up close']],
  ['pure-tag', 'No shooting', ['up close']],
])('tells the goal of %s, and only its attacks', (mode, goal, attacks) => {
  const controls = new Controls(document.createElement('div'), settingsFor());
  const rules = createRules({ mode: modeNumber(mode) });
  const text = show(Hint, { lesson: 'attack', controls, rules }).text();
  expect(show(Briefing, { rules }).text()).toContain(goal);
  expect(text.match(/frost beam|snowball|up close/g)).toEqual(attacks);
});

it.each([
  [{}, 'fires by itself', 'fires by itself', 'the beam becomes a tag', 'left thumb moves'],
  [{ autoFire: false }, 'Beam frost beam', 'press Beam', 'press Beam once it shows Tag', 'left thumb moves'],
  [
    { aimHelp: false, leftHanded: true },
    'Beam frost beam',
    'press Beam',
    'once it shows Tag',
    'right thumb moves',
  ],
])(
  'on touch with %j, the hints and the lesson name only the buttons that are there',
  (changes, ...truths) => {
    const controls = new Controls(document.createElement('div'), settingsFor());
    const rules = createRules();
    controls.use('touch');
    controls.settings.change(changes);
    const hint = (lesson) => show(Hint, { lesson, controls, rules }).text();
    const coach = (task) => show(Coach, { task, state: 'asked', controls }).text();
    expect([hint('attack'), coach('beam'), coach('tag'), hint('move')]).toEqual(
      truths.map((truth) => expect.stringContaining(truth)),
    );
    const { beam } = attackButtons(rules, controls.aimOptions.autoFires, false);
    expect(beam).toBe(truths[1] === 'press Beam' && 'Beam');
  },
);

it.each([
  ['freeze', true, false, [false, 'Throw']],
  ['freeze', true, true, [false, 'Tag']],
  ['freeze', false, true, ['Tag', 'Throw']],
  ['instafreeze', false, false, ['Beam', false]],
  ['snowball-fight', false, true, [false, 'Tag']],
  ['pure-tag', false, false, ['Tag', false]],
])(
  'the attack buttons of %s, when firing by itself is %s and in reach is %s',
  (mode, autoFires, isInReach, names) => {
    const { beam, snowball } = attackButtons(createRules({ mode: modeNumber(mode) }), autoFires, isInReach);
    expect([beam, snowball]).toEqual(names);
  },
);

it('names the keys as they are bound now, on the device in use', () => {
  const settings = settingsFor();
  const controls = new Controls(document.createElement('div'), settings);
  const [move, menu] = ['move', 'menu'].map((lesson) => show(Hint, { lesson, controls }));
  expect([move.text(), menu.text()]).toEqual([
    'WASD moveSpace jump↑←↓→ or the mouse to look',
    'Tab scoresEsc menu, and aim help for a trackpad',
  ]);
  act(() => settings.change({ bindings: { ...DEFAULT_BINDINGS, forward: 'KeyI' } }));
  expect(move.text()).toContain('IASD move');
  act(() => controls.use('gamepad'));
  expect(menu.text()).toBe('Back scoresStart menu and settings');
});
