import { describe, expect, test } from 'vitest';
import { Path } from '../../src/lab/path.ts';
import { Random } from '../../src/lab/random.ts';
import { associate } from '../../src/lab/sctp/endpoint.ts';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';

function connect(link, seed = 1) {
  const clock = new VirtualClock();
  const random = new Random(seed);
  const model = { roundTripMs: 100, jitterMs: 0, lossPercent: 0, ...link };
  const paths = [0, 1].map(() => new Path(clock, random.fork(), model));
  return { clock, random, paths, near: associate(paths[0], paths[1])[0] };
}

describe('a link’s two channels', () => {
  test('a small message takes half a round trip, under 93 bytes of headers', () => {
    const { clock, paths, near } = connect({});
    const times = [];
    near.sendLossy(40, () => times.push(clock.nowMs));
    clock.run(1000);
    expect([times, paths[0].sentBytes, paths[0].wireBytes]).toEqual([[50], 40, 133]);
  });

  test.each([1, 2, 3, 4, 5])('reliable messages arrive once each and in order (seed %i)', (seed) => {
    const { clock, random, paths, near } = connect({ jitterMs: 40, lossPercent: 20 }, seed);
    const arrived = [];
    paths[0].duplicatePercent = paths[1].duplicatePercent = 20;
    for (let index = 0; index < 100; index++) {
      near.sendReliable(random.integer(0, 3000), () => arrived.push(index));
      near.sendLossy(random.integer(0, 3000), () => {});
      paths[0].cuts = Number(random.chance(10));
      clock.run(random.between(0, 200));
    }
    paths[0].cuts = 0;
    clock.run(300_000);
    expect(arrived).toEqual([...Array(100).keys()]);
    expect([near.bufferedBytes, near.lossyBufferedBytes]).toEqual([0, 0]);
  });

  test('a lossy message is never sent again', () => {
    const { clock, paths, near } = connect({});
    const arrived = [];
    paths[0].cuts++;
    near.sendLossy(40, () => arrived.push('lost'));
    paths[0].cuts--;
    near.sendLossy(40, () => arrived.push('next'));
    clock.run(10_000);
    expect(arrived).toEqual(['next']);
  });
});

describe('in the model of SCTP', () => {
  test('a lossy message waits for the window that a reliable one has filled', () => {
    const { clock, near } = connect({});
    let arrivedMs = 0;
    near.sendReliable(16_000, () => {});
    near.sendLossy(40, () => (arrivedMs = clock.nowMs));
    expect(near.lossyBufferedBytes).toBe(40);
    clock.run(1000);
    expect(arrivedMs).toBe(150);
  });

  test('bufferedAmount falls only by more than 100 KiB, or to nothing', () => {
    const { clock, near } = connect({});
    for (let sent = 0; sent < 10; sent++) near.sendReliable(16_000, () => {});
    const seen = new Set();
    for (; clock.nowMs < 2000; clock.run(1)) seen.add(near.bufferedBytes);
    expect([...seen]).toEqual([160_000, expect.closeTo(57_000, -4), 0]);
  });

  test('the retransmission timer doubles, up to 3 s', () => {
    const { clock, paths, near } = connect({});
    const times = [];
    paths[0].send = () => times.push(clock.nowMs);
    near.sendReliable(40, () => {});
    clock.run(10_000);
    expect(times).toEqual([0, 500, 1500, 3500, 6500, 9500]);
  });

  test('closing delivers what is queued first, and falls silent if it cannot', () => {
    const { clock, near } = connect({});
    const heard = [];
    near.sendReliable(30_000, () => heard.push('message'));
    near.close(() => heard.push('closed'));
    clock.run(1000);
    expect(heard).toEqual(['message', 'closed']);

    const cut = connect({ lossPercent: 100 });
    cut.near.close(() => {});
    cut.clock.run(3000);
    cut.paths[0].resetCounts();
    cut.clock.run(10_000);
    expect(cut.paths[0].wirePackets).toBe(0);
  });
});
