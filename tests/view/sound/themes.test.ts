import { expect, test } from 'vitest';
import { ARENA_NAMES, loadArena } from '../../../src/level/arenas/index.ts';
import { Status } from '../../../src/sim/body.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { createFrame } from '../../../src/view/frame.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../../src/view/settings.ts';
import { loopsFor } from '../../../src/view/sound/themes.ts';
import { stage } from '../../sim/stage.ts';

const PLAYING = { ...createFrame(), camera: 'play' };
const RINK = { scenery: { kind: 'arena', mood: 'dusk' } };

const heard = (world, { frame = PLAYING, level = RINK, team = 0, settings = {} } = {}) =>
  loopsFor(frame, level, world, team, { ...DEFAULT_VIEW_SETTINGS, ...settings });

test("menus have the waltz, and a match has its arena's tune until a team is down to its last penguin", () => {
  const { world } = stage();
  expect(heard(world, { frame: createFrame() })).toEqual({ theme: 'lobby', musicGain: expect.any(Number) });
  expect(heard(world)).toMatchObject({ theme: 'dusk', place: 'dusk' });
  world.players[2].status = Status.Frozen;
  expect([0, 1, NONE].map((team) => heard(world, { team }).theme)).toEqual([
    'lastPenguin',
    'dusk',
    'lastPenguin',
  ]);
  expect(heard(world, { frame: { ...PLAYING, speed: 0 } })).toEqual({});
});

test('one against one, nobody is the last penguin', () => {
  expect(heard(stage({}, { teamSize: 1 }).world).theme).toBe('dusk');
});

test('every arena sounds different, and so does an imported map', () => {
  const { world } = stage();
  const levels = [...ARENA_NAMES.map(loadArena), { scenery: { kind: 'quake' } }];
  expect(new Set(levels.map((level) => heard(world, { level }).place)).size).toBe(levels.length);
});

test('the ambience stays when the music is turned off, and goes with the volume', () => {
  const { world } = stage();
  const { musicGain, ambienceGain } = heard(world, { settings: { musicVolume: 0 } });
  expect([musicGain, ambienceGain > 0]).toEqual([0, true]);
  expect(heard(world, { settings: { volume: 0 } })).toMatchObject({ musicGain: 0, ambienceGain: 0 });
});
