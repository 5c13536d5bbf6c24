import { describe, expect, it } from 'vitest';
import { findMap, loadMap } from '../../src/level/quake/load.ts';
import { STANDING_BOX } from '../../src/sim/body.ts';
import { pointInUnits } from '../../src/sim/collision/box.ts';
import { isBlocked } from '../../src/sim/collision/sweep.ts';
import { Trace } from '../../src/sim/collision/trace.ts';
import { Mask } from '../../src/sim/level-data.ts';
import { toUnits } from '../../src/sim/math/fixed.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { createRules } from '../../src/sim/rules.ts';
import { createWorld } from '../../src/sim/step.ts';
import { standIn } from '../level/quake/play.ts';
import SECOND_HASHES from '../release/2/openarena-hashes.json' with { type: 'json' };
import { firstLibrary, lacksMaps, library, report } from './openarena.ts';
import RELEASED_HASHES from './released-hashes.json' with { type: 'json' };

/** A body starts with its feet at the pad, and is thrown until it leaves the trigger. */
const NEAR_TARGET = 96;
/** A pad may be sunk in a floor or lie against a wall. */
const AROUND_PAD = [0, 16, -16].flatMap((x) =>
  [0, 16, -16].flatMap((y) => [0, 8, 16, 24, 32, 40].map((z) => [x, y, z])),
);

describe.skipIf(lacksMaps)("OpenArena's maps", () => {
  const misses = [];

  function flyPads(level, isFree) {
    for (const { action } of level.physics.data.triggers) {
      if (action.kind !== 'pad') continue;
      const [from, apex] = [action.from, action.apex].map((point) => point.map(toUnits));
      const start = AROUND_PAD.map((offset) => offset.map((part, axis) => part + from[axis])).find((at) =>
        isFree(pointInUnits(at)),
      );
      const path = start ? standIn(level, start).run(240) : [];
      misses.push(Math.min(...path.map((at) => Math.hypot(...at.map((part, axis) => part - apex[axis])))));
    }
  }

  it('are all there', () => expect(library.mapNames).toHaveLength(72));

  it.each(library.mapNames)('%s loads, with faces to draw and every spawn point free', (name) => {
    const { level } = loadMap(library, name);
    const world = createWorld(level.physics, createRules({}), 1);
    const isFree = (position) =>
      !isBlocked(world, new Trace(), new Vector().setPoint(position), STANDING_BOX, Mask.Walls);
    expect(level.physics.data.spawns.filter(({ position }) => !isFree(position))).toEqual([]);
    expect(level.physics.hash, 'a change needs a new importer version').toBe(SECOND_HASHES[name]);
    expect(level.scenery.faces.length).toBeGreaterThan(100);
    expect(level.warnings.filter((warning) => /left out/i.test(warning))).toEqual([]);
    flyPads(level, isFree);
  });

  it.each(Object.entries(RELEASED_HASHES))(
    '%s keeps the level hash that it was released with',
    (name, hash) => {
      expect(findMap(firstLibrary, { name, hash })).toBe(firstLibrary.map(name));
    },
  );

  it('have jump pads that throw a player to their targets', () => {
    const landed = misses.filter((miss) => miss <= NEAR_TARGET).length;
    report(`${landed} of ${misses.length} jump pads pass within ${NEAR_TARGET} units of their targets`);
    expect(landed / misses.length).toBeGreaterThan(0.95);
  });
});
