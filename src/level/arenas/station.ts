// A research station in a hollow of the ice. Three lanes join the two camps: the container yard, the
// helipad, and the way indoors through the quarters and the lab. Catwalks over the roofs make a fourth.

import { bunk, cliff, cornerPosts, room, snowcat, wall } from './buildings.ts';
import { crystal, desk, dome, flag, lamp, pine, snowman, tank } from './fixtures.ts';
import {
  box,
  EAST,
  NORTH,
  octagon,
  outline,
  type Piece,
  post,
  prism,
  prop,
  ramp,
  SOUTH,
  sign,
  spawn,
  stairs,
  strung,
  symmetric,
  WEST,
} from './kit.ts';
import type { Plan } from './plan.ts';

const CEILING = 176;
const ROOF = 192;
const PARAPET = ROOF + 32;

function camp(): Piece[][] {
  return [
    spawn([-1230, 230, 0], 10),
    spawn([-1240, 140, 0], 35),
    spawn([-1150, 290, 0], 30),
    spawn([-1240, 320, 0], 20),
    spawn([-1240, -40, 0], 305),
    spawn([-1160, -120, 0], 300),
    spawn([-1160, -220, 0], 315),
    spawn([-1240, -170, 0], 315),
    pine([-1190, 716, 0], 280),

    snowman([-1250, 480, 0], 340),
    snowcat([-1190, -520, 0], NORTH),
    pine([-1200, -724, 0], 240),
    lamp([-1090, -440, 0]),
  ];
}

function quarters(): Piece[][] {
  return [
    box('tiles', [-956, -644], [-252, 380], [0, 2]),
    room('cladding', [-960, -640], [-256, 384], [0, CEILING], {
      west: [[176, 320]],
      east: [[-192, -48]],
      north: [[-832, -704]],
      south: [[-896, -768]],
    }),
    wall('cladding', [-944, -656], [56, 72], [0, CEILING], [[-816, -688]]),
    cornerPosts('steel', [-960, -640], [-256, 384], [0, CEILING]),
    box('deck', [-968, -632], [-264, 392], [CEILING, ROOF]),
    desk([-944, -50, 2], EAST),
    bunk([-656, 210, 2], WEST),
    prop('ceilingLight', [-800, -96, CEILING], 72),
    prop('ceilingLight', [-800, 224, CEILING], 72),
    ...[40, 170, 300].map((y) => prop('window', [-640, y, 100], 72, EAST)),
    prop('window', [-656, 320, 100], 56, WEST),
    prop('window', [-944, -170, 100], 56, EAST),
    prop('window', [-656, 4, 100], 56, WEST),
    prop('porthole', [-700, -256, 100], 26, SOUTH),
    prop('porthole', [-700, -240, 100], 26, NORTH),
    prop('porthole', [-896, 384, 100], 26, NORTH),
    prop('porthole', [-896, 368, 100], 26, SOUTH),
    sign('QUARTERS', [-960, 248, 160], 112, WEST),
    sign('QUARTERS', [-640, -120, 160], 112, EAST),
    sign('NO FISH', [-880, 72, 104], 88, NORTH),
    sign('RADIO', [-880, 56, 104], 88, SOUTH),

    stairs('deck', [-1080, -968], [-264, 24], [0, ROOF], NORTH),
    sign('TO ROOF', [-1080, -96, 52], 104, WEST),
    prop('porthole', [-1080, -20, 108], 22, WEST),
    box('container', [-1080, -960], [24, 136], [0, CEILING]),
    box('deck', [-1080, -968], [24, 136], [CEILING, ROOF]),
    dome([-800, 250, ROOF], 88),
    flag([-944, -240, ROOF], 200),
    box('paint', [-648, -632], [-264, -72], [ROOF, PARAPET]),
    box('paint', [-648, -632], [72, 392], [ROOF, PARAPET]),
    post('crate', [-760, -130, ROOF], 64, 64),

    box('deck', [-632, -328], [-72, 72], [CEILING, ROOF]),
    box('safety', [-632, -328], [-72, -64], [ROOF, ROOF + 24]),
    box('safety', [-632, -328], [64, 72], [ROOF, ROOF + 24]),
    box('steel', [-496, -464], [-56, 56], [0, CEILING]),
    strung('bunting', [-640, 380, 172], [-320, 284, 172]),
    strung('bunting', [-640, -252, 172], [-320, -284, 172]),
  ];
}

