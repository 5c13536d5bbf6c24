import { expect, test } from 'vitest';
import { listen, runningMatch, snapshotReasons } from '../support.ts';

const corrupt = ({ state }) => {
  state[9] += 1000;
};

test.each([
  { peers: 2, victim: 0, isLasting: false, by: 'its own resimulation' },
  { peers: 3, victim: 2, isLasting: false, by: 'its own resimulation' },
  { peers: 2, victim: 1, isLasting: true, by: 'the coordinator, on a tie' },
  { peers: 3, victim: 0, isLasting: true, by: 'the majority, although it coordinates' },
  { peers: 8, victim: 5, isLasting: true, by: 'the majority' },
])(
  'peer $victim of $peers names the field and is repaired within 2 s by $by',
  ({ peers, victim, isLasting }) => {
    const { lab, pages } = runningMatch(peers, { corrupt });
    const reports = listen(pages[victim], 'desync');
    const reasons = pages.map(snapshotReasons);
    const tick = pages[victim].room.match.confirmedTick;
    lab.corrupt(pages[victim], isLasting);
    lab.clock.run(2000);
    expect(reasons).toEqual(pages.map((_, index) => (index === victim ? ['repair'] : [])));
    expect(reports).toHaveLength(1);
    const [[report]] = reports;
    expect(report).toMatchObject({
      tick: expect.toBeOneOf([tick, tick + 1]),
      fields: [{ name: 'dots[2].y' }],
    });
    expect(report.fields[0].local - report.fields[0].remote).toBe(1000);
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    lab.settle();
  },
);

test('when all three differ, everyone takes the coordinator’s state', () => {
  const { lab, pages } = runningMatch(3);
  const reasons = pages.map(snapshotReasons);
  lab.corrupt(pages[1], true);
  lab.corrupt(pages[2], true);
  lab.settle();
  expect(reasons).toEqual([[], ['repair'], ['repair']]);
});

test('a corrupted prediction, which no checksum covers, is named and thrown away', () => {
  const { lab, pages } = runningMatch(2, { input: () => () => {} });
  lab.corrupt(pages[0], false);
  lab.clock.run(2000);
  const reports = listen(pages[1], 'desync');
  const { predicted, confirmed } = pages[1].room.match;
  corrupt(predicted);
  lab.clock.run(1000);
  expect(reports).toMatchObject([[{ fields: [{ name: 'dots[2].y' }] }]]);
  expect(predicted.state[9]).toBe(confirmed.state[9]);
});
