import { describe, expect, it } from 'vitest';
import { playSeries } from '../../../bench/balance/series.ts';
import { TOPICS } from '../../../bench/balance/topics.ts';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { MatchStats } from '../../../src/sim/bots/match-stats.ts';
import { navigationFor } from '../../../src/sim/bots/navigation/navigation.ts';
import { UNREACHABLE } from '../../../src/sim/bots/navigation/routes.ts';
import { BotSkill } from '../../../src/sim/bots/skill.ts';
import { ROW_WORDS } from '../../../src/sim/command.ts';
import { Match } from '../../../src/sim/match.ts';
import { seconds, toUnits } from '../../../src/sim/math/fixed.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { MODE_NAMES } from '../../../src/sim/modes/index.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { inMode } from '../stage.ts';

// Samples this small catch a broken mode. The benchmark's `balance` gives the figures.
describe('between scripted stand-ins for people', () => {
  const play = (row, rounds, mode = 'freeze') =>
    playSeries({ ...row, rules: { ...inMode(mode), ...row.rules }, arenas: ['station'], rounds, seed: 1 });

  it('freeze has longer rounds than classic, with twice the thaws', () => {
    const [freeze, classic] = ['freeze', 'classic'].map((mode) => play(TOPICS.friends[0], 100, mode));
    expect(freeze.medianSeconds).toBeGreaterThan(1.3 * classic.medianSeconds);
    expect(freeze.thawsPerRound).toBeGreaterThan(2 * classic.thawsPerRound);
  });

  it('Expert bots beat a good player', () => {
    expect(play(TOPICS.bots[0], 30).roundsWonPercent).toBeLessThan(50);
  });
});

/** A level keeps only its last navigation, and the moon's gravity needs another. */
const MOON_LAST = [...MODE_NAMES.filter((name) => name !== 'moon'), 'moon'];

describe.each(ARENA_NAMES)('on %s', (name) => {
  const { physics } = loadArena(name);

  it('every place for cocoa and the fish is by a node that can be reached from both camps', () => {
    const { graph, routes } = navigationFor(physics, createRules());
    const { cocoa, fish, spawns } = physics.data;
    const nodeAt = (point) => graph.nearest(new Vector().setPoint(point));
    for (const place of [...cocoa, ...fish]) {
      const node = nodeAt(place);
      expect(
        toUnits(graph.positionOf(node, new Vector()).distanceTo(new Vector().setPoint(place))),
      ).toBeLessThan(48);
      for (const { position } of spawns)
        expect(routes.cost(nodeAt(position), node)).toBeLessThan(UNREACHABLE);
    }
  });

  it.each(MOON_LAST)('bots finish a round of %s before its time is up', (mode) => {
    const match = new Match(
      physics,
      createRules({ ...inMode(mode), teamSize: 2, botSkill: BotSkill.Hard }),
      1,
    );
    const stats = new MatchStats();
    const commands = new Int32Array(ROW_WORDS);
    while (stats.roundTicks.length === 0) {
      match.step(commands, 0);
      stats.watch(match.world, match.commands);
    }
    expect(stats.roundTicks[0]).toBeLessThan(seconds(150));
    expect(stats).toMatchObject({ ticksInSolid: 0, ticksOutside: 0 });
  });
});
