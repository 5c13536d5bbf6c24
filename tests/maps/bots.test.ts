import { describe, expect, it } from 'vitest';
import { importFiles } from '../../src/app/maps/jobs.ts';
import { ROW_WORDS } from '../../src/replay/block.ts';
import { Tally } from '../../src/sim/bots/tally.ts';
import { Match } from '../../src/sim/match.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { createRules } from '../../src/sim/rules.ts';
import { lacksMaps, library, median, report, sources } from './openarena.ts';

/** Doors, lifts, pads, lava, water, curves, a void, and the most brushes. */
const SAMPLE = [
  'aggressor',
  'oa_dm1',
  'oa_dm4',
  'am_lavaarena',
  'wrackdm17',
  'kaos2',
  'oa_spirit3',
  'islandctf',
];
const names = process.env.COLDSNAP_ALL_MAPS ? library.mapNames : SAMPLE;

describe.skipIf(lacksMaps)('three minutes of bots', () => {
  const freezes = [];
  const loadSeconds = [];

  it.each(names)('leave nobody in solid on %s', (name) => {
    const before = process.cpuUsage();
    const match = new Match(importFiles(sources, name).level.physics, createRules({ teamSize: 3 }), 1);
    const { user, system } = process.cpuUsage(before);
    const tally = new Tally();
    const commands = new Int32Array(ROW_WORDS);
    for (let tick = 0; tick < seconds(180); tick++) {
      match.step(commands, 0);
      tally.watch(match.world, match.commands);
    }
    freezes.push(tally.freezes);
    loadSeconds.push((user + system) / 1e6);
    report(
      `${name}: ${tally.freezes} freezes; playable after ${loadSeconds.at(-1).toFixed(2)} s of processor time`,
    );
    expect(tally.ticksInSolid).toBe(0);
  });

  it('give at least three freezes on 65 maps in 72', () => {
    const lively = freezes.filter((count) => count >= 3).length;
    report(`${lively} of ${names.length} maps had at least 3 freezes`);
    report(
      `From file to playable: median ${median(loadSeconds).toFixed(2)} s, longest ${Math.max(...loadSeconds).toFixed(2)} s`,
    );
    expect(lively).toBeGreaterThanOrEqual(Math.floor((names.length * 65) / 72));
  });
});
