import { describe, expect, it } from 'vitest';
import { loadMap } from '../../src/level/quake/load.ts';
import { MatchStats } from '../../src/sim/bots/match-stats.ts';
import { ROW_WORDS } from '../../src/sim/command.ts';
import { Match } from '../../src/sim/match.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { MODE_NAMES, modeNumber } from '../../src/sim/modes/index.ts';
import { createRules } from '../../src/sim/rules.ts';
import { lacksMaps, library, report, SAMPLE } from './openarena.ts';

/** The modes take turns over the maps, unless `COLDSNAP_BOT_MODE` names one for all. */
const MATCHES = SAMPLE.map((name, at) => [
  name,
  process.env.COLDSNAP_BOT_MODE ?? MODE_NAMES[at % MODE_NAMES.length],
]);

describe.skipIf(lacksMaps)('three minutes of bots', () => {
  const freezes = [];

  it.each(MATCHES)('leave nobody in solid on %s, in %s', (name, mode) => {
    const rules = createRules({ mode: modeNumber(mode), teamSize: 3 });
    const match = new Match(loadMap(library, name).level.physics, rules, 1);
    const stats = new MatchStats();
    const commands = new Int32Array(ROW_WORDS);
    for (let tick = 0; tick < seconds(180); tick++) {
      match.step(commands, 0);
      stats.watch(match.world, match.commands);
    }
    freezes.push(stats.freezes);
    report(`${name}, ${mode}: ${stats.freezes} freezes`);
    expect(stats.ticksInSolid).toBe(0);
    expect(match.world.players.some(({ fishTicks }) => fishTicks > 0)).toBe(mode === 'fish');
  });

  it('give at least three freezes on 65 maps in 72', () => {
    const lively = freezes.filter((count) => count >= 3).length;
    report(`${lively} of ${SAMPLE.length} maps had at least 3 freezes`);
    expect(lively).toBeGreaterThanOrEqual(Math.floor((SAMPLE.length * 65) / 72));
  });
});
