// A small map, so crowded with machinery and hazards that aimless players run into all of them.
import { box, buildBsp, patch, STONE, spawn } from '../level/quake/build-map.ts';

const special = (name, contents, surface = 0) => ({ name: `textures/test/${name}`, surface, contents });
const slab = (x, y, side, low, high, ...rest) => box([x, y, low], [x + side, y + side, high], ...rest);
const entity = (classname, brush, keys = {}) => ({ classname, brushes: [brush], ...keys });
const place = (classname, targetname, origin, keys = {}) => ({ classname, targetname, origin, ...keys });

const WALLS = [
  box([-416, -416, -64], [416, 416, 0]),
  box([-416, -416, 0], [-400, 416, 600]),
  box([400, -416, 0], [416, 416, 600]),
  box([-400, -416, 0], [400, -400, 600]),
  box([-400, 400, 0], [400, 416, 600]),
];

const GROUND = [
  slab(-400, -400, 200, 0, 160, special('water', 0x20)),
  slab(300, -400, 100, 0, 16, special('lava', 0x8)),
  slab(300, 300, 100, 0, 16, special('slime', 0x10)),
  slab(-180, -400, 150, 0, 8, special('ice', 1, 2)),
  slab(-400, -60, 100, 0, 100, STONE, { cuts: [[0.6, 0, 0.8, -180]] }),
];

const HUMP = patch(
  [0, 50, 100].map((y) => [
    [-120, 300 + y, 0],
    [-40, 300 + y, 60],
    [40, 300 + y, 0],
  ]),
);

const MACHINERY = [
  entity('func_door', box([150, -80, 0], [166, 80, 100]), { angle: -1, wait: 1 }),
  entity('func_door', slab(-400, 280, 120, 0, 90), {
    angle: -1,
    targetname: 'press',
    spawnflags: 4,
    wait: 1,
  }),
  entity('func_button', box([-280, 200, 0], [-272, 300, 64]), { angle: 180, target: 'press' }),
  entity('func_plat', slab(280, 60, 120, 100, 108), { height: 100 }),
  entity('func_bobbing', slab(0, -330, 100, 70, 80), { height: 60, speed: 3 }),
  entity('func_train', slab(0, 0, 64, 0, 16), { target: 'west' }),
  place('path_corner', 'west', '-250 120 0', { target: 'east' }),
  place('path_corner', 'east', '100 120 0', { target: 'west' }),
  entity('trigger_push', slab(-40, -40, 80, 0, 8), { target: 'apex' }),
  place('target_position', 'apex', '120 100 450'),
  entity('trigger_multiple', slab(120, 300, 80, 0, 8), { target: 'gust' }),
  place('target_push', 'gust', '160 340 0', { angle: -1, speed: 500 }),
  entity('trigger_teleport', slab(320, -200, 80, 0, 80), { target: 'exit' }),
  place('misc_teleporter_dest', 'exit', '-200 20 30', { angle: 90 }),
  entity('trigger_hurt', slab(140, -400, 80, 0, 40), { dmg: 10, spawnflags: 16 }),
];

export const buildYard = () =>
  buildBsp({
    brushes: [...WALLS, ...GROUND],
    faces: [HUMP],
    spawns: ['-300 -300 24', '230 -250 24', '230 230 24', '-200 240 24', '-100 -150 24'].map((at) =>
      spawn(at),
    ),
    entities: MACHINERY,
    lightmaps: 0,
  });
