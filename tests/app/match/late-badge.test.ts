// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { expect, test, vi } from 'vitest';
import { LateBadge } from '../../../src/app/match/late-badge.tsx';
import { freshBrowser, openRoom, show } from '../support.ts';

test('a late player is named to the others and told themselves, until their link is back', () => {
  freshBrowser();
  const { lab, settle, models } = openRoom('Pip', '<b>Skua');
  const badges = models.map((model) => show(LateBadge, { model }).host);
  const textsAfter = (ms) => {
    settle(ms);
    act(() => vi.advanceTimersByTime(1000));
    return badges.map((badge) => badge.textContent);
  };
  models[0].room.start(null);
  expect(textsAfter(3000)).toEqual(['', '']);
  lab.network.access(1).darken(3000);
  expect(textsAfter(2000)).toEqual(['<b>Skua', 'Your connection']);
  expect(textsAfter(3000)).toEqual(['', '']);
});
