import { expect, it } from 'vitest';
import { DEFAULT_BINDINGS, parseBindings, rebind } from '../../../src/app/input/bindings.ts';
import { keyLabel, learnKey } from '../../../src/app/input/key-labels.ts';

it('swaps two actions when one takes the key of the other', () => {
  expect(rebind(DEFAULT_BINDINGS, 'jump', 'KeyE')).toEqual({
    ...DEFAULT_BINDINGS,
    jump: 'KeyE',
    tag: 'Space',
  });
});

it('reads back bindings that were passed round in a ring', () => {
  const bindings = { ...DEFAULT_BINDINGS, forward: 'KeyA', left: 'KeyS', back: 'KeyW', beam: 'KeyF' };
  expect(parseBindings(bindings)).toEqual(bindings);
});

it('binds nothing to Ctrl or Escape', () => {
  expect(parseBindings({ slide: 'ControlLeft', jump: 'Escape', tag: 'KeyF' })).toEqual({
    ...DEFAULT_BINDINGS,
    tag: 'KeyF',
  });
});

it('names a key by what is printed on it', () => {
  expect(['KeyW', 'Digit1', 'CapsLock', 'Mouse2'].map(keyLabel)).toEqual([
    'W',
    '1',
    'Caps Lock',
    'Right click',
  ]);
  learnKey({ code: 'KeyW', key: 'z' });
  expect(keyLabel('KeyW')).toBe('Z');
});
