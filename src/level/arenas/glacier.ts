// Two camps on hilltops face each other across a frozen river. The quick way down is on the belly; the
// high way follows a ridge to a bridge. Lava wells up at each end of the valley.

import type { Point } from '../../sim/math/vector.ts';
import { cliff, hut } from './buildings.ts';
import { crystal, flag, lamp, pine, snowman } from './fixtures.ts';
import { onGround, sculpt } from './ground.ts';
import {
  atHeight,
  box,
  EAST,
  hull,
  outline,
  type Piece,
  post,
  type Spot,
  sign,
  spawn,
  strung,
  symmetric,
} from './kit.ts';
import type { Plan } from './plan.ts';
import type { Ground, Material } from './scenery.ts';

const CAMP = 336;
const RIDGE = 176;
/** How far north and south of the middle the bridges are. */
const BRIDGE = 680;

function hills(): Ground {
  return sculpt(96, 34, 24, [
    { from: [-1632, -200], to: [-1632, 200], radius: 420, skirt: 1100, height: CAMP },
    { from: [-900, BRIDGE], to: [-600, BRIDGE], radius: 140, skirt: 420, height: RIDGE },
    { from: [-860, -BRIDGE], to: [-680, -BRIDGE], radius: 220, skirt: 420, height: RIDGE },
    { from: [-1632, 0], to: [-1330, 0], radius: 260, skirt: 420, height: CAMP },
    { from: [0, 0], to: [0, BRIDGE], radius: 96, skirt: 60, height: 0, slick: true },
    { from: [0, 1020], radius: 96, skirt: 130, height: -30 },
  ]);
}

/** A boulder or a tower of ice: upright where it meets the slope, so that nothing wedges under it. */
function crag(material: Material, [x, y, z]: Point, width: number, depth: number, height: number): Piece[] {
  const around = (scale: number): Spot[] =>
    outline('-8,-3 -3,-8 6,-7 8,2 3,8 -6,6').map(([east, north]) => [
      x + Math.trunc(width / 64) * scale * east,
      y + Math.trunc(depth / 64) * scale * north,
    ]);
  return hull(material, [
    ...atHeight(around(4), z - 96),
    ...atHeight(around(4), z + height - 28),
    ...atHeight(around(3), z + height),
  ]);
}

/** Half of a bridge, from its bank to the middle of the valley. */
function span(y: number): Piece[][] {
  const deck = RIDGE + 4;
  return [
    box('planks', [-500, 0], [y - 72, y + 72], [deck - 12, deck]),
    ...[y - 76, y + 76].flatMap((side) => [
      box('paint', [-360, -72], [side - 4, side + 4], [deck - 20, deck + 26]),
      post('logs', [-176, side, -16], 24, deck + 152),
      strung('bunting', [-176, side, deck + 130], [0, side, deck + 112]),
    ]),
    box('logs', [-188, -164], [y - 100, y + 100], [deck + 136, deck + 156]),
  ];
}

export function glacier(): Plan {
  const ground = hills();
  const on = (x: number, y: number) => onGround(ground, x, y);
  return {
    title: 'Glacier',
    mood: 'sunset',
    reach: [1632, 1152],
    heights: [-160, 1024],
    ground,
    cocoa: [[0, BRIDGE, RIDGE + 4]],
    fish: [on(0, 260)],
    middle: [
      crystal([0, 0, 0], 520),
      symmetric([
        box('lava', [-192, 192], [816, 1152], [-64, -12]),
        cliff(
          [-1760, 1760],
          [1152, 1280],
          -160,
          [370, 330, 290, 250, 190, 150, 176, 220, 270, 300, 340, 380],
        ),
        cliff([1632, 1760], [-1152, 1152], -160, [390, 440, 480, 460, 500, 470, 430, 380]),
      ]),
    ],
    half: [
      spawn(on(-1440, 120), 40),
      spawn(on(-1520, 140), 30),
      spawn(on(-1440, 40), 55),
      spawn(on(-1520, 50), 45),
      spawn(on(-1440, -120), 320),
      spawn(on(-1520, -140), 330),
      spawn(on(-1440, -40), 305),
      spawn(on(-1520, -50), 315),
      hut([-1210, 0, CAMP], EAST),
      sign('LODGE', [-1098, 72, CAMP + 128], 88, EAST),
      flag(on(-1070, 120), 260),
      lamp(on(-1480, -320)),
      snowman(on(-1500, 360), 320),

      ...span(BRIDGE),
      ...span(-BRIDGE),
      hut([-760, -BRIDGE - 48, RIDGE], EAST),
      crag('rock', on(-720, 780), 128, 128, 96),
      post('crate', on(-560, 570), 56, 56),
      flag(on(-520, 790), 200),

      // These stand clear of the two lanes that run from each side of the hut to the river.
      crag('ice', on(-700, 0), 128, 192, 150),
      crag('ice', on(-270, -400), 128, 128, 130),
      crag('rock', on(-250, 420), 128, 128, 96),
      crag('rock', on(-320, 1020), 128, 128, 90),
      crag('ice', on(-1080, 600), 128, 192, 140),
      pine(on(-1460, 960), 300),
      pine(on(-1180, 1000), 240),
      pine(on(-860, 1010), 280),
      pine(on(-1470, -930), 320),
      pine(on(-1200, -600), 260),
      pine(on(-1100, -1010), 230),
      pine(on(-400, -1000), 270),
    ],
  };
}
