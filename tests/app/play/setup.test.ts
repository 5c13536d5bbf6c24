import { expect, it } from 'vitest';
import { arenaChoice, parseChoices, parseSetup } from '../../../src/app/play/setup.ts';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';

const level = arenaChoice('station');

it.each(ARENA_NAMES)('knows the title of %s without building it', (name) => {
  expect(arenaChoice(name).title).toBe(loadArena(name).title);
});

it("fills in the rules that a peer's setup leaves out", () => {
  expect(parseSetup({ level, rules: { teamSize: 2 }, seed: 7 }).rules).toMatchObject({
    teamSize: 2,
    runSpeed: 320,
  });
});

it('refuses a setup that cannot be played, and says why', () => {
  expect(() => parseSetup({ level, rules: { teamSize: 40 }, seed: 7 })).toThrow(/teamSize/);
  expect(() => parseSetup({ level, rules: {}, seed: 0.5 })).toThrow(/integer/);
  expect(() => parseSetup(null)).toThrow(/Object/);
});

it('ignores lobby choices of the wrong shape or size', () => {
  for (const settings of [
    undefined,
    3,
    { level: 'station' },
    { level: { ...level, title: 'x'.repeat(201) }, rules: {} },
  ]) {
    expect(parseChoices(settings)).toBeNull();
  }
});
