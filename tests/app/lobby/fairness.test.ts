// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, it } from 'vitest';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { parseSetup } from '../../../src/app/play/setup.ts';
import { parseLobbyRules } from '../../../src/app/settings/settings.ts';
import { adjustFocused } from '../../../src/app/ui/focus.ts';
import { BotSkill } from '../../../src/sim/bots/skill.ts';
import { modeNumber } from '../../../src/sim/modes/index.ts';
import { freshBrowser, newsOf, openRoom, show } from '../support.ts';

beforeEach(freshBrowser);

function openLobby(...names) {
  const { models, settle } = openRoom(...names);
  const lobby = show(Lobby, { model: models[0] });
  /** The match that the last guest is given. */
  const start = () => {
    lobby.click('Start match');
    settle(1000);
    return parseSetup(models.at(-1).room.match.setup);
  };
  return { models, settle, lobby, start, teams: () => models.map(({ facts }) => facts.me.seat % 2) };
}

it('puts everyone on one team with one press, and shares them out with the next', () => {
  const { models, settle, lobby, teams } = openLobby('Ana', 'Ben', 'Cy', 'Di');
  lobby.click('Us against the bots');
  settle();
  expect([teams(), models[3].choices.rules.teamSize]).toEqual([[0, 0, 0, 0], 4]);
  expect(newsOf(models[3])).toContain('It is us against the bots.');
  lobby.click('Us against the bots');
  settle();
  expect(teams().sort()).toEqual([0, 0, 1, 1]);
});

it('announces a handicap, which follows its player to another seat', () => {
  const { models, settle, lobby, start } = openLobby('Ana', 'Ben');
  lobby.click('More');
  lobby.select('Player to handicap', 'Ben');
  lobby.select('Handicap', '150% warmth');
  settle();
  expect(newsOf(models[1]).at(-1)).toBe('Handicap for Ben: 150% warmth.');
  lobby.click('Move Ben to the other team');
  expect(start().rules).toMatchObject({ handicap0: 100, handicap1: 100, handicap2: 150 });
});

it("starts with Auto bots, and sets one team's by a gamepad", () => {
  const { lobby, start } = openLobby('Ana', 'Ben');
  lobby.find('Cobalt bots').focus();
  act(() => adjustFocused(1));
  expect(start().rules).toMatchObject({
    botSkill: BotSkill.Auto,
    botSkill0: BotSkill.Auto,
    botSkill1: BotSkill.Easy,
  });
});

it("gives release 1's bot skill to both teams, until one is set back to Auto", () => {
  const { models, lobby, start } = openLobby('Ana');
  act(() => models[0].choose({ rules: parseLobbyRules({ botSkill: BotSkill.Hard }) }));
  lobby.select('Coral bots', 'Auto');
  expect(start().rules).toMatchObject({
    botSkill: BotSkill.Auto,
    botSkill0: BotSkill.Auto,
    botSkill1: BotSkill.Hard,
  });
});

it('suggests fish to two people, and to no other number', () => {
  for (const names of [['Ana'], ['Ana', 'Ben', 'Cy']])
    expect(openLobby(...names).lobby.find('Try Fish')).toBeUndefined();
  const { lobby, start } = openLobby('Ana', 'Ben');
  lobby.click('Try Fish');
  expect(lobby.find('Try Fish')).toBeUndefined();
  expect(start()).toMatchObject({
    level: { name: 'rink' },
    rules: { mode: modeNumber('fish'), teamSize: 1 },
  });
});
