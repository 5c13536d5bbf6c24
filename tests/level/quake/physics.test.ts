import { describe, expect, it } from 'vitest';
import { Status } from '../../../src/sim/body.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Contents, Surface } from '../../../src/sim/level-data.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';
import { box, FLOOR, furnishedMap, levelOf, loadFiles, patch, STONE, spawn } from './build-map.ts';
import { standIn } from './play.ts';

const shader = (contents, surface = 0) => ({ name: 'textures/test/special', surface, contents });
const withEntities = (...entities) => levelOf({ entities });
const offsetsOf = ({ physics }) =>
  physics.data.movers.map(({ stops }) => stops.map(({ offset }) => offset.map(toUnits)));

/** An upright tube around the origin, as an editor makes it. */
function tube(radius) {
  const ring = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [1, 0],
  ];
  return patch([0, 100, 200].map((z) => ring.map(([x, y]) => [x * radius, y * radius, z])));
}

describe('solids', () => {
  it.each([
    ['solid', 1, Contents.Solid],
    ['player-clip', 0x10000, Contents.PlayerClip],
    ['water', 0x20000020, Contents.Water],
    ['slime', 0x10, Contents.Slime],
    ['lava', 0x8, Contents.Lava],
    ['no-drop', 0x80000000, Contents.Pit],
    ['fog, which is nothing', 0x40, undefined],
  ])('keep their contents: %s', (_, theirs, ours) => {
    const { data } = levelOf({ brushes: [FLOOR, box([0, 0, 0], [8, 8, 8], shader(theirs))] }).physics;
    expect(data.brushes[1]?.contents).toBe(ours);
  });

  it('are slick or soft by their top side', () => {
    const ice = shader(1, 3);
    const brushes = [
      box(FLOOR.min, FLOOR.max, STONE, { top: ice }),
      box([0, 0, 0], [8, 8, 8], ice, { top: STONE }),
    ];
    expect(levelOf({ brushes }).physics.data.brushes.map(({ surface }) => surface)).toEqual([
      Surface.Slick | Surface.Soft,
      0,
    ]);
  });

  it('are whole numbers with no -0, though the planes in the file have some', () => {
    const { data } = loadFiles({ 'test.bsp': furnishedMap() }).level.physics;
    JSON.stringify(data, (_, value) => {
      if (typeof value === 'number') expect(Number.isInteger(value) && !Object.is(value, -0)).toBe(true);
      return value;
    });
    expect(data.brushes[1].planes).toEqual([
      { normal: [10_066_330, 0, 13_421_773], distance: 260 * 2 ** 34 },
    ]);
  });
});

describe('curves', () => {
  it.each([0, 90, 180, 270, 45])('a pillar stops a walk from %i degrees', (heading) => {
    const from = [Math.cos, Math.sin].map((part) => -300 * part((heading * Math.PI) / 180));
    const path = standIn(levelOf({ faces: [tube(48)] }), [...from, 25]).run(120, heading);
    const nearest = Math.min(...path.map(([x, y]) => Math.hypot(x, y)));
    expect(nearest).toBeGreaterThan(48);
    expect(nearest).toBeLessThan(72);
  });

  it('a player slides along the inside of a curved wall without catching on its seams', () => {
    const { run, position, player, world } = standIn(levelOf({ faces: [tube(400)] }), [360, 0, 25]);
    const strides = Array.from({ length: 600 }, () => {
      const [x, y] = position();
      const [[toX, toY]] = run(1, (Math.atan2(y, x) * 180) / Math.PI + 60);
      expect(isInSolid(world, player)).toBe(false);
      return Math.hypot(toX - x, toY - y);
    });
    expect(Math.min(...strides.slice(30))).toBeGreaterThan(2);
    expect(Math.hypot(...position().slice(0, 2))).toBeLessThan(430);
  });

  it('nobody falls through a curved floor, even on its seams and at speed', () => {
    const heights = [
      [300, 200, 300],
      [200, 0, 200],
      [300, 200, 300],
    ];
    const level = levelOf({
      faces: [patch(heights.map((row, y) => row.map((z, x) => [x * 300 - 300, y * 300 - 300, z])))],
    });
    for (const [x, y] of [
      [0, 0],
      [150, 0],
      [150, 150],
      [-77, 13],
    ]) {
      expect(
        Math.min(
          ...standIn(level, [x, y, 1500])
            .run(140)
            .map(([, , z]) => z),
        ),
      ).toBeGreaterThan(170);
    }
  });

  it('one that is not solid is drawn and nothing more', () => {
    const { physics, scenery } = levelOf({ faces: [{ ...tube(48), shader: shader(0) }] });
    expect([physics.data.facets.length, scenery.faces.length]).toEqual([0, 1]);
  });
});

