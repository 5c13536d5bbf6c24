// A village skating rink at dusk, for two to four players. A bandstand stands in the middle of the ice, a cabin hides
// each team's start, and the stalls on two terraces look down on it all.

import { cliff, hut } from './buildings.ts';
import { flag, lamp, pine, snowman } from './fixtures.ts';
import {
  atHeight,
  box,
  EAST,
  hull,
  octagon,
  type Piece,
  post,
  prism,
  prop,
  ramp,
  SOUTH,
  sign,
  spawn,
  strung,
  symmetric,
  WEST,
} from './kit.ts';
import type { Plan } from './plan.ts';

const STAGE = 14;
const EAVES = 176;
const TERRACE = 80;

function bandstand(): Piece[][] {
  return [
    prism('slick', octagon([0, 0], 276), [0, 2]),
    prism('planks', octagon([0, 0], 120), [0, STAGE]),
    hull('shingles', [...atHeight(octagon([0, 0], 144), EAVES), ...atHeight(octagon([0, 0], 12), 264)]),
    prop('ceilingLight', [0, 0, EAVES], 56),
    flag([0, 0, 264], 110),
    symmetric([-72, 72].map((y) => post('logs', [-72, y, STAGE], 16, EAVES - STAGE))),
  ];
}

/** The north one, with its stall against the cliff. */
function terrace(): Piece[][] {
  return [
    box('ice', [-192, 192], [384, 576], [0, TERRACE - 8]),
    box('planks', [-192, 192], [384, 576], [TERRACE - 8, TERRACE]),
    ramp('snow', [-400, -192], [432, 576], [0, TERRACE], EAST),
    ramp('snow', [192, 400], [432, 576], [0, TERRACE], WEST),
    box('logs', [-96, 96], [528, 576], [TERRACE, TERRACE + 152]),
    hull('shingles', [
      ...[-120, 120].flatMap((x) => atHeight([[x, 488]], TERRACE + 152)),
      ...[-120, 120].flatMap((x) => [152, 200].flatMap((z) => atHeight([[x, 576]], TERRACE + z))),
    ]),
    sign('COCOA', [0, 528, TERRACE + 126], 104, SOUTH),
    ...[-44, 44].map((x) => prop('window', [x, 528, TERRACE + 66], 64, SOUTH)),
    box('paint', [-192, -80], [384, 396], [TERRACE, TERRACE + 32]),
    post('crate', [140, 416, TERRACE], 64, 64),
    ...[-1, 1].map((side) => strung('bunting', [60 * side, 144, EAVES], [120 * side, 488, TERRACE + 152])),
  ];
}

function camp(): Piece[][] {
  return [
    ...[-700, -775].flatMap((x) => [
      spawn([x, 115, 0], 45),
      spawn([x, 45, 0], 65),
      spawn([x, -45, 0], 295),
      spawn([x, -115, 0], 315),
    ]),
    hut([-520, 0, 0], EAST),
    sign('SKATES', [-408, 72, 128], 88, EAST),
    strung('bunting', [-388, 0, 200], [-144, 0, EAVES]),
    prism('ice', octagon([-196, 160], 36), [0, 88]),
    box('paint', [-292, -276], [-176, -32], [0, 40]),
    post('crate', [-440, -330, 0], 64, 72),
    snowman([-470, 310, 0], 325),
    lamp([-290, 300, 0]),
    lamp([-200, -300, 0]),
    lamp([-760, -290, 0]),
    flag([-780, 290, 0], 220),
    pine([-740, 460, 0], 320),
    pine([-720, -460, 0], 280),
  ];
}

export function rink(): Plan {
  return {
    title: 'Rink',
    mood: 'dusk',
    reach: [864, 576],
    heights: [-64, 768],
    cocoa: [[0, 440, 80]],
    fish: [[0, 0, 14]],
    middle: [
      box('snow', [-864, 864], [-576, 576], [-64, 0]),
      ...bandstand(),
      symmetric([
        ...terrace(),
        cliff([-960, 960], [576, 704], -64, [168, 128, 184, 288, 200, 136, 176]),
        cliff([864, 992], [-576, 576], -64, [144, 184, 128, 168]),
      ]),
    ],
    half: camp(),
  };
}
