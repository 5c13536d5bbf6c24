import { describe, expect, test } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { walk } from './walk.ts';

const SECONDS = 45;
/**
 * An aim is a 16-bit angle, so it can be 0.00007 radians off, which is 0.2 units at 3,000. That is
 * enough for a beam that skims a surface, or its very edge, to run on, so it is judged by how near it passes.
 */
const SKIMMING = 0.05;

const CASES = [30, 60, 144].flatMap((framesPerSecond) =>
  [0, 4].map((inputDelay) => ({ framesPerSecond, inputDelay })),
);

describe.each(ARENA_NAMES)('a wild walk through %s', (name) => {
  test.each(CASES)(
    'keeps the camera clear and the beam true at $framesPerSecond frames a second and a delay of $inputDelay',
    (rates) => {
      const seed = rates.framesPerSecond + rates.inputDelay;
      const { inWall, behindWall, shots, frames, framesPushedIn } = walk(loadArena(name), {
        ...rates,
        seed,
        seconds: SECONDS,
      });
      expect({ inWall, behindWall }).toEqual({ inWall: [], behindWall: [] });
      expect(shots.filter((shot) => shot.passedWithin > 0.5)).toEqual([]);
      expect(
        shots.filter((shot) => shot.steepness > SKIMMING && !shot.isOnAnEdge && shot.missedBy > 2),
      ).toEqual([]);

      expect(framesPushedIn).toBeGreaterThan(frames / 20);
      expect(shots.filter((shot) => shot.distance < 150).length).toBeGreaterThan(10);
      expect(shots.filter((shot) => shot.distance > 600).length).toBeGreaterThan(1);
    },
  );

  test.each([
    ['first person', { firstPerson: true }],
    [
      'the widest offsets and the loosest lags',
      { cameraRight: 60, cameraBack: 200, cameraUp: 60, pivotLag: 10, offsetLag: 400 },
    ],
    ['no side offset', { cameraRight: 0, cameraUp: 0 }],
  ])('does the same with %s', (_, settings) => {
    const found = walk(loadArena(name), {
      seed: 7,
      seconds: 20,
      framesPerSecond: 60,
      inputDelay: 4,
      settings,
    });
    expect([...found.inWall, ...found.behindWall]).toEqual([]);
    expect(found.shots.length).toBeGreaterThan(20);
    expect(found.shots.filter((shot) => shot.passedWithin > 0.5)).toEqual([]);
  });
});
