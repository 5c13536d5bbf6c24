import { expect, test } from 'vitest';
import { yieldsTo } from '../../../src/net/membership/merge.ts';

/** `visits` has the visit under which the part lists each seat's player, or null if they are away. */
const part = (term, visits) => ({
  term,
  epoch: 1,
  revision: 0,
  stale: false,
  lostMatch: false,
  members: visits.map((visit, seat) => ({
    peerId: `peer ${seat}`,
    seat,
    visit: visit ?? 0,
    presence: visit === null ? 'away' : 'present',
  })),
});
const whoYields = (a, b) => [yieldsTo(a, b), yieldsTo(b, a)];

test('the part with fewer players yields, and of equal parts the one without the lowest seat', () => {
  expect(whoYields(part(1, [0, null, null]), part(2, [null, 0, 0]))).toEqual([true, false]);
  expect(whoYields(part(1, [0, null]), part(2, [null, 0]))).toEqual([false, true]);
});

test('neither yields while both list one visit of a member', () => {
  expect(whoYields(part(1, [0, 0, null, null]), part(2, [null, 0, 0, 0]))).toEqual([false, false]);
});

test('members who have since joined the other part count only there', () => {
  const behind = part(1, [0, null, 1, 1]);
  expect(whoYields(behind, part(2, [null, 1, 2, 2]))).toEqual([true, false]);
});
