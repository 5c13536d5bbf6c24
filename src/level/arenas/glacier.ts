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
  NORTH,
  outline,
  type Piece,
  post,
  type Spot,
  spawn,
  strung,
  twinned,
} from './kit.ts';
import type { Plan } from './plan.ts';
import type { Material } from './scenery.ts';

const CAMP = 304;
const RIDGE = 176;
const KNOLL = 176;

function hills() {
  return sculpt(80, 36, 26, [
    { from: [-1440, -260], to: [-1440, 260], radius: 440, skirt: 800, height: CAMP },
    { from: [-760, 600], to: [-480, 600], radius: 130, skirt: 380, height: RIDGE },
    { from: [-700, -620], to: [-480, -600], radius: 150, skirt: 380, height: KNOLL },
    { from: [-1440, -160], to: [-1200, 0], radius: 240, skirt: 240, height: CAMP },
    { from: [0, 0], to: [0, 640], radius: 80, skirt: 120, height: 0, slick: true },
    { from: [0, 900], radius: 60, skirt: 140, height: -36 },
  ]);
}

/** A boulder or a tower of ice: upright where it meets the slope, so that nothing wedges under it. */
function crag(material: Material, [x, y, z]: Point, width: number, depth: number, height: number): Piece[] {
  const around = (scale: number): Spot[] =>
    outline(-8, -3, -3, -8, 6, -7, 8, 2, 3, 8, -6, 6).map(([east, north]) => [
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
    box('planks', [-440, 0], [y - 72, y + 72], [deck - 16, deck]),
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
    reach: [1440, 1040],
    heights: [-164, 1024],
    ground,
    middle: [
      crystal([0, 0, 0], 540),
      twinned([
        box('lava', [-160, 160], [760, 1040], [-64, -14]),
        cliff(
          [-1536, 1536],
          [1040, 1168],
          -164,
          [340, 300, 270, 240, 200, 160, 176, 208, 250, 260, 310, 350],
        ),
        cliff([1440, 1568], [-1040, 1040], -164, [350, 400, 440, 420, 460, 430, 390, 340]),
      ]),
    ],
    half: [
      ...[-100, -20, 60].map((y) => spawn(on(-1370, y), y < 0 ? 315 : 45)),
      spawn(on(-1300, 100), 50),
      spawn(on(-1290, 20), 60),
      spawn(on(-1300, -60), 305),
      spawn(on(-1370, 130), 40),
      spawn(on(-1290, -130), 310),
      hut([-1090, 0, CAMP], EAST),
      flag(on(-1000, 220), 240),
      lamp(on(-1230, -230)),
      snowman(on(-1300, 380), 320),

      ...span(600),
      ...span(-600),
      hut([-640, -610, KNOLL], NORTH),
      crag('rock', on(-640, 690), 128, 128, 96),
      post('crate', on(-520, 510), 56, 56),
      flag(on(-470, 700), 200),

      crag('ice', on(-640, 190), 128, 192, 150),
      crag('ice', on(-330, -170), 128, 128, 120),
      crag('rock', on(-780, -220), 128, 128, 84),
      crag('rock', on(-260, 330), 128, 64, 76),
      crag('rock', on(-250, 930), 128, 128, 90),
      crag('ice', on(-1000, 560), 128, 192, 130),
      pine(on(-1290, 860), 300),
      pine(on(-1050, 900), 240),
      pine(on(-760, 920), 280),
      pine(on(-1300, -820), 320),
      pine(on(-1080, -560), 260),
      pine(on(-960, -900), 230),
      pine(on(-400, -900), 270),
    ],
  };
}
