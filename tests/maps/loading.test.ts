import { describe, expect, it } from 'vitest';
import { loadMap } from '../../src/level/quake/load.ts';
import { STANDING_BOX } from '../../src/sim/body.ts';
import { isBlocked } from '../../src/sim/collision/sweep.ts';
import { Trace } from '../../src/sim/collision/trace.ts';
import { Mask } from '../../src/sim/level-data.ts';
import { toUnits } from '../../src/sim/math/fixed.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { createRules } from '../../src/sim/rules.ts';
import { createWorld } from '../../src/sim/step.ts';
import { standIn } from '../level/quake/play.ts';
import { lacksMaps, library, report } from './openarena.ts';

/** A body starts with its feet at the pad, and is thrown until it leaves the trigger. */
const NEAR_TARGET = 96;

describe.skipIf(lacksMaps)("OpenArena's maps", () => {
  const misses = [];

  function flyPads(level) {
    const isFree = (position) => {
      const { world, player } = standIn(level, position);
      return !isBlocked(world, new Trace(), player.position, STANDING_BOX, Mask.Walls);
    };
    for (const { action } of level.physics.data.triggers) {
      if (action.kind !== 'pad') continue;
      const [[x, y, z], apex] = [action.from, action.apex].map((point) => point.map(toUnits));
      const start = [0, 8, 16, 24, 32, 40].map((lift) => [x, y, z + lift]).find(isFree);
      const path = start ? standIn(level, start).run(240) : [];
      const miss = Math.min(
        ...path.map((at) => Math.hypot(at[0] - apex[0], at[1] - apex[1], at[2] - apex[2])),
      );
      if (process.env.SHOW && miss > NEAR_TARGET)
        report(`${level.name} ${start} ${[x, y, z]} -> ${apex} ${miss}`);
      misses.push(miss);
    }
  }

  it('are all there', () => expect(library.mapNames).toHaveLength(72));

  it.each(library.mapNames)('%s loads, with faces to draw and every spawn point free', (name) => {
    const { level } = loadMap(library, name);
    const world = createWorld(level.physics, createRules({}), 1);
    const isBuried = ({ position }) =>
      isBlocked(world, new Trace(), new Vector().setPoint(position), STANDING_BOX, Mask.Walls);
    expect(level.physics.data.spawns.filter(isBuried)).toEqual([]);
    expect(level.scenery.faces.length).toBeGreaterThan(100);
    expect(level.warnings.filter((warning) => /left out/i.test(warning))).toEqual([]);
    flyPads(level);
  });

  it('have jump pads that throw a player to their targets', () => {
    const landed = misses.filter((miss) => miss <= NEAR_TARGET).length;
    report(`${landed} of ${misses.length} jump pads pass within ${NEAR_TARGET} units of their targets`);
    expect(landed / misses.length).toBeGreaterThan(0.95);
  });
});
