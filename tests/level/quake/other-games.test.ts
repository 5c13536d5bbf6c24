// What the second importer reads and the first did not, and that the first still reads as it did.
import { describe, expect, it } from 'vitest';
import { loadMap } from '../../../src/level/quake/load.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';
import { box, buildBsp, levelOf, libraryOf, loadFiles, spawn, tile, withWord } from './build-map.ts';
import { standIn } from './play.ts';

const at = (classname, x, more = {}) => spawn(`${x} 0 24`, { classname, ...more });
const firstReading = (options) => loadMap(libraryOf({ 'test.bsp': buildBsp(options) }, 1), 'test').level;
const teamsOf = ({ physics }) => physics.data.spawns.map(({ team }) => team);
const BLOCK = { brushes: [box([0, 0, 0], [64, 64, 64])] };

describe('spawn points', () => {
  it.each([
    [
      'Nexuiz',
      [
        at('info_player_team1', 0),
        at('info_player_team1', 100),
        at('info_player_team2', 200),
        at('info_player_team2', 300),
      ],
      [0, 0, 1, 1],
    ],
    [
      'Tremulous and a race',
      [
        spawn('0 0 24'),
        at('team_human_spawn', 100),
        at('team_alien_spawn', 200),
        at('info_player_race', 300),
      ],
      [-1, 1, 0, -1],
    ],
    [
      'Urban Terror',
      [
        at('info_ut_spawn', 0, { team: 'Blue' }),
        at('info_ut_spawn', 100, { team: 'red' }),
        at('info_ut_spawn', 200),
      ],
      [1, 0, -1],
    ],
  ])('of %s are used', (_, spawns, teams) => {
    expect(teamsOf(levelOf({ spawns }))).toEqual(teams);
  });

  it('high in the air drop their players', () => {
    const { world, run } = standIn(levelOf({ spawns: [spawn('0 0 200')] }), [500, 0, 25]);
    const height = () => toUnits(world.players[1].position.z);
    expect(height()).toBeGreaterThan(150);
    run(90);
    expect(height()).toBeCloseTo(24.125, 0);
  });
});

it('version 47 is the same level, and its foliage is named', () => {
  const bsp = buildBsp({ faces: [tile([0, 0, 0], 8), { ...tile([0, 0, 0], 8), kind: 5 }] });
  const { level } = loadFiles({ 'test.bsp': withWord(bsp, undefined, 1, 47) });
  expect([level.physics.hash, level.scenery.faces.length]).toEqual([levelOf().physics.hash, 1]);
  expect(level.warnings).toContain('Not drawn: foliage');
});

it.each([{ notq3a: 1 }, { not_gametype: 'ffa tdm' }])('a model with %j is not there', (keys) => {
  const entities = [{ classname: 'func_static', ...keys, ...BLOCK }];
  expect(
    [levelOf({ entities }), firstReading({ entities })].map(({ physics }) => physics.data.brushes.length),
  ).toEqual([1, 2]);
});

it('a func_wall is solid, and a func_illusionary is only drawn', () => {
  const entities = ['func_wall', 'func_illusionary'].map((classname) => ({
    classname,
    ...BLOCK,
    faces: [tile([0, 0, 64], 64)],
  }));
  const { physics, scenery } = levelOf({ entities });
  expect([physics.data.brushes.length, scenery.faces.length]).toEqual([2, 3]);
});

describe('a trigger for one team', () => {
  const door = {
    classname: 'func_door',
    targetname: 'door',
    angle: -1,
    brushes: [box([500, 0, 0], [516, 64, 64])],
  };
  const trigger = { classname: 'trigger_multiple', ...BLOCK };
  const opensFor = (level) =>
    [0, 1].map((team) => {
      const { world, player, run } = standIn(level, [32, 32, 25]);
      player.team = team;
      run(5);
      return world.movers[0].progress > 0;
    });

  it.each([
    ['red', [{ ...trigger, target: 'door', spawnflags: 1 }], [true, false]],
    ['blue', [{ ...trigger, target: 'door', spawnflags: 2 }], [false, true]],
    [
      'blue, by a relay',
      [
        { ...trigger, target: 'relay' },
        { classname: 'target_relay', targetname: 'relay', target: 'door', spawnflags: 2 },
      ],
      [false, true],
    ],
  ])('opens a door for %s alone, and for both in the first importer', (_, entities, opens) => {
    expect(opensFor(levelOf({ entities: [door, ...entities] }))).toEqual(opens);
    expect(opensFor(firstReading({ entities: [door, ...entities] }))).toEqual([true, true]);
  });
});

describe('cocoa', () => {
  const cocoaOf = (...entities) =>
    levelOf({ entities }).physics.data.cocoa?.map((place) => place.map((part) => Math.round(toUnits(part))));
  const item = (classname, origin, more = {}) => ({ classname, origin, ...more });

  it('stands under each health item, the largest first, or hangs where one is suspended', () => {
    const items = [
      item('item_health', '1 0 900'),
      item('item_health_small', '2 0 16'),
      item('item_health_mega', '3 0 300', { spawnflags: 1 }),
    ];
    expect(cocoaOf(...items)).toEqual([
      [3, 0, 300],
      [1, 0, 24],
    ]);
    expect(cocoaOf(items[1])).toEqual([[2, 0, 24]]);
  });

  it('is left out over the void, with a warning', () => {
    const { physics, warnings } = levelOf({ entities: [item('item_health', '5000 0 16')] });
    expect(physics.hash).toBe(levelOf().physics.hash);
    expect(warnings).toContain('No cocoa, as it is in a wall or over nothing: item_health');
  });
});

it('the first importer gives the hashes that it was released with', () => {
  const entities = [
    at('info_player_team1', 100),
    at('item_health', 200),
    { classname: 'func_rotating', origin: '0 300 99', ...BLOCK },
    { classname: 'func_pendulum', origin: '0 500 99', notq3a: 1, ...BLOCK },
    { classname: 'func_wall', ...BLOCK },
    { classname: 'func_door_rotating', ...BLOCK },
    { classname: 'func_static', gametype: 'tdm', ...BLOCK },
    { classname: 'trigger_multiple', spawnflags: 1, target: 'end', ...BLOCK },
    { classname: 'target_kill', targetname: 'end' },
  ];
  expect(firstReading({ entities }).physics.hash).toBe('026ea9996bf120a8');
  for (const level of [firstReading(), levelOf()]) expect(level.physics.hash).toBe('e51285b912b34ad8');
});
