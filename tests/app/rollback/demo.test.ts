import { expect, test } from 'vitest';
import { captionOf } from '../../../src/app/rollback/captions.ts';
import { buildCourt } from '../../../src/app/rollback/court.ts';
import { Demo, Peer } from '../../../src/app/rollback/demo.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';

const { physics } = buildCourt();

function open() {
  const demo = new Demo(physics);
  const run = (ms, each = () => {}) => {
    for (let left = ms; left > 0; left -= 16) {
      demo.advance(16);
      each();
    }
  };
  const pipOn = (peer) => demo.roomOf(peer).match.predicted.world.players[1];
  const gap = () => Math.abs(toUnits(pipOn(Peer.You).position.y - pipOn(Peer.Pip).position.y));
  return { demo, run, pipOn, gap };
}

test.each([0, 700, 1500])('after %i ms, the tour pauses on a wrong guess and then on its rollback', (ms) => {
  const { demo, run, pipOn, gap } = open();
  run(ms);
  demo.goTo('wrong');
  run(6000);
  expect(demo.lab.isPaused).toBe(true);
  expect(gap()).toBeGreaterThan(40);
  expect(pipOn(Peer.You).velocity.y * pipOn(Peer.Pip).velocity.y).toBeLessThan(0);
  const { tick } = demo.roomOf(Peer.You).match;
  demo.goTo('rollback');
  run(6000);
  expect(demo.roomOf(Peer.You).match.tick - tick).toBeLessThan(4);
  expect(gap()).toBeLessThan(8);
  expect(captionOf(demo)).toMatch(/went back 1[123] ticks/);
});

test('the host is lost without a stall, and the next step starts afresh', () => {
  const { demo, run } = open();
  for (let round = 0; round < 2; round++) {
    demo.goTo('host');
    run(10_000);
    expect(captionOf(demo)).toMatch(/elected (you|Kit) to lead/);
    expect(demo.roomOf(Peer.You).stats().stalledTicks).toBe(0);
    demo.goTo('try');
    expect(demo.roomOf(Peer.Pip).match.seat).toBe(1);
  }
});

test('every beam hits with claims, and many miss without', () => {
  const { demo, run } = open();
  demo.goTo('try');
  const [claimed, unclaimed] = [true, false].map((claims) => {
    Object.assign(demo, { claims, beams: { fired: 0, hit: 0 } });
    for (const fires of [true, false]) {
      demo.input.fires = fires;
      run(fires ? 10_000 : 1000);
    }
    return demo.beams;
  });
  expect(claimed.fired).toBeGreaterThan(20);
  expect(claimed.hit).toBe(claimed.fired);
  expect(unclaimed.hit).toBeGreaterThan(0);
  expect(unclaimed.hit).toBeLessThan(0.8 * unclaimed.fired);
});

test('waiting for input shows each tick once, half a round trip late, and never a wrong one', () => {
  const { demo, run } = open();
  demo.goTo('try');
  demo.catchUp(() => {});
  const shown = new Map();
  const ticks = [];
  const show = (world) => ticks.push(world.game.tick) && shown.set(world.game.tick, demo.waiting.checksum());
  run(3000, () => demo.catchUp(show));
  const { match } = demo.roomOf(Peer.You);
  expect(ticks).toEqual(ticks.map((_, at) => ticks[0] + at));
  expect(Math.abs(match.tick - ticks.at(-1) - 12)).toBeLessThanOrEqual(1);
  run(1000);
  expect(ticks.map((tick) => shown.get(tick))).toEqual(ticks.map((tick) => match.checksumAt(tick)));
});