describe('spawn points', () => {
  const spawnsOf = (...spawns) => levelOf({ spawns }).physics.data.spawns;

  it('come from every kind, lifted by 9, with their teams', () => {
    const kinds = ['info_player_start', 'team_CTF_redplayer', 'team_CTF_bluespawn'];
    expect(
      spawnsOf(...kinds.map((classname, at) => ({ classname, origin: `${at * 100}.5 0 20`, angle: 90 }))),
    ).toEqual(
      [-1, 0, 1].map((team, at) => ({ position: [at * 102_400 + 512, 0, 29 * 1024], yaw: 16_384, team })),
    );
  });

  it('are open to both teams when only one team has any', () => {
    expect(spawnsOf(spawn('0 0 24', { classname: 'team_CTF_redspawn' }))[0].team).toBe(-1);
  });

  it('for other modes are used only when there are no others', () => {
    const duel = spawn('0 0 24', { gametype: 'tournament' });
    expect(
      spawnsOf(duel, spawn('1 0 24'), spawn('2 0 24', { notteam: 1 })).map(({ position }) => position[0]),
    ).toEqual([1024]);
    expect(spawnsOf(duel)).toHaveLength(1);
  });

  it('are raised out of the floor, or else left out with a warning', () => {
    const { physics, warnings } = levelOf({ spawns: [spawn('0 0 10'), spawn('0 0 -40')] });
    expect(physics.data.spawns.map(({ position }) => toUnits(position[2]))).toEqual([27]);
    expect(warnings).toContain('Left out, being inside a wall or lava: spawn point');
  });
});

describe('triggers', () => {
  const volume = { brushes: [box([-32, -32, 0], [32, 32, 48])] };

  it.each([800, 200])('a jump pad throws a player over its target, at gravity %i', (gravity) => {
    const entities = [
      { classname: 'trigger_push', target: 'Top', brushes: [box([-32, -32, 0], [32, 32, 8])] },
      { classname: 'target_position', targetname: 'top', origin: '400 100 300' },
      { classname: 'target_position', targetname: 'top', origin: '-400 0 300' },
    ];
    const level = levelOf({ entities, world: { gravity } });
    const [x, y, z] = standIn(level, [0, 0, 25])
      .run(200)
      .reduce((a, b) => (b[2] > a[2] ? b : a));
    expect(level.physics.data.gravity).toBe(gravity);
    // The feet, not the centre, begin at the pad.
    expect(Math.hypot(x - 400, y - 100, z - 24 - 300)).toBeLessThan(24);
  });

  it.each(['misc_teleporter_dest', 'target_teleporter'])(
    'a teleporter moves and turns a player to a %s',
    (classname) => {
      const level = withEntities(
        { classname: 'trigger_teleport', target: 'far', ...volume },
        { classname, targetname: 'far', origin: '600 600 20', angle: 90 },
      );
      const [x, y] = standIn(level, [0, 0, 25]).run(5)[4];
      expect([x, y > 610]).toEqual([600, true]);
    },
  );

  it('a hurt trigger knocks a player out', () => {
    const { run, player } = standIn(
      withEntities({ classname: 'trigger_hurt', dmg: 1000, ...volume }),
      [0, 0, 25],
    );
    run(10);
    expect(player.status).toBe(Status.Down);
  });

  it('a trigger_multiple reaches its targets through relays, even in a ring', () => {
    const { physics } = withEntities(
      { classname: 'trigger_multiple', target: 'a', ...volume },
      { classname: 'target_relay', targetname: 'a', target: 'b' },
      { classname: 'target_relay', targetname: 'b', target: 'a' },
      { classname: 'target_push', targetname: 'b', angle: -1, speed: 500 },
    );
    expect(physics.data.triggers.map(({ action }) => action)).toEqual([
      { kind: 'push', velocity: [0, 0, 512_000] },
    ]);
  });
});

