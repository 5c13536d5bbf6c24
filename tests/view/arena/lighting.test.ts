import { beforeAll, describe, expect, it } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { box, prop } from '../../../src/level/arenas/kit.ts';
import { buildModel } from '../../../src/view/arena/arena-model.ts';
import { LIGHTMAP_WIDTH } from '../../../src/view/arena/lightmap.ts';

function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

describe('baked light', () => {
  // The morning sun is in the south, so this wall's shadow falls north, over a lamp at its east end.
  const blocks = [
    box('snow', [-600, 600], [-400, 400], [-16, 0]),
    box('steel', [-600, 600], [-8, 8], [0, 200]),
  ].flat();
  const props = prop('lamp', [400, 60, 0], 128);
  let model;
  let draft;
  beforeAll(() => {
    model = finish(
      buildModel({
        kind: 'arena',
        mood: 'morning',
        min: [-600, -400, -16],
        max: [600, 400, 300],
        blocks,
        props,
        grounds: [],
      }),
    );
    draft = model.lightmap.pixels.slice();
    finish(model.refinement);
  });
  const redOnFloor = (x, y, pixels = model.lightmap.pixels) => {
    const floor = model.patches.find(({ pattern }) => pattern === 'snow');
    const [column, row] = floor.chart.locate([x, y, 0]).map(Math.floor);
    return pixels[4 * (row * LIGHTMAP_WIDTH + column)];
  };

  it('is even in the open, where nothing may shade itself', () => {
    expect(
      new Set([-500, -333, -101, 0].flatMap((x) => [redOnFloor(x, -250), redOnFloor(x, 350)])).size,
    ).toBe(1);
  });

  it('has a draft that differs only at the edges of shadows', () => {
    for (const y of [-250, 150, 350]) expect(redOnFloor(-300, y, draft)).toBe(redOnFloor(-300, y));
    expect(draft).not.toEqual(model.lightmap.pixels);
  });

  it('is darker in the shadow of a wall', () => {
    expect(redOnFloor(-300, 150)).toBeLessThan(0.8 * redOnFloor(-300, 350));
  });

  it('is darker still at the foot of the wall, on its sunny side too', () => {
    expect(redOnFloor(-300, 12)).toBeLessThan(0.85 * redOnFloor(-300, 150));
    expect(redOnFloor(-300, -14)).toBeLessThan(0.85 * redOnFloor(-300, -250));
  });

  it('is brighter by a lamp, but not through the wall', () => {
    expect(redOnFloor(440, 100)).toBeGreaterThan(1.1 * redOnFloor(-300, 100));
    expect(redOnFloor(400, -60)).toBe(redOnFloor(-300, -60));
  });
});

it.each(ARENA_NAMES)('builds %s within what any WebGL 2 device draws easily', (name) => {
  const { lightmap, patches, sorted, context } = finish(buildModel(loadArena(name).scenery));
  expect(lightmap.height).toBeLessThanOrEqual(1024);
  expect(sorted.indices.length / 3).toBeLessThan(60_000);
  expect(sorted.chunks.length).toBeLessThan(40);
  expect(context.model.positions.every(Number.isFinite) && context.model.normals.every(Number.isFinite)).toBe(
    true,
  );
  expect(patches.every(({ corners }) => corners.flat().every(Number.isFinite))).toBe(true);
});
