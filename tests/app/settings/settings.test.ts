import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { parseSettings } from '../../../src/app/settings/settings.ts';
import { SettingsStore } from '../../../src/app/settings/store.ts';

const KEY = 'coldsnap.settings';
const PERSONAL = { name: 'Pebble', reducedMotion: true };
const DEFAULTS = parseSettings(undefined, PERSONAL);
let stored;

beforeEach(() => {
  stored = new Map();
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
});
afterEach(() => vi.unstubAllGlobals());

it('stores a change with a version, and finds it again', () => {
  new SettingsStore(PERSONAL).change({ gamma: 1.4 });
  expect(JSON.parse(stored.get(KEY))).toEqual({ version: 1, gamma: 1.4 });
  expect(new SettingsStore(PERSONAL).current).toEqual({ ...DEFAULTS, gamma: 1.4 });
});

it('lets each damaged setting fall back by itself', () => {
  const damaged = {
    fieldOfView: 900,
    gamma: '2',
    inputDelay: 2.5,
    name: ' ',
    arena: 'moon',
    reducedMotion: 0,
    bindings: 7,
  };
  const sound = { volume: 0, invertLook: true, cameraBack: 120 };
  const settings = parseSettings(
    { ...damaged, ...sound, rules: { teamSize: 9, botSkill: 2, scoreLimit: 1.5 } },
    PERSONAL,
  );
  expect(settings).toEqual({
    ...DEFAULTS,
    ...sound,
    rules: { ...DEFAULTS.rules, botSkill: 2, botSkill0: 2, botSkill1: 2 },
  });
});

it.each(['', '{"gamma":', 'null', '[1]', '"text"'])(
  'starts from the defaults when %j is stored, and recovers',
  (text) => {
    stored.set(KEY, text);
    const store = new SettingsStore(PERSONAL);
    expect(store.current).toEqual(DEFAULTS);
    store.change({ volume: 0.2 });
    expect(JSON.parse(stored.get(KEY))).toEqual({ version: 1, volume: 0.2 });
  },
);

it('keeps what another tab or a newer version stored', () => {
  const store = new SettingsStore(PERSONAL);
  stored.set(KEY, JSON.stringify({ gamma: 2, hat: 'fez' }));
  store.change({ volume: 0.2 });
  expect(JSON.parse(stored.get(KEY))).toMatchObject({ gamma: 2, hat: 'fez', volume: 0.2 });
});

it('keeps the keys, rules and lessons that another open tab has changed', () => {
  const [one, other] = [new SettingsStore(PERSONAL), new SettingsStore(PERSONAL)];
  const { bindings, rules } = DEFAULTS;
  one.change({
    bindings: { ...bindings, jump: 'KeyJ' },
    rules: { ...rules, teamSize: 1 },
    learned: ['move'],
  });
  other.change({
    bindings: { ...bindings, tag: 'KeyT' },
    rules: { ...rules, scoreLimit: 2 },
    learned: ['thaw'],
  });
  expect(new SettingsStore(PERSONAL).current).toMatchObject({
    bindings: { jump: 'KeyJ', tag: 'KeyT' },
    rules: { teamSize: 1, scoreLimit: 2 },
    learned: ['move', 'thaw'],
  });
});

it("can undo a backup's settings", () => {
  const store = new SettingsStore(PERSONAL);
  store.change({ gamma: 2 });
  store.adopt({ gamma: 1.5, name: 'Tux' })();
  for (const { current } of [store, new SettingsStore(PERSONAL)])
    expect(current).toEqual({ ...DEFAULTS, gamma: 2 });
});

it("keeps a newer version's mark, and its additions to the keys and rules", () => {
  const newer = { version: 2, bindings: { whistle: 'KeyG' }, rules: { gravity: 2 } };
  stored.set(KEY, JSON.stringify(newer));
  new SettingsStore(PERSONAL).change({ bindings: DEFAULTS.bindings, rules: DEFAULTS.rules });
  expect(JSON.parse(stored.get(KEY))).toMatchObject(newer);
});

it('stores no default on a reset, so that reduced motion follows the system again', () => {
  const store = new SettingsStore(PERSONAL);
  store.change({ name: 'Tux', reducedMotion: true, gamma: 2 });
  store.reset();
  expect(JSON.parse(stored.get(KEY))).toEqual({ version: 1, name: 'Tux' });
});

it('works for the life of the page where storage is forbidden', () => {
  vi.stubGlobal('localStorage', undefined);
  const store = new SettingsStore(PERSONAL);
  store.change({ fieldOfView: 100 });
  expect(store.current.fieldOfView).toBe(100);
});

it('resets everything but the name and the lobby choices', () => {
  const store = new SettingsStore(PERSONAL);
  store.change({ name: 'Tux', arena: 'floes', gamma: 2, learned: ['move'] });
  store.reset();
  expect(store.current).toEqual({ ...DEFAULTS, name: 'Tux', arena: 'floes' });
});

it('makes usable settings of anything', () => {
  const anything = fc.dictionary(fc.constantFrom(...Object.keys(DEFAULTS)), fc.anything());
  const isUsable = (value) => {
    const settings = parseSettings(value, PERSONAL);
    expect(parseSettings(JSON.parse(JSON.stringify(settings)), PERSONAL).bindings).toEqual(settings.bindings);
    for (const [name, usual] of Object.entries(DEFAULTS)) {
      if (name !== 'inputDelay') expect(settings[name]).toBeTypeOf(typeof usual);
      expect(settings[name]).not.toBeNaN();
    }
  };
  fc.assert(fc.property(anything, isUsable), { seed: 1, numRuns: 200 });
});
