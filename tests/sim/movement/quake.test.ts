// The figures are those measured in the Quake 3 engine, at 16 and 17 ms steps.

import { describe, expect, test } from 'vitest';
import { Button } from '../../../src/sim/command.ts';
import { EventKind } from '../../../src/sim/events.ts';
import { angleOf, degrees } from '../../../src/sim/math/angle.ts';
import { toUnits, units } from '../../../src/sim/math/fixed.ts';
import { isGrounded } from '../../../src/sim/movement/travel.ts';
import { box, FORWARD, floor, inUnits, REST, ramp, solo, speedOf } from '../stage.ts';

function expectWithinTwoPercent(actual, ...references) {
  for (const reference of references) expect(Math.abs(actual / reference - 1)).toBeLessThan(0.02);
}

describe.each([0, 90, 180, 270])('heading %i degrees', (heading) => {
  const yaw = degrees(heading);
  const ahead = { ...FORWARD, yaw };
  const [east, north] = [
    Math.round(Math.cos((heading * Math.PI) / 180)),
    Math.round(Math.sin((heading * Math.PI) / 180)),
  ];
  const travelled = (player) => toUnits(player.position.x * east + player.position.y * north);
  const ledge = (height) =>
    box([east * 600 - 500, north * 600 - 500, 0], [east * 600 + 500, north * 600 + 500, height]);

  test('top speed is 320, reached in 150 to 170 ms', () => {
    const { player, play, playUntil } = solo();
    expect(playUntil(() => speedOf(player) > 319.9, ahead)).toBeOneOf([9, 10]);
    play(120, ahead);
    expect(speedOf(player)).toBe(320);
  });

  test('stopping takes 40.5 units', () => {
    const { player, play } = solo();
    play(60, ahead);
    const from = travelled(player);
    play(60, { yaw });
    expectWithinTwoPercent(travelled(player) - from, 40.67, 40.42);
    expect(speedOf(player)).toBe(0);
  });

  test('strafe jumps gain speed', () => {
    const { player, play } = solo();
    play(60, ahead);
    const speeds = [];
    while (speeds.length < 5) {
      const bestAngle = Math.acos(Math.min(1, (320 - 320 / 60) / speedOf(player)));
      const course = angleOf(player.velocity.x, player.velocity.y);
      play(1, { ...FORWARD, buttons: Button.Jump, yaw: course + degrees((bestAngle * 180) / Math.PI) });
      if (isGrounded(player)) speeds.push(speedOf(player));
    }
    expectWithinTwoPercent(speeds[0], 490.4, 488.6);
    expectWithinTwoPercent(speeds[2], 718.8, 715);
    expectWithinTwoPercent(speeds[4], 890.3, 885.2);
  });

  test('a step of 18 is climbed at full speed', () => {
    const { player, play, eventsOf } = solo({ brushes: [floor(), ledge(18)] });
    play(11, ahead);
    play(50, ahead, () => expect([speedOf(player), isGrounded(player)]).toEqual([320, true]));
    expect(inUnits(player.position)[2]).toBe(REST + 18);
    expect(eventsOf(EventKind.Stair).map((event) => event.value)).toEqual([units(18)]);
  });

  test('a step of 19 is a wall', () => {
    const { player, play } = solo({ brushes: [floor(), ledge(19)] });
    play(60, ahead);
    expect([travelled(player), inUnits(player.position)[2]]).toEqual([84.875, REST]);
  });
});

test('the four compass directions agree to the last bit', () => {
  const ends = [0, 1, 2, 3].map((quarter) => {
    const { player, play } = solo();
    const yaw = quarter * 16_384 + 1234;
    play(40, { forward: 127, right: -90, yaw });
    play(70, { right: 127, buttons: Button.Jump, yaw });
    play(40, { ...FORWARD, buttons: Button.Slide, yaw });
    let { x, y } = player.position;
    for (let turn = 0; turn < quarter; turn++) [x, y] = [y, -x];
    return [x, y];
  });
  expect(ends).toEqual(Array(4).fill(ends[0]));
});

test('a jump rises 45.6, lasts about 0.68 s and cannot be repeated in the air', () => {
  const { player, play, playUntil, eventsOf } = solo();
  let apex = 0;
  play(1, { buttons: Button.Jump });
  const ticks = playUntil(
    () => {
      apex = Math.max(apex, inUnits(player.position)[2] - REST);
      return isGrounded(player);
    },
    { buttons: Button.Jump },
  );
  expect(apex).toBeCloseTo(45.56, 1);
  expect(ticks + 1).toBe(41);
  expect(eventsOf(EventKind.Jump)).toHaveLength(1);
});

test.each([
  [63, true],
  [64, false],
])('a jump reaches a ledge of %i: %s', (height, reaches) => {
  const { player, play } = solo({ brushes: [floor(), box([100, -500, 0], [5000, 500, height])] });
  play(300, { ...FORWARD, buttons: Button.Jump });
  expect(inUnits(player.position)[0] > 200).toBe(reaches);
});

test('diagonals are no faster, and half a stick is half as fast', () => {
  const { player, play } = solo();
  play(90, { forward: 127, right: 127 });
  expect(speedOf(player)).toBeCloseTo(320, 1);
  play(90, { forward: 64 });
  expect(speedOf(player)).toBeCloseTo(161.3, 0);
});

test('looking up or down changes nothing, and pitch stops at the poles', () => {
  const ends = [0, 16_384, -30_000].map((pitch) => {
    const { player, play } = solo();
    play(60, { ...FORWARD, pitch });
    return [...player.position.toPoint(), player.pitch];
  });
  expect(ends.map((end) => end.pop())).toEqual([0, 16_384, -16_384]);
  expect(ends).toEqual(Array(3).fill(ends[0]));
});

describe('slopes', () => {
  const slope = (angle) => ({
    brushes: [floor(), ramp(100, 1000, 1000 * Math.tan((angle * Math.PI) / 180))],
  });

  test('45 degrees is walked up, and stood on', () => {
    const { player, play } = solo(slope(45));
    play(150, FORWARD, () => expect(isGrounded(player)).toBe(true));
    play(60);
    const rest = inUnits(player.position);
    play(120);
    expect(rest[2]).toBeGreaterThan(400);
    expect(inUnits(player.position)).toEqual(rest);
  });

  test('46 degrees stops a runner without a tremor', () => {
    const { player, play } = solo(slope(46));
    play(60, FORWARD);
    const rest = inUnits(player.position);
    play(60, FORWARD, () => expect(inUnits(player.position)).toEqual(rest));
    expect(rest[2]).toBe(REST);
  });

  test('46 degrees sheds whoever lands on it', () => {
    const { player, play } = solo(slope(46), [400, 0, 400]);
    play(240, FORWARD);
    expect(inUnits(player.position)[2]).toBe(REST);
  });
});