describe('movers', () => {
  const door = { classname: 'func_door', angle: -1, brushes: [box([200, -200, 0], [216, 200, 128])] };

  it('a door opens for whoever comes near, and closes after them', () => {
    const level = withEntities(door);
    expect(offsetsOf(level)).toEqual([
      [
        [0, 0, 0],
        [0, 0, 122],
      ],
    ]);
    const { run, position, world } = standIn(level, [0, 0, 25]);
    run(120, 0);
    expect(position()[0]).toBeGreaterThan(400);
    run(200);
    expect(world.movers[0].offset.z).toBe(0);
  });

  it('a named door blocks the way until its button is pressed, and its team opens with it', () => {
    const button = {
      classname: 'func_button',
      target: 'gate',
      angle: 180,
      brushes: [box([-108, -32, 0], [-100, 32, 64])],
    };
    const twin = { ...door, team: 'pair', brushes: [box([200, 300, 0], [216, 400, 128])] };
    const { run, position, world } = standIn(
      withEntities({ ...door, targetname: 'gate', team: 'pair', wait: -1 }, twin, button),
      [0, 0, 25],
    );
    run(90, 0);
    expect(position()[0]).toBeCloseTo(184.875, 1);
    run(90, 180);
    expect(world.movers[1].offset.z).toBeGreaterThan(0);
    run(150, 0);
    expect(position()[0]).toBeGreaterThan(300);
  });

  it('a platform rests low, carries a player up and waits there, and rolls back', () => {
    const level = withEntities({
      classname: 'func_plat',
      height: 200,
      brushes: [box([-64, -64, 200], [64, 64, 208])],
    });
    const { run, world } = standIn(level, [0, 0, 34]);
    run(20);
    const saved = world.words.slice();
    const ride = run(240);
    expect(ride[239][2]).toBeCloseTo(232.125, 1);
    world.words.set(saved);
    expect(run(240)).toEqual(ride);
  });

  it('a bobbing model carries a player through its whole swing', () => {
    const level = withEntities({
      classname: 'func_bobbing',
      height: 50,
      speed: 2,
      spawnflags: 1,
      brushes: [box([-99, -99, 90], [99, 99, 100])],
    });
    const xs = standIn(level, [0, 0, 125])
      .run(300)
      .map(([x]) => x)
      .slice(60);
    expect(Math.max(...xs) - Math.min(...xs)).toBeCloseTo(100, 0);
  });

  it('a train visits its corners', () => {
    const corner = (targetname, target, origin) => ({ classname: 'path_corner', targetname, target, origin });
    const train = { classname: 'func_train', target: 'a', brushes: [box([0, 0, 0], [8, 8, 8])] };
    const level = withEntities(train, corner('a', 'b', '0 0 100'), corner('b', 'a', '200 0 100'));
    expect(offsetsOf(level)).toEqual([
      [
        [0, 0, 100],
        [200, 0, 100],
      ],
    ]);
    expect(level.physics.data.movers[0].stops[0].ticks).toBe(120);
  });

  it('a static model blocks at its origin', () => {
    const wall = { classname: 'func_static', origin: '200 0 0', brushes: [box([0, -99, 0], [16, 99, 128])] };
    expect(standIn(withEntities(wall), [0, 0, 25]).run(90, 0)[89][0]).toBeCloseTo(184.875, 1);
  });
});

it('lists what is not supported, a line for each kind of problem', () => {
  const solid = { brushes: [box([0, 0, 0], [8, 8, 8])] };
  const { warnings } = withEntities(
    ...['weapon_railgun', 'item_quad', 'shooter_rocket', 'light', 'info_null'].map((classname) => ({
      classname,
    })),
    { classname: 'func_train', ...solid },
    { classname: 'trigger_teleport', target: 'nowhere', ...solid },
    ...new Array(66).fill({ classname: 'func_door', ...solid }),
  );
  expect(warnings).toEqual([
    'Missing images: textures/test/stone',
    'Stands still: func_train',
    'Left out, after the first 64 moving models: func_door (2)',
    'Left out, having no target: trigger_teleport',
    'Not supported: pickups (2), shooter_rocket',
  ]);
});
