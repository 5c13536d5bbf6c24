import { describe, expect, test } from 'vitest';
import { stress, syncTest } from '../../src/api/net.ts';
import { Random } from '../../src/lab/random.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';
import { runningMatch } from '../net/support.ts';

const run = (options) => stress({ game: tinyGame, ...options });

describe('figures', () => {
  test.each([
    [2, 3000],
    [4, 4000],
    [8, 4000],
  ])('%i peers never stall, on at most %i B/s in 65 packets', (peers, bytes) => {
    const report = run({ peers, seconds: 10 });
    expect(report).toMatchObject({ failures: [], stalledTicks: 0 });
    expect(report.speed).toBeGreaterThanOrEqual(0.995);
    expect(report.bytesPerSecondPerLink).toBeLessThanOrEqual(bytes);
    expect(report.packetsPerSecondPerLink).toBeLessThanOrEqual(65);
    expect(report.rollbackDepth.mean).toBeGreaterThan(2);
  });

  test.each([2, 4, 8])('%i peers never stall at 300 ms and 20% loss', (peers) => {
    const report = run({ peers, seconds: 10, link: { roundTripMs: 300, lossPercent: 20 } });
    expect(report).toMatchObject({ failures: [], stalledTicks: 0 });
    expect(report.speed).toBeGreaterThanOrEqual(0.995);
  });

  test.each([5, 20])('one of three vanishes at %i% loss, and the others do not stall', (lossPercent) => {
    const report = run({ faults: 'drop', runs: 10, seconds: 3, link: { lossPercent } });
    expect(report).toMatchObject({ failures: [], stalledTicks: 0, needlessSnapshots: 0 });
  });

  test.each([5, 7])(
    'a faulty minority of %i costs the rest 90 ticks of rollback and 2 s of waiting at most',
    (peers) => {
      const link = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
      const { failures, core } = run({ faults: 'minority', peers, runs: 4, seconds: 50, link });
      expect(failures).toEqual([]);
      expect(core.deepestRollback).toBeGreaterThan(30);
      expect(core.deepestRollback).toBeLessThanOrEqual(90);
      expect(core.longestWaitMs).toBeLessThanOrEqual(2000);
    },
  );

  test('a sample of chaos passes, within the budget for needless snapshots', () => {
    const { failures, needlessSnapshots } = run({ faults: 'chaos', runs: 20, seconds: 12 });
    expect(failures).toEqual([]);
    expect(needlessSnapshots).toBeLessThanOrEqual(2);
  });
});

test('a seed gives the same run again, and another seed another', () => {
  const options = { faults: 'chaos', peers: 3, seconds: 8 };
  expect(run({ ...options, seed: 7 })).toEqual(run({ ...options, seed: 7 }));
  expect(run({ ...options, seed: 8 })).not.toEqual(run({ ...options, seed: 7 }));
});

describe('the lab can fail', () => {
  /** The tiny game, with something more done to it after each step. */
  function flawed(createFlaw) {
    const create = () => {
      const simulation = tinyGame.create();
      const step = simulation.step.bind(simulation);
      const flaw = createFlaw();
      simulation.step = (commands, humans) => {
        step(commands, humans);
        simulation.state[0] += flaw();
      };
      return simulation;
    };
    return { ...tinyGame, create };
  }

  const keepsStateOutside = flawed(() => {
    let steps = 0;
    return () => ++steps;
  });
  const shared = new Random(1);
  const readsRandomNumbers = flawed(() => () => shared.integer(0, 9));

  test('on a game that keeps state outside its snapshot', () => {
    expect(run({ game: keepsStateOutside }).failures[0].reason).toMatch(
      /desynced at tick \d+, in dots\[0\]\.x/,
    );
    expect(syncTest(keepsStateOutside).mismatch).toEqual({ tick: 1, fields: ['dots[0].x'] });
  });

  test('on a game that reads a random number', () => {
    expect(run({ game: readsRandomNumbers }).failures[0].reason).toMatch(/another state|desynced/);
    expect(syncTest(readsRandomNumbers).mismatch?.fields).toEqual(['dots[0].x']);
  });

  test('on a game that throws', () => {
    const game = flawed(() => () => JSON.parse('{'));
    expect(run({ game }).failures[0].reason).toContain('threw SyntaxError');
  });

  test('its budget, on a snapshot that the network gave no cause for', () => {
    const { lab, pages } = runningMatch(3);
    pages[2].room.play.on('diverged');
    lab.settle();
    expect(lab.needlessSnapshots.count).toBe(1);
  });

  test('on a corruption that it did not inject', () => {
    const { lab, pages } = runningMatch(3);
    pages[2].room.match.confirmed.state[0]++;
    expect(() => lab.clock.run(3000)).toThrow(/another state|desynced/);
  });

  test('on a room that does not come together again', () => {
    const { lab, pages } = runningMatch(2);
    lab.cut([pages[0]], [pages[1]], 100_000);
    lab.clock.run(2000);
    expect(() => lab.settle()).toThrow(/after 60 s/);
  });
});
