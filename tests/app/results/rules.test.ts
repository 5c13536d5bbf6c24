import fc from 'fast-check';
import { expect, it } from 'vitest';
import { arenaChoice, mapChoice, parseChoices } from '../../../src/app/play/setup.ts';
import { awardsFor } from '../../../src/app/results/awards.ts';
import { dealCards } from '../../../src/app/results/cards.ts';
import { isRout, newTeams } from '../../../src/app/results/new-teams.ts';
import { MAX_COUNT, MAX_PEOPLE, NEW_SERIES } from '../../../src/app/results/series.ts';
import { countMatch } from '../../../src/app/results/standings.ts';
import { parseLobbyRules } from '../../../src/app/settings/settings.ts';
import { ARENA_NAMES } from '../../../src/level/arenas/index.ts';
import { packOpaque } from '../../../src/net/wire/opaque.ts';
import { TALLIES } from '../../../src/sim/game/tally.ts';
import { MODES, modeNumber } from '../../../src/sim/modes/index.ts';
import { idOf, resultWith } from './results.ts';

const SEEDED = { seed: 17, numRuns: 200 };
const here = (...ids) => ids.map((id, seat) => ({ id, seat, present: true }));

it('gives everyone a different award, whatever they did', () => {
  const tallies = fc.record(
    Object.fromEntries(TALLIES.map((tally) => [tally, fc.constantFrom(0, 0, 1, 300)])),
  );
  fc.assert(
    fc.property(fc.array(tallies, { minLength: 2, maxLength: 8 }), (players) => {
      const awards = awardsFor(resultWith(players).players);
      expect(new Set(awards.map(({ title }) => title)).size).toBe(players.length);
      for (const { deed } of awards) expect(deed).not.toMatch(/^0|undefined/);
    }),
    SEEDED,
  );
});

it('gives each player the award that they came nearest to winning, and people theirs before bots', () => {
  const { players } = resultWith([
    { id: 'a', freezes: 6, thaws: 1, timesFrozen: 2 },
    { id: 'b', freezes: 5, thaws: 4, timesFrozen: 2 },
    { freezes: 6, jumps: 30, timesFrozen: 2 },
    { id: 'c', timesFrozen: 2 },
    { timesFrozen: 2 },
  ]);
  expect(awardsFor(players).map(({ title, deed }) => `${title}: ${deed}`)).toEqual([
    'Cold snap: 6 freezes',
    'Warm heart: 4 thaws',
    'Pogo penguin: 30 jumps',
    'Ice sculpture: frozen twice',
    'Sightseer: for being there',
  ]);
});

it('calls it a rout from 3-0, 5-1 and 10-2, and never for a single round', () => {
  const scores = ['1-0', '3-0', '3-1', '5-1', '5-2', '10-2', '10-3'];
  const routs = scores.filter((score) => isRout(resultWith([], score.split('-').map(Number))));
  expect(routs).toEqual(['3-0', '5-1', '10-2']);
});

it('parts the two best players, and leaves alone a pair and a team that is against the bots', () => {
  const result = resultWith([9, 1, 8, 3].map((freezes, seat) => ({ id: idOf(seat), freezes })));
  const people = here(...[0, 1, 2, 3].map(idOf));
  const [best, worst, second, third] = newTeams(people, result);
  expect([best === worst, second === third, best === second]).toEqual([true, true, false]);
  expect(newTeams(people.slice(0, 2), result)).toBeUndefined();
  expect(
    newTeams(
      people.map((person, at) => ({ ...person, seat: 2 * at })),
      result,
    ),
  ).toBeUndefined();
});

