import { expect, test } from 'vitest';
import { stress } from '../../src/api/net.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';

const link = { roundTripMs: 60, jitterMs: 0, lossPercent: 0 };
const run = (options) => stress({ game: tinyGame, link, seconds: 3, ...options });
const every10Ms = (fromMs, toMs) => Array.from({ length: (toMs - fromMs) / 10 }, (_, at) => fromMs + 10 * at);

test('on good links every command counts, and the wire carries headers too', () => {
  const report = run({ peers: 3 });
  const healthy = { ignoredShare: 0, botShare: 0, darkShare: 0, rejoins: 0 };
  expect(report.peers).toMatchObject([healthy, healthy, healthy]);
  const headerBytes = report.wireBytesPerSecondPerLink - report.bytesPerSecondPerLink;
  expect(headerBytes / report.wirePacketsPerSecondPerLink).toBeGreaterThan(92);
});

test.each([
  ['last', 2],
  ['host', 0],
])('a link that is dark for 8 s of 16 costs the %s peer its commands, and no other', (weakPeer, weak) => {
  const trace = { up: [...every10Ms(0, 2010), ...every10Ms(10_000, 16_010)], down: [1] };
  const { peers, failures } = run({ peers: 3, seconds: 16, trace, weakPeer });
  const [{ darkShare, ignoredShare, botShare }] = peers.splice(weak, 1);
  expect([failures, darkShare]).toEqual([[], 0.5]);
  expect(ignoredShare).toBeGreaterThan(0.4);
  expect(ignoredShare).toBeLessThan(0.9);
  expect(botShare).toBeGreaterThan(0.1);
  expect(botShare).toBeLessThan(ignoredShare);
  for (const other of peers)
    expect(other).toMatchObject({ darkShare: 0, ignoredShare: expect.closeTo(0, 1) });
});

test('an uplink too thin for any commands has them ignored', () => {
  expect(run({ peers: 3, seconds: 6, uplinkKbit: 1 }).peers[2].ignoredShare).toBeGreaterThan(0.8);
});

test.each([
  [{ uplinkKbit: 0 }, 'uplinkKbit must be 1 to 10000000'],
  [{ downlinkKbit: Number.NaN }, 'downlinkKbit must be'],
  [{ queueBytes: 1499 }, 'queueBytes must be 1500 to'],
  [{ weakPeer: 'first' }, 'weakPeer must be one of last, host'],
  [{ trace: { up: [5, 4], down: [1] } }, 'trace.up[1]: 4 comes after 5'],
  [{ trace: { up: [1] } }, 'trace.down[0]: there are no times'],
  [{ trace: { up: [0, 0], down: [1] } }, 'the last time must be at least 1 ms'],
])('%j is refused', (options, cause) => {
  expect(() => run(options)).toThrow(cause);
});