/** Half of the lab. An ice core rises through the hole in its roof, which is also a way down. */
function lab(): Piece[][] {
  return [
    wall('cladding', [-320, -304], [-272, 272], [0, CEILING], [[64, 208]]),
    wall('cladding', [-320, 320], [-288, -272], [0, CEILING], [[-208, -64]]),
    box('deck', [-328, -144], [-296, 296], [CEILING, ROOF]),
    box('deck', [-144, 144], [-296, -144], [CEILING, ROOF]),
    box('paint', [-328, -312], [72, 184], [ROOF, PARAPET]),
    box('paint', [-328, -312], [-296, -72], [ROOF, PARAPET]),
    box('paint', [-312, -64], [-296, -280], [ROOF, PARAPET]),
    box('container', [-256, -160], [170, 234], [ROOF, ROOF + 72]),
    desk([-304, -130, 2], EAST),
    post('crate', [-150, 240, 2], 64, 64),
    prop('ceilingLight', [-224, 130, CEILING], 72),
    prop('ceilingLight', [-200, -190, CEILING], 72),
    sign('ICE LAB', [-320, 136, 160], 112, WEST),
    sign('ICE LAB', [-136, -288, 160], 112, SOUTH),
    prop('window', [-320, -180, 100], 72, WEST),
    prop('window', [-304, -20, 100], 72, EAST),
    prop('window', [-320, -20, 100], 72, WEST),
    prop('window', [60, -272, 100], 72, NORTH),
    prop('porthole', [-260, -288, 100], 22, SOUTH),

    ramp('deck', [-40, 328], [-408, -296], [0, ROOF], EAST),
    box('container', [328, 440], [-408, -296], [0, CEILING]),
    box('deck', [328, 440], [-408, -184], [CEILING, ROOF]),
  ];
}

function containerYard(): Piece[][] {
  return [
    box('container', [-900, -644], [560, 672], [0, 112]),
    ramp('planks', [-1092, -900], [560, 672], [0, 112], EAST),
    post('crate', [-676, 640, 112], 64, 64),
    box('container', [-500, -388], [576, 832], [0, 112]),
    post('crate', [-356, 800, 0], 64, 72),
    post('crate', [-304, 812, 0], 40, 36),
    sign('FISH', [-772, 560, 60], 112, SOUTH),
    sign('KRILL', [-388, 668, 60], 112, EAST),
  ];
}

function helipad(): Piece[][] {
  return [
    box('deck', [-860, -540], [-832, -512], [0, 64]),
    prop('helipad', [-700, -672, 64], 132),
    ramp('deck', [-1020, -860], [-720, -576], [0, 64], EAST),
    stairs('deck', [-540, -428], [-832, -688], [0, 64], WEST),
    post('crate', [-572, -544, 64], 64, 64),
    tank([-360, -520, 0], 52),
    post('crate', [-828, -480, 0], 64, 96),
    flag([-844, -816, 64], 180),
  ];
}

export function station(): Plan {
  return {
    title: 'Station',
    mood: 'morning',
    reach: [1344, 832],
    heights: [-64, 768],
    cocoa: [[0, -500, 2]],
    fish: [[0, -190, 2]],
    middle: [
      box('snow', [-1344, 1344], [-832, 832], [-64, 0]),
      box('tiles', [-316, 316], [-284, 284], [0, 2]),
      cornerPosts('steel', [-320, 320], [-288, 288], [0, CEILING]),
      crystal([0, 0, 2], 432),
      symmetric([
        ...lab(),
        prism('slick', outline('-230,-700 -130,-780 130,-780 240,-680 200,-540 60,-490 -140,-520'), [0, 2]),
        prism('ice', octagon([10, -650], 52), [0, 88]),
        cliff([-1440, 1440], [832, 960], -64, [200, 152, 184, 136, 168, 128, 144, 192, 136, 160, 216]),
        cliff([1344, 1472], [-832, 832], -64, [176, 136, 208, 160, 192, 144]),
      ]),
    ],
    half: [...camp(), ...quarters(), ...containerYard(), ...helipad()],
  };
}
