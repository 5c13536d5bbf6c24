import type { Point } from '../../sim/math/vector.ts';
import {
  atHeight,
  box,
  type Compass,
  EAST,
  hull,
  NORTH,
  type Piece,
  place,
  prop,
  rectangle,
  SOUTH,
  type Span,
  strung,
  trim,
  WEST,
} from './kit.ts';
import type { Material } from './scenery.ts';

const WALL = 16;
/** The camera rides 80 above the floor, and 125 at the top of a jump. */
const DOOR_HEIGHT = 136;
const FRAME = 8;
/** How far a door's frame and a corner post stand out from their wall. */
const RELIEF = 2;

function grown([low, high]: Span, by: number): Span {
  return [low - by, high + by];
}

/** A wall with framed doorways, which are given in order along its longer side. */
export function wall(material: Material, x: Span, y: Span, [floor, top]: Span, doors: Span[] = []): Piece[] {
  const runsEast = x[1] - x[0] > y[1] - y[0];
  const [run, across] = runsEast ? [x, y] : [y, x];
  const part = (stuff: Material, along: Span, z: Span, relief = 0) =>
    runsEast ? trim(stuff, along, across, z, [0, relief]) : trim(stuff, across, along, z, [relief, 0]);
  const lintel = floor + DOOR_HEIGHT;
  const parts: Piece[][] = [];
  let from = run[0];
  for (const door of doors) {
    const [left, right] = grown(door, FRAME);
    parts.push(
      part(material, [from, left], [floor, top]),
      part('safety', [left, door[0]], [floor, lintel], RELIEF),
      part('safety', [door[1], right], [floor, lintel], RELIEF),
      part('safety', [left, right], [lintel, lintel + FRAME], RELIEF),
    );
    if (top > lintel + FRAME) parts.push(part(material, [left, right], [lintel + FRAME, top]));
    from = right;
  }
  return [...parts.flat(), ...part(material, [from, run[1]], [floor, top])];
}

type Doors = Partial<Record<'north' | 'south' | 'east' | 'west', Span[]>>;

/** Four walls, inside the given outline. */
export function room(material: Material, x: Span, y: Span, z: Span, doors: Doors): Piece[] {
  const between = grown(y, -WALL);
  return [
    wall(material, x, [y[0], y[0] + WALL], z, doors.south),
    wall(material, x, [y[1] - WALL, y[1]], z, doors.north),
    wall(material, [x[0], x[0] + WALL], between, z, doors.west),
    wall(material, [x[1] - WALL, x[1]], between, z, doors.east),
  ].flat();
}

export function cornerPosts(material: Material, x: Span, y: Span, [floor, top]: Span): Piece[] {
  return rectangle(grown(x, -WALL / 2), grown(y, -WALL / 2)).flatMap(([postX, postY]) =>
    trim(
      material,
      grown([postX, postX], WALL / 2),
      grown([postY, postY], WALL / 2),
      [floor, top],
      [2 * RELIEF, 2 * RELIEF],
    ),
  );
}

/** A log cabin to run through, from a door at the front to one at the back. */
export function hut(at: Point, facing: Compass): Piece[] {
  const x: Span = [-112, 112];
  const y: Span = [-144, 144];
  const eaves = 152;
  const ridge: Point[] = [
    [-132, 0, 248],
    [132, 0, 248],
  ];
  const parts = [
    box('planks', grown(x, -RELIEF), grown(y, -RELIEF), [-32, 4]),
    room('logs', x, y, [0, eaves], { east: [[-104, 8]], west: [[-8, 104]] }),
    cornerPosts('logs', x, y, [-32, eaves]),
    hull('shingles', [...atHeight(rectangle(grown(x, 20), grown(y, 28)), eaves), ...ridge]),
    prop('ceilingLight', [0, 0, eaves], 40),
    prop('window', [112, 72, 84], 56, EAST),
    prop('window', [-112, -72, 84], 56, WEST),
    prop('window', [96, 72, 84], 56, WEST),
    prop('window', [-96, -72, 84], 56, EAST),
    strung('bunting', [-96, -120, 148], [96, 120, 148]),
    prop('window', [0, 144, 84], 72, NORTH),
    prop('window', [0, -144, 84], 72, SOUTH),
    prop('window', [0, 128, 84], 72, SOUTH),
    prop('window', [0, -128, 84], 72, NORTH),
    prop('porthole', [132, 0, 190], 20, EAST),
    prop('porthole', [-132, 0, 190], 20, WEST),
  ];
  return place(parts, at, facing);
}

/** A row of blocks with flush faces and uneven tops, to close one side of an arena. */
export function cliff(x: Span, y: Span, bottom: number, tops: number[]): Piece[] {
  const runsEast = x[1] - x[0] > y[1] - y[0];
  const [start, end] = runsEast ? x : y;
  const edge = (index: number) => start + Math.floor(((end - start) * index) / tops.length);
  return tops.flatMap((top, index) => {
    const along: Span = [edge(index), edge(index + 1)];
    return box('ice', runsEast ? along : x, runsEast ? y : along, [bottom, top]);
  });
}

/** Two beds, one over the other, with their backs on `at`. */
export function bunk(at: Point, facing: Compass): Piece[] {
  const bed = (z: number) => [
    box('planks', [0, 44], [-52, 52], [z, z + 8]),
    box('cloth', [2, 42], [-52, 26], [z + 8, z + 18]),
    box('linen', [2, 42], [26, 52], [z + 8, z + 21]),
  ];
  const ends = [-58, 52].map((y) => box('logs', [0, 46], [y, y + 6], [0, 96]));
  return place([...bed(6), ...bed(58), ...ends], at, facing);
}

/** A tracked tractor. */
export function snowcat(at: Point, facing: Compass): Piece[] {
  const track = (y: Span) =>
    hull('steel', [
      ...atHeight(rectangle([-72, 72], y), 0),
      ...atHeight(rectangle([-88, 88], y), 16),
      ...atHeight(rectangle([-76, 76], y), 32),
    ]);
  const parts = [
    track([-56, -28]),
    track([28, 56]),
    box('safety', [-80, 80], [-40, 40], [8, 40]),
    box('paint', [16, 72], [-36, 36], [40, 60]),
    box('paint', [-72, 16], [-40, 40], [40, 124]),
    prop('window', [16, 0, 92], 60, EAST),
    prop('window', [-28, 40, 88], 60, NORTH),
    prop('window', [-28, -40, 88], 60, SOUTH),
    ...[-22, 22].map((y) => prop('porthole', [72, y, 50], 9, EAST)),
    ...[-54, -18, 18, 54].flatMap((x) => [
      prop('wheel', [x, 56, 16], 13, NORTH),
      prop('wheel', [x, -56, 16], 13, SOUTH),
    ]),
  ];
  return place(parts, at, facing);
}
