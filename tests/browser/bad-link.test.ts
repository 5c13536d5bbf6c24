import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks } from '../support/index.ts';
import { startShapedMatch } from '../support/shaped-match.ts';

// One match, which each test leaves running for the next.
describe.skipIf(lacks('chromium', 'namespaces'))('two players whose datagrams are dropped below SCTP', () => {
  let host, match;

  beforeAll(async () => {
    host = await Host.open();
    match = await startShapedMatch(host, { roundTripMs: 300, jitterMs: 20 });
    await match.play(2000);
  });
  afterAll(() => host.close());

  test.each([1, 4])('keep their seats, the score and their host through a gap of %i s', async (seconds) => {
    const seen = await match.play(1000 * seconds + 4000, { gapMs: 1000 * seconds });
    expect(seen, JSON.stringify(seen)).toMatchObject({ botShare: 0, rewrites: 0, hostChanges: 0 });
    expect(seen.mostUnconfirmedTicks).toBeGreaterThan(50 * seconds);
  });

  test('have a bot in a seat for at most 2% of the time, at 300 ms and 20% loss', async () => {
    const { botShare } = await match.play(20_000, { lossPercent: 20 });
    expect(botShare).toBeLessThanOrEqual(0.02);
    await expectAgreement(match.pages);
  });

  test('are parted by a gap of 7 s, and come together again', async () => {
    const { botShare, rewrites, hostChanges } = await match.play(14_000, { gapMs: 7000 });
    expect(Math.min(botShare, rewrites, hostChanges)).toBeGreaterThan(0);
    await expectAgreement(match.pages);
  });
});

describe.skipIf(lacks('chromium', 'namespaces'))('three players whose host is cut off below SCTP', () => {
  test('go on confirming, and the guests roll back by 90 ticks at most', async () => {
    const host = await Host.open();
    onTestFinished(() => host.close());
    const match = await startShapedMatch(host, { roundTripMs: 60 }, { players: 3, weak: 0 });
    // The page reports the rollbacks of its last 4 s, which at first include those of the start.
    await match.play(4500);
    const seen = await match.play(8000, { gapMs: 3000 });
    expect(seen, JSON.stringify(seen)).toMatchObject({ botShare: 0, rewrites: 0, hostChanges: 0 });
    expect(seen.mostUnconfirmedTicks).toBeGreaterThan(150);
    expect(seen.deepestRollback, JSON.stringify(seen)).toBeLessThanOrEqual(90);
    await expectAgreement(match.pages);
  });
});
