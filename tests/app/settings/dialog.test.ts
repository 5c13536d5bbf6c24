// @vitest-environment happy-dom
import { signal } from '@preact/signals';
import { act } from 'preact/test-utils';
import { beforeEach, expect, it } from 'vitest';
import { DEFAULT_BINDINGS } from '../../../src/app/input/bindings.ts';
import { SettingsDialog } from '../../../src/app/settings/dialog.tsx';
import { KeyList } from '../../../src/app/settings/key-list.tsx';
import { keptSuggestion } from '../../../src/app/settings/names.ts';
import { freshBrowser, settingsFor, show } from '../support.ts';

beforeEach(freshBrowser);

it('binds nothing for a double click, and takes the key that follows it', () => {
  const store = settingsFor();
  const keys = show(KeyList, { store });
  keys.click('Tag: E');
  keys.click('Tag: E', 2);
  expect(store.current.bindings).toEqual(DEFAULT_BINDINGS);
  keys.fire('Tag: E', new KeyboardEvent('keydown', { code: 'KeyF' }));
  expect(store.current.bindings).toEqual({ ...DEFAULT_BINDINGS, tag: 'KeyF' });
});

it('says what a clash has swapped, and undoes it', () => {
  const store = settingsFor();
  const keys = show(KeyList, { store });
  keys.click('Tag: E');
  keys.click('Tag: E');
  expect(keys.text()).toContain('Frost beam had Left click, and is now on E.');
  expect(keys.find('Frost beam: E')).toBeDefined();
  keys.click('Undo swap');
  expect(store.current.bindings).toEqual(DEFAULT_BINDINGS);
  expect(keys.find('Undo swap')).toBeUndefined();
});

it('undoes a reset, in the page and in storage, even after a second click on it', () => {
  const store = settingsFor();
  store.change({ gamma: 2, learned: ['move'], bindings: { ...DEFAULT_BINDINGS, tag: 'KeyF' } });
  const before = [store.current, JSON.parse(localStorage.getItem('coldsnap.settings'))];
  const dialog = show(SettingsDialog, { store, isOpen: signal(true) });
  dialog.click('Reset all');
  dialog.click('Reset all', 2);
  expect(dialog.text()).toContain('Gamma1.00');
  dialog.click('Undo reset');
  expect([store.current, JSON.parse(localStorage.getItem('coldsnap.settings'))]).toEqual(before);
  dialog.click('Reset all');
  act(() => store.change({ volume: 0 }));
  expect(dialog.find('Undo reset')).toBeUndefined();
});

it('suggests the same name on every visit, and a new one for a damaged one', () => {
  expect(new Set(Array.from({ length: 20 }, keptSuggestion)).size).toBe(1);
  localStorage.setItem('coldsnap.suggested-name', '{}');
  expect(keptSuggestion()).toMatch(/^\w+ \w+$/);
});
