import { describe, expect, it } from 'vitest';
import { plainStage } from '../../../src/level/quake/stages.ts';
import { Rotation } from '../../../src/sim/collision/rotation.ts';
import { Vector } from '../../../src/sim/math/vector.ts';
import { toRadians } from '../../../src/view/math/easing.ts';
import { Vec3 } from '../../../src/view/math/vec3.ts';
import { writeStage, writeTurn } from '../../../src/view/quake/animation.ts';
import { Culling } from '../../../src/view/quake/culling.ts';
import { Fogs } from '../../../src/view/quake/fog.ts';
import { sampleLight } from '../../../src/view/quake/light-grid.ts';
import { blendOf } from '../../../src/view/quake/shaders.ts';
import { levelOf, STONE, tile } from '../../level/quake/build-map.ts';

describe('culling', () => {
  const moss = { ...STONE, name: 'textures/test/moss' };
  const { scenery } = levelOf({
    faces: [tile([100, 0, 0], 64), tile([-200, 0, 0], 64, moss), tile([100, 500, 0], 64)],
    entities: [{ classname: 'func_door', faces: [tile([300, 0, 0], 64, moss)] }],
  });
  const everything = { touchesBox: () => true };
  const northOnly = { touchesBox: (bounds, at = 0) => bounds[at + 1] > 400 };
  const [east, west, atRest] = [new Vec3(50, 0, 50), new Vec3(-50, 0, 50), [new Vec3()]];

  it('batches what a cluster can see by material, with movers seen from anywhere', () => {
    const culling = new Culling(scenery);
    culling.update(east, everything, atRest);
    expect([culling.visibleFaces, ...culling.starts]).toEqual([4, 0, 12, 24]);
    culling.update(west, everything, atRest);
    expect([culling.visibleFaces, ...culling.starts]).toEqual([2, 0, 0, 12]);
    expect(culling.indices.subarray(0, 12)).toEqual(scenery.mesh.indices.subarray(12));
  });

  it('drops what is outside the frustum, where a mover now is, and says when nothing changed', () => {
    const culling = new Culling(scenery);
    culling.update(east, northOnly, atRest);
    expect(culling.visibleFaces).toBe(1);
    expect(culling.update(east, northOnly, atRest)).toBe(false);
    expect(culling.update(east, northOnly, [new Vec3(0, 500, 0)])).toBe(true);
    expect(culling.visibleFaces).toBe(2);
  });
});

it.each([
  ['an image under light', [{}, { own: 'other' }], undefined],
  ['a fence', [{ cutout: 'upperHalf', own: 'alpha', beneath: 'inverseAlpha' }, { own: 'other' }], undefined],
  ['glass', [{ own: 'alpha', beneath: 'inverseAlpha' }], 'alpha'],
  ['a flame', [{ beneath: 'one' }], 'alpha'],
  ['a stain', [{ own: 'other' }], 'multiply'],
])('%s is blended as it should be', (_, stages, blend) => {
  expect(blendOf({ stages: stages.map(plainStage) })).toBe(blend);
});

it('a stage scrolls and scales in the order of its script, and pulses', () => {
  const numbers = new Float32Array(12);
  const uvChanges = [
    { kind: 'scroll', u: 0.5, v: 0 },
    { kind: 'scale', u: 2, v: 3 },
  ];
  const color = { shape: 'triangle', base: 0.5, amplitude: 0.25, phase: 0, hertz: 1 };
  writeStage(numbers, 0, plainStage({ uvChanges, color, alpha: 0.5 }), 0.25);
  expect([...numbers]).toEqual([2, 0, 0.25, 0, 0, 3, 0, 0, 0.75, 0.75, 0.75, 0.5]);
});

it.each([0, 1, 2])('a model that turns about axis %i is drawn where it is solid', (axis) => {
  const [turn, angle, point] = [{ axis, yaw: 5000 }, 20_000, [1e6, 2e6, 3e6]];
  const quaternion = new Float32Array(4);
  writeTurn(quaternion, 0, turn, toRadians(angle));
  const [part, start] = [new Vec3(...quaternion.subarray(0, 3)), new Vec3(...point)];
  const inner = new Vec3().setCross(part, start).addScaled(start, quaternion[3]);
  const drawn = start.addScaled(new Vec3().setCross(part, inner), 2);
  const solid = new Rotation().set(turn, angle).apply(new Vector().setPoint(point));
  expect(drawn.distanceTo(new Vec3(...solid.toPoint()))).toBeLessThan(10);
});

it('of many fogs, the four nearest in view are drawn', () => {
  const fogs = new Fogs(
    [600, 500, -100, 300, 200, 400].map((x) => ({
      bounds: [x, 0, 0, x + 9, 9, 9],
      color: [1, 1, 1],
      depth: 4,
    })),
  );
  fogs.update(new Vec3(), { touchesBox: ([x]) => x > 0 });
  expect([0, 12, 24, 36, 3].map((at) => fogs.numbers[at])).toEqual([200, 300, 400, 500, 0.25]);
});

it('a body takes the light around it, but none from inside walls, and is never black', () => {
  const grid = {
    origin: [0, 0, 0],
    spacing: [64, 64, 128],
    counts: [2, 1, 1],
    colors: Uint8Array.of(255, 0, 0, 0, 0, 0),
  };
  const tint = new Vec3();
  sampleLight(grid, new Vec3(48, 0, 0), tint);
  expect([tint.x, tint.y]).toEqual([1, 0.6]);
});
