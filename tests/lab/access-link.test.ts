import { describe, expect, test } from 'vitest';
import { Bottleneck } from '../../src/lab/access-link.ts';
import { VirtualNetwork } from '../../src/lab/network.ts';
import { Random } from '../../src/lab/random.ts';
import { darkShare } from '../../src/lab/trace.ts';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';

/** When each packet leaves, if all are given at `atMs`. A dropped one has `null`. */
function departures(limit, sizes, atMs = 0) {
  const clock = new VirtualClock();
  const link = new Bottleneck(clock);
  limit(link);
  clock.run(atMs);
  const times = sizes.map(() => null);
  for (const [index, size] of sizes.entries()) link.pass(size, () => times.splice(index, 1, clock.nowMs));
  clock.run(5000);
  return times;
}

describe('a rate', () => {
  test('lets packets out one after another', () => {
    expect(departures((link) => link.thin(80, 1000), [100, 100, 300])).toEqual([10, 20, 50]);
  });

  test('is the lowest of those that hold, and ends', () => {
    const limit = (link) => [link.thin(80, 1000), link.thin(8, 100)];
    expect([0, 500, 1500].map((atMs) => departures(limit, [100], atMs)[0])).toEqual([100, 510, 1500]);
  });

  test('drops what the queue cannot hold', () => {
    const limit = (link) => Object.assign(link, { queueBytes: 250 }).thin(80, 1000);
    expect(departures(limit, [100, 100, 100, 50])).toEqual([10, 20, null, 25]);
  });

  test("is shared by all of a machine's paths, and delays nobody else", () => {
    const clock = new VirtualClock();
    const network = new VirtualNetwork(clock, new Random(1), {
      roundTripMs: 60,
      jitterMs: 0,
      lossPercent: 0,
    });
    network.access(0).up.thin(80, 1000);
    const arrivals = {};
    for (const [from, to] of ['01', '02', '10'])
      network
        .path(+from, +to)
        .send(100, () => Object.assign(arrivals, { [`${from} to ${to}`]: clock.nowMs }));
    clock.run(100);
    expect(arrivals).toEqual({ '0 to 1': 40, '0 to 2': 50, '1 to 0': 30 });
  });
});

test('a dark link delivers late what it was given', () => {
  expect(departures((link) => link.darken(700), [100, 100], 200)).toEqual([700, 700]);
});

describe('a trace', () => {
  const follow = (link) => link.follow([10, 10, 40, 100], 1000);

  test('lets small packets share an opportunity, and a large one span two', () => {
    expect(departures(follow, [1000, 400, 1500, 200, 1400])).toEqual([10, 10, 10, 40, 40]);
  });

  test('loses the opportunities that were not used, and repeats', () => {
    expect(departures(follow, [1500, 1500, 1500, 1500], 41)).toEqual([100, 110, 110, 140]);
  });

  test('holds nothing past its end', () => {
    expect(departures((link) => link.follow([3000], 1000), [100, 100])).toEqual([1000, 1000]);
  });

  test('is dark within gaps of over 500 ms, and a moment that is dark both ways counts once', () => {
    expect(darkShare([[500, 1000, 2000]], 4000)).toBe(0.5);
    expect(darkShare([[500, 1000, 2000]], 1500)).toBe(1 / 3);
    const [up, down] = [
      [500, 1000, 2000, 2500],
      [500, 1000, 1500, 2500],
    ];
    expect(darkShare([up, down], 2500)).toBe(0.6);
  });
});
