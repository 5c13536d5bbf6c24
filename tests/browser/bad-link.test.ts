import { afterAll, beforeAll, describe, expect, test } from 'vitest';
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
