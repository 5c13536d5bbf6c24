// Pack ice around a lighthouse. Planks and short jumps join the floes, pads throw players on to the
// berg, and a pair of gates joins the far north to the far south. Every shore is low enough to climb.

import { crystal, flag, igloo, jumpPad, lamp, lighthouse, snowman, teleporter } from './fixtures.ts';
import {
  atHeight,
  box,
  EAST,
  hull,
  NORTH,
  octagon,
  outline,
  type Piece,
  post,
  prism,
  prop,
  ramp,
  SOUTH,
  type Span,
  type Spot,
  sign,
  spawn,
  stairs,
  strung,
  symmetric,
  WEST,
} from './kit.ts';
import type { Plan } from './plan.ts';

/** The ice is at 0, and a swimmer can climb about 32. */
const SEA = -14;
const SEABED = -104;
const BERG = 160;
const DECK = 96;

/** Floes reach the seabed, so nobody is caught under one. */
function floe(material: 'snow' | 'slick', shape: Spot[]): Piece[] {
  return prism(material, shape, [SEABED, 0]);
}

function jetty(x: Span, y: Span): Piece[] {
  return box('planks', x, y, [SEABED, 4]);
}

function camp(): Piece[][] {
  return [
    floe('snow', outline('-1344,-260 -1200,-400 -900,-380 -760,-220 -740,160 -860,360 -1200,400 -1344,280')),
    igloo([-990, 0, 0], 124),
    flag([-990, 0, 122], 170),
    spawn([-1260, 130, 0], 35),
    spawn([-1260, 45, 0], 45),
    spawn([-1170, 130, 0], 50),
    spawn([-1170, 45, 0], 60),
    spawn([-1260, -130, 0], 325),
    spawn([-1260, -45, 0], 315),
    spawn([-1170, -130, 0], 310),
    spawn([-1170, -45, 0], 300),
    lamp([-1200, 330, 0]),
    lamp([-1200, -330, 0]),
    snowman([-830, 210, 0], 340),
    post('crate', [-870, -250, 0], 64, 64),
  ];
}

function crossing(): Piece[][] {
  return [
    jetty([-770, -640], [-130, -10]),
    floe('snow', outline('-670,-170 -560,-240 -440,-160 -440,120 -540,220 -660,150')),
    jumpPad([-540, 60, 0], [-290, 80, BERG + 70]),
    crystal([-560, -170, 0], 150),
    jetty([-450, -350], [-130, -10]),
  ];
}

function rink(): Piece[][] {
  return [
    jetty([-1020, -900], [340, 490]),
    floe('slick', outline('-1120,520 -980,450 -560,320 -380,420 -360,700 -520,820 -960,800 -1120,680')),
    prism('ice', octagon([-820, 620], 48), [0, 96]),
    prism('ice', octagon([-560, 520], 44), [0, 84]),
    lamp([-660, 770, 0]),
    jetty([-390, -240], [540, 660]),
  ];
}

/** A ship held fast in the ice, with a gangway at the stern and steps down its side. */
function wreck(): Piece[][] {
  const keel = outline('-860,-760 -560,-760 -470,-670 -560,-580 -860,-580');
  const deck = outline('-860,-760 -560,-760 -400,-670 -560,-580 -860,-580');
  return [
    jetty([-1060, -940], [-490, -360]),
    floe(
      'snow',
      outline('-1160,-560 -1040,-460 -560,-330 -360,-420 -330,-740 -480,-860 -1000,-860 -1160,-740'),
    ),
    hull('cladding', [...atHeight(keel, 0), ...atHeight(deck, DECK - 8)]),
    prism('paint', outline('-560,-760 -400,-670 -416,-670 -560,-750'), [DECK, DECK + 28]),
    prism('paint', outline('-560,-580 -400,-670 -416,-670 -560,-590'), [DECK, DECK + 28]),
    box('paint', [-690, -560], [-760, -750], [DECK, DECK + 28]),
    ...[-810, -730, -650].map((x) => prop('porthole', [x, -760, 42], 16, SOUTH)),
    lamp([-840, -592, DECK]),
    prism('planks', deck, [DECK - 8, DECK]),
    ramp('planks', [-1052, -860], [-730, -610], [0, DECK], EAST),
    stairs('planks', [-680, -570], [-580, -436], [0, DECK], SOUTH),
    box('cladding', [-800, -690], [-760, -680], [DECK, DECK + 88]),
    prop('porthole', [-745, -680, DECK + 52], 18, NORTH),
    prop('porthole', [-690, -720, DECK + 52], 18, EAST),
    prop('window', [-800, -720, DECK + 58], 52, WEST),
    prop('tank', [-745, -720, DECK + 88], 26),
    prism('core', octagon([-745, -720], 26), [DECK + 88, DECK + 152]),
    sign('KRILL II', [-770, -580, 42], 120, NORTH),
    flag([-500, -670, DECK], 220),
    strung('bunting', [-500, -670, DECK + 170], [-745, -720, DECK + 150]),
    jetty([-370, -240], [-660, -540]),
  ];
}

/** The far south, and the way from it up the berg. */
function gate(): Piece[][] {
  return [
    floe('snow', outline('-270,-520 -140,-440 140,-440 270,-520 270,-740 140,-860 -140,-860 -270,-740')),
    teleporter([0, -800, 0], NORTH, [0, 700, 0], SOUTH),
    crystal([-150, -740, 0], 170),
    crystal([150, -740, 0], 132),
    jetty([-180, -60], [-490, -300]),
    jetty([60, 180], [-490, -300]),
    ramp('snow', [-60, 60], [-500, -170], [0, BERG], NORTH),
    box('ice', [-60, 60], [-500, -170], [SEABED, 0]),
  ];
}

export function floes(): Plan {
  return {
    title: 'Floes',
    mood: 'aurora',
    reach: [1440, 960],
    heights: [SEABED - 64, 768],
    cocoa: [[0, -600, 0]],
    fish: [[0, -130, BERG]],
    middle: [
      box('rock', [-1440, 1440], [-960, 960], [SEABED - 64, SEABED]),
      box('water', [-1440, 1440], [-960, 960], [SEABED, SEA]),
      floe('snow', outline('-370,-200 -230,-340 230,-340 370,-200 370,200 230,340 -230,340 -370,200')),
      prism('ice', outline('-230,-100 -160,-170 160,-170 230,-100 230,100 160,170 -160,170 -230,100'), [
        0,
        BERG,
      ]),
      lighthouse([0, 0, BERG]),
      symmetric([
        ...gate(),
        post('crate', [-130, -128, BERG], 56, 64),
        lamp([-240, 290, 0]),
        strung('buoys', [-1440, -960, SEA], [1440, -960, SEA]),
        strung('buoys', [-1440, 960, SEA], [-1440, -960, SEA]),
      ]),
    ],
    half: [...camp(), ...crossing(), ...rink(), ...wreck()],
  };
}
