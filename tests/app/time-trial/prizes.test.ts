// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, test } from 'vitest';
import { OutfitPage } from '../../../src/app/settings/outfit-page.tsx';
import { countMedals, writeBest } from '../../../src/app/time-trial/bests.ts';
import { bestGhost, keepIfBest } from '../../../src/app/time-trial/records.ts';
import { HATS, hatOf, outfitOf, SCARVES, scarfOf } from '../../../src/view/outfits.ts';
import { recordScript, SCRIPTS } from '../../sim/modes/time-trial/script.ts';
import { freshBrowser, settingsFor, show } from '../support.ts';

beforeEach(freshBrowser);

test('every outfit fits a command, and the released ones keep their numbers', () => {
  for (const hat of HATS) {
    for (const scarf of SCARVES) {
      const outfit = outfitOf(hat, scarf);
      expect([HATS[hatOf(outfit, 0)], SCARVES[scarfOf(outfit, 0)], outfit < 64]).toEqual([hat, scarf, true]);
    }
  }
  expect([outfitOf('Classic', 'Plain'), outfitOf('Ears', 'Stripes'), outfitOf('Feelers', 'Zigzag')]).toEqual([
    1, 8, 30,
  ]);
});

test('a hat can be tried on, and is worn only once it is won', () => {
  writeBest('rink', { ticks: 1000, medals: 1, file: '' });
  const store = settingsFor();
  const page = show(OutfitPage, { store });
  const choose = (hat) => {
    const label = [...page.host.querySelectorAll('label')].find((each) => each.textContent === hat);
    act(() => void label.querySelector('input').dispatchEvent(new Event('change')));
    return store.current.hat;
  };
  expect(['Crown', 'Propeller', 'Antlers'].map(choose)).toEqual(['Crown', 'Propeller', 'Propeller']);
  expect(page.text()).toContain('1 of 4 medals');
});

test.each(['[', '{"rink":7}', '{"rink":{"ticks":1,"medals":0,"file":"?"}}'])(
  'a stored %s gives way to the next run',
  (text) => {
    localStorage.setItem('coldsnap.trials', text);
    expect(bestGhost('rink')).toBeUndefined();
    expect(keepIfBest(recordScript('rink', SCRIPTS.rink.run))).toBe(true);
    expect(countMedals()).toBe(1);
  },
);
