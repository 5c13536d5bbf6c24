import { expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '../../../src/lab/random.ts';
import { MAX_LINK_MESSAGE_BYTES } from '../../../src/net/peerjs/link.ts';
import { PULSE_MS } from '../../../src/net/peerjs/path.ts';
import { LinkPair } from './link-pair.ts';

/** Redials are timed by the page's clock, which here moves with the pulse. */
function pairWith({ udp = true, ...options } = {}) {
  const pair = new LinkPair(options);
  let nowMs = 0;
  const { now } = performance;
  performance.now = () => nowMs;
  onTestFinished(() => Object.assign(performance, { now }));
  return Object.assign(pair, { udp: [udp, udp], onPulse: () => (nowMs += PULSE_MS) });
}

const numbered = (number, length = 4) =>
  new Uint8Array(Uint32Array.of(number, ...Array(length / 4 - 1)).buffer);
const numbersIn = (messages) => messages.map((bytes) => new Uint32Array(bytes.buffer)[0]);

test('a link on a working WebRTC path never touches the relay', () => {
  const pair = pairWith();
  pair.run(60_000);
  expect(pair.links.map(({ peerId }) => peerId)).toEqual(['end1', 'end0']);
  expect([pair.relayedFrames, pair.closes]).toEqual([0, [0, 0]]);
});

test('with UDP blocked a link opens on the relay within 3 s, and leaves it when WebRTC opens a minute later', () => {
  const pair = pairWith({ udp: false });
  pair.run(3000);
  expect(pair.links.map(({ peerId }) => peerId)).toEqual(['end1', 'end0']);
  pair.run(60_000);
  expect(pair.isRelayed).toEqual([true, true]);
  pair.udp = [true, true];
  pair.run(15_000);
  const { relayedFrames } = pair;
  pair.run(5000);
  expect([pair.isRelayed, pair.relayedFrames, pair.closes]).toEqual([[false, false], relayedFrames, [0, 0]]);
});

test.each([
  [false, false],
  [true, false],
  [false, true],
])('with datagrams getting through (%s, %s), both ends are on the relay within 1.5 s', (...udp) => {
  const pair = pairWith();
  pair.run(5000);
  pair.udp = udp;
  pair.run(1500, () => pair.links.map((link) => link.sendLossy(numbered(0))));
  expect(pair.isRelayed).toEqual([true, true]);
});

test('with no relay, a link moves to a new connection when its own has died', () => {
  const pair = pairWith({ hasRelay: false });
  pair.run(1000);
  pair.newest.isDead = true;
  pair.links[1].sendReliable(numbered(5));
  pair.run(4000);
  expect([numbersIn(pair.messages[0]), pair.closes]).toEqual([[5], [0, 0]]);
});

test('two ends that both redial settle on one connection', () => {
  const pair = pairWith({ hasRelay: false });
  pair.run(1000);
  pair.newest.isDead = true;
  pair.run(1500);
  for (const link of pair.links) link.redial();
  pair.run(1000);
  expect(pair.links.map(({ direct }) => direct.current.connection)).toEqual([...pair.newest]);
  expect(pair.closes).toEqual([0, 0]);
});

test('with no relay and no UDP, the dial fails', () => {
  const pair = pairWith({ udp: false, hasRelay: false });
  pair.run(13_000);
  expect(pair.failures).toEqual([0, 1]);
});

test.each([true, false])('last words arrive before the close (UDP: %s)', (udp) => {
  const pair = pairWith({ udp });
  pair.run(3000);
  for (const number of [1, 2, 3]) pair.links[0].sendReliable(numbered(number, 50_000));
  pair.links[0].close();
  pair.run(1000);
  expect([numbersIn(pair.messages[1]), pair.closes]).toEqual([
    [1, 2, 3],
    [0, 1],
  ]);
});

test('a message that is too large ends the link, and leaves no hole in it', async () => {
  const pair = pairWith();
  pair.run(1000);
  pair.links[0].sendReliable(new Uint8Array(MAX_LINK_MESSAGE_BYTES + 1));
  pair.links[0].sendReliable(numbered(1));
  await vi.waitFor(() => expect(pair.closes[0]).toBe(1));
  pair.run(1000);
  expect([pair.messages[1], pair.closes]).toEqual([[], [1, 1]]);
});

test.each(Array.from({ length: 20 }, (_, seed) => seed))(
  'reliable messages arrive once and in order, however paths come and go (seed %i)',
  (seed) => {
    const random = new Random(seed);
    const pair = pairWith();
    const sent = [0, 0];
    const routes = new Set();
    const send = () => {
      const end = Number(random.next() < 0.5);
      pair.links[end].sendReliable(numbered(sent[end]++, random.next() < 0.02 ? 30_000 : 4));
      routes.add(pair.isRelayed[end]);
    };
    pair.run(1000);
    for (let spell = 0; spell < 20; spell++) {
      const relayLoss = [0, 0.05, 0.3][spell % 3];
      pair.udp = [random.next() < 0.7, random.next() < 0.7];
      pair.relays = () => random.next() >= relayLoss;
      pair.newest.isDead ||= random.next() < 0.2;
      pair.run(random.next() * 5000, send);
    }
    pair.relays = () => true;
    pair.run(5000);
    expect(pair.messages.map(numbersIn)).toEqual([1, 0].map((end) => [...Array(sent[end]).keys()]));
    expect([routes.size, pair.closes, pair.links.map((link) => link.bufferedBytes)]).toEqual([
      2,
      [0, 0],
      [0, 0],
    ]);
  },
);
