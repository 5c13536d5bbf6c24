import { expect, test } from 'vitest';
import { readReplay } from '../../../src/api/replay.ts';
import { UNSTATED_RULES } from '../../../src/replay/freeze-tag/unstated-rules.ts';
import { Status } from '../../../src/sim/body.ts';
import { BotSkill } from '../../../src/sim/bots/skill.ts';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { MODE_NAMES, MODES, modeNumber, modeOf } from '../../../src/sim/modes/index.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { Phase } from '../../../src/sim/world.ts';
import { HEADER, logOf, refusalOf } from '../../replay/matches.ts';
import { box, FORWARD, floor, inMode, inUnits, REST, solo, stage } from '../stage.ts';

test('modes keep the numbers that replays store', () => {
  expect(MODE_NAMES).toEqual([
    'classic',
    'freeze',
    'fish',
    'instafreeze',
    'snowball-fight',
    'moon',
    'pure-tag',
  ]);
  expect(() => modeNumber('football')).toThrow('there is no mode "football"; try classic, freeze');
  expect(() => createRules({ mode: MODES.length })).toThrow(
    `the rule mode must be a whole number from 0 to ${MODES.length - 1}`,
  );
});

test("the default is freeze, and a change wins over a mode's own numbers", () => {
  expect(modeOf(createRules()).name).toBe('freeze');
  expect(createRules({ warmth: 9 })).toMatchObject({ warmth: 9, thawTicks: 90 });
});

test("classic has the first release's rules, as has a log that states none", () => {
  expect(createRules({ ...inMode('classic'), botSkill: BotSkill.Normal })).toEqual(UNSTATED_RULES);
  expect(readReplay(logOf(HEADER)).header.rules).toMatchObject({ mode: modeNumber('classic'), warmth: 125 });
});

test('a log of simulation 1 that asks for a mode is refused, since its export would lose it', () => {
  const log = logOf({ ...HEADER, simulation: 1, rules: inMode('fish') });
  const { message } = refusalOf(() => readReplay(log));
  expect(message).toContain('simulation 1 has no rule "mode"');
});

const { Beam, Throw, Tag } = EventKind;

test.each([
  ['freeze', [Beam, Throw, Tag]],
  ['instafreeze', [Beam, Beam, Tag]],
  ['snowball-fight', [Throw, Throw, Tag]],
  ['pure-tag', [Tag, Tag, Tag]],
])('in %s every attack button does something that is allowed', (mode, attacks) => {
  const made = [Button.Beam, Button.Snowball, Button.Tag].flatMap((buttons) => {
    const { play, eventsOf } = solo({}, undefined, inMode(mode));
    play(1, { buttons });
    return [Beam, Throw, Tag].flatMap(eventsOf).map(({ kind }) => kind);
  });
  expect(made).toEqual(attacks);
});

test('in pure-tag a held button tags only once', () => {
  const { play, eventsOf } = solo({}, undefined, inMode('pure-tag'));
  play(120, { buttons: Button.Beam });
  expect(eventsOf(Tag)).toHaveLength(1);
});

test('in instafreeze one beam freezes', () => {
  const { play, put } = solo({}, undefined, inMode('instafreeze'));
  const victim = put(1, [500, 0, REST]);
  play(1, { buttons: Button.Beam });
  expect(victim.status).toBe(Status.Frozen);
});

test('on the moon a jump is three times as high', () => {
  const [earth, moon] = ['freeze', 'moon'].map((mode) => {
    const { play, player } = solo({}, undefined, inMode(mode));
    let top = 0;
    play(70, { buttons: Button.Jump }, () => {
      top = Math.max(top, inUnits(player.position)[2] - REST);
    });
    return top;
  });
  expect(moon / earth).toBeCloseTo(3, 0);
});

test('harm, thawing and victory follow the team in the state, and not the seat', () => {
  const { world, put, run, runUntil } = stage();
  world.players[1].team = 0;
  const friend = put(0, [0, 0, REST]);
  put(1, [-50, 0, REST]);
  run(1, { 1: { buttons: Button.Tag } });
  expect(friend.status).toBe(Status.Alive);
  put(0, [0, 0, REST], Status.Frozen);
  expect(runUntil(() => friend.status === Status.Alive)).toBe(180);
  put(3, [900, 0, REST], Status.Frozen);
  run(1);
  expect(world.game).toMatchObject({ phase: Phase.RoundEnd, winner: 0 });
});

test.each([2, 3])('a row of %i blocks can be shoved out of a narrow passage', (count) => {
  const walls = [box([0, 20, 0], [300, 99, 200]), box([0, -99, 0], [300, -20, 200])];
  const { put, run } = stage({ brushes: [floor(), ...walls] }, { teamSize: 4 });
  const pusher = put(0, [0, 0, REST]);
  for (let at = 0; at < count; at++) put(1 + 2 * at, [60 + 31 * at, 0, REST], Status.Frozen);
  run(8 * 60, [FORWARD]);
  expect(inUnits(pusher.position)[0]).toBeGreaterThan(315);
});