it('deals the same again and two other arenas, with fish for two people and the Rink only for small teams', () => {
  const deals = fc.record({
    arena: fc.constantFrom(...ARENA_NAMES),
    mode: fc.nat(MODES.length - 1),
    teamSize: fc.integer({ min: 1, max: 4 }),
    people: fc.integer({ min: 1, max: 8 }),
    luck: fc.double({ min: 0, max: 0.999, noNaN: true }),
  });
  fc.assert(
    fc.property(deals, ({ arena, people, luck, ...rules }) => {
      const [same, ...others] = dealCards({ level: arenaChoice(arena), rules }, people, () => luck);
      expect(same).toEqual({ arena: null, mode: rules.mode });
      expect(
        ARENA_NAMES.filter((name) => name !== arena && others.some((card) => card.arena === name)),
      ).toHaveLength(2);
      expect([same.mode, others[0].mode, undefined]).not.toContain(others[1].mode);
      if (people === 2) expect(others[0].mode).toBe(modeNumber('fish'));
      if (rules.teamSize > 2) expect(others.map((card) => card.arena)).not.toContain('rink');
    }),
    SEEDED,
  );
});

it('counts people and not bots, and knows by name someone who left and came back', () => {
  const first = resultWith([{ id: 'a', name: 'Ana', freezes: 2 }, { id: 'b', name: 'Ben', thaws: 3 }, {}]);
  const second = resultWith([
    { id: 'b2', name: 'Ben', thaws: 1 },
    { id: 'a', name: 'Anna' },
  ]);
  expect(countMatch(countMatch([], first, here('a', 'b')), second, here('b2', 'a'))).toEqual([
    { id: 'b2', name: 'Ben', played: 2, won: 1, freezes: 0, thaws: 4 },
    { id: 'a', name: 'Anna', played: 2, won: 1, freezes: 2, thaws: 0 },
  ]);
});

it("keeps the fullest series, on a map with the longest labels, within the room's settings", () => {
  const long = '雪'.repeat(300);
  let table = [];
  for (let id = 0; id < 20; id++) {
    const player = { id: idOf(id), name: `${id}${'🐧'.repeat(22)}`, freezes: 1e6, thaws: 1e6 };
    table = countMatch(table, resultWith([player]), here(player.id));
  }
  expect(table.map(({ id }) => id)).toContain(idOf(19));
  const byId = (value) => Object.fromEntries(table.map(({ id }) => [id, value]));
  const cards = Array(3).fill({ arena: 'station', mode: 1 });
  const ballot = { match: 2 ** 32 - 1, cards, closesAt: 2 ** 30, newTeams: true };
  const map = { name: long, title: long, physics: { hash: 'a'.repeat(16) }, warnings: Array(9).fill(long) };
  const choices = {
    level: mapChoice(map, 'a'.repeat(64)),
    rules: parseLobbyRules({}),
    handicaps: byId(200),
    isChatOn: true,
    rotatedAfter: MAX_COUNT,
    series: { matches: MAX_COUNT, table: table.map((row) => ({ ...row, won: 999, played: 999 })), ballot },
  };
  expect(table).toHaveLength(MAX_PEOPLE);
  expect(parseChoices(choices)).toEqual(choices);
  expect(() => packOpaque(choices, 'settings')).not.toThrow();
});

it('drops a table, ballot or handicap of the wrong shape or size, and keeps the rest of the choices', () => {
  const row = { id: idOf(1), name: 'Ana', played: 1, won: 1, freezes: 0, thaws: 0 };
  const ballot = {
    match: 1,
    cards: Array(3).fill({ arena: null, mode: 0 }),
    closesAt: null,
    newTeams: false,
  };
  const sound = { matches: 1, table: [row], ballot };
  const parse = (more) => parseChoices({ level: arenaChoice('floes'), rules: {}, ...more });
  expect(parse({ series: sound }).series).toEqual(sound);
  for (const damage of [
    { table: Array(MAX_PEOPLE + 1).fill(row) },
    { table: [{ ...row, won: -1 }] },
    { table: [{ ...row, name: 'x'.repeat(49) }] },
    { ballot: { ...ballot, cards: Array(3).fill({ arena: 'toString', mode: 0 }) } },
    { ballot: { ...ballot, cards: Array(3).fill({ arena: null, mode: MODES.length }) } },
    { ballot: { ...ballot, closesAt: -1 } },
  ]) {
    const { level, series, handicaps } = parse({
      series: { ...sound, ...damage },
      handicaps: { [idOf(1)]: 5000 },
    });
    expect([level.name, series, handicaps]).toEqual(['floes', NEW_SERIES, {}]);
  }
});
