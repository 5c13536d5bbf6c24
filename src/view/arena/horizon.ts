// What lies beyond an arena: hills, forest and mountains on land, or bergs at sea; and clouds or stars.

import { rgb } from '../math/color.ts';
import { TAU } from '../math/easing.ts';
import type { Triple } from '../math/vec3.ts';
import type { Modeller } from './modeller.ts';
import type { Mood } from './moods.ts';
import { pineTree } from './nature-props.ts';
import { DEEP_ICE, PALE_ICE, SNOW, WHITE } from './palette.ts';
import type { Site } from './solids.ts';
import { between, centreOf, chance, heading, normalOf, plus, scaled, series, UP } from './triples.ts';

const CRAG = rgb(0x7f8ee0);
/** Farther than the mountains. Only what glows is kept out of the fog there. */
const SKY_DISTANCE = 14_000;
const HILL_SPOKES = 56;
/** How far each ring of hills lies beyond the arena, and how high it may stand above the cliffs. */
const HILL_RINGS = [
  [60, 0],
  [320, 50],
  [700, 150],
  [1300, 260],
  [2200, 300],
  [4200, 0],
];

/** A rough cone of flat faces, whose colour depends on each face's height and slope. */
function peak(
  model: Modeller,
  seed: number,
  radius: number,
  profile: number[][],
  paint: (share: number, slope: number) => Triple,
): void {
  const sides = 9;
  const top = profile[profile.length - 1][1];
  const point = (ring: number, side: number): Triple => {
    const [width, height] = profile[ring];
    const random = (nth: number) => chance(seed, ring * sides + (side % sides), nth) - 0.5;
    const spoke = heading((((side % sides) + ring / 2 + 0.5 * random(0)) / sides) * TAU);
    return plus(
      scaled(spoke, radius * width * (1 + 0.4 * random(1))),
      UP,
      height + (width && ring ? 0.2 * top * random(2) : 0),
    );
  };
  for (let cell = 0; cell < sides * (profile.length - 1); cell++) {
    const [ring, side] = [Math.floor(cell / sides), cell % sides];
    const [a, b, c, d] = [
      point(ring, side),
      point(ring, side + 1),
      point(ring + 1, side + 1),
      point(ring + 1, side),
    ];
    for (const face of [
      [a, b, d],
      [b, c, d],
    ])
      model.polygon(face, paint(centreOf(face)[2] / top, normalOf(face)[2]));
  }
}

function addMountains(model: Modeller, centre: Triple, reach: number): void {
  const count = 22;
  for (let index = 0; index < count; index++) {
    const height = 1300 + 1700 * chance(index, 1) ** 2;
    const distance = reach + 3600 + 2400 * chance(index, 2);
    model.place(plus(centre, heading(((index + 0.6 * chance(index)) / count) * TAU), distance));
    const profile = [
      [1, 0],
      [0.68, 0.3 * height],
      [0.42, 0.56 * height],
      [0.2, 0.8 * height],
      [0, height],
    ];
    peak(model, index, 900 + 0.5 * height, profile, (share) => (share > 0.5 ? SNOW : CRAG));
  }
}

/** Snowy hills that start at the top of the cliffs, with a forest on them. */
function addHills(model: Modeller, { scenery: { min, max }, drawn }: Site): void {
  const cliffs = drawn.filter((solid) =>
    [0, 1].some((axis) => solid.min[axis] < min[axis] || solid.max[axis] > max[axis]),
  );
  const centre = between(min, max, 0.5);
  const point = (ring: number, spoke: number): Triple => {
    const [east, north] = heading(((spoke % HILL_SPOKES) / HILL_SPOKES) * TAU);
    const square = Math.max(Math.abs(east), Math.abs(north));
    const beyond = (gap: number): Triple => [
      centre[0] + (east / square) * (max[0] - centre[0] + gap),
      centre[1] + (north / square) * (max[1] - centre[1] + gap),
      0,
    ];
    const [x, y] = beyond(0);
    const tops = cliffs
      .filter((cliff) => cliff.isNear(x, y, cliff.min[2], 200))
      .map((cliff) => cliff.max[2] - 12);
    const shelf = tops.length > 0 ? Math.min(...tops) : min[2];
    const [gap, rise] = HILL_RINGS[ring];
    return plus(beyond(gap), UP, shelf + rise * (0.3 + 0.7 * chance(ring, (spoke % HILL_SPOKES) >> 1)));
  };
  const grid = HILL_RINGS.map((_, ring) => series(HILL_SPOKES + 1, (spoke) => point(ring, spoke)));
  for (let ring = 0; ring < grid.length - 1; ring++) {
    for (let spoke = 0; spoke < HILL_SPOKES; spoke++) {
      const [a, b, c, d] = [
        grid[ring][spoke],
        grid[ring + 1][spoke],
        grid[ring + 1][spoke + 1],
        grid[ring][spoke + 1],
      ];
      model.place().polygon([a, b, c], SNOW);
      model.polygon([a, c, d], SNOW);
      if (ring > 2 || chance(spoke >> 1, 7) * chance(ring, spoke) < 0.14) continue;
      model.place(between(between(a, b, chance(ring, spoke, 1)), c, 0.5 * chance(ring, spoke, 2)));
      pineTree(model, 200 + 180 * chance(ring, spoke, 3), false, chance(ring, spoke, 4));
    }
  }
}

function addBergs(model: Modeller, centre: Triple, reach: number): void {
  const count = 44;
  for (let index = 0; index < count; index++) {
    const remoteness = chance(index, 3);
    const radius = 110 + 700 * remoteness * chance(index, 4);
    const height = index % 3 ? radius * (0.6 + chance(index, 5)) : 36;
    model.place(plus(centre, heading((index / count) * TAU), reach + radius + 3000 * remoteness));
    const profile = [
      [1, -30],
      [0.85, 0.55 * height],
      [0.45, 0.85 * height],
      [0, height],
    ];
    peak(model, index, radius, profile, (share, slope) =>
      slope > 0.62 ? SNOW : between(DEEP_ICE, PALE_ICE, share + 0.2),
    );
  }
}

function addClouds(model: Modeller, mood: Mood): void {
  const count = 15;
  const color = between([1, 1, 1], mood.fogColor, 0.2);
  for (let index = 0; index < count; index++) {
    const yaw = ((index + chance(index, 6)) / count) * TAU;
    model.place(
      scaled(heading(yaw, 0.26 + 0.36 * chance(index, 7)), 8000),
      (yaw * 360) / TAU,
      200 + 170 * chance(index, 8),
    );
    for (let puff = -2; puff <= 2; puff++) {
      const radius = 1.25 - 0.3 * Math.abs(puff) + 0.3 * chance(index, puff);
      const profile = [
        [0, -0.3],
        [0.8, -0.25],
        [1, 0.15],
        [0.88, 0.6],
        [0.5, 0.92],
        [0, 1.02],
      ];
      model.lathe(
        [chance(puff, index), puff * 1.05, 0],
        profile.map(([out, up]) => [out * radius, up * radius]),
        color,
        { sides: 10, glow: 0.8 },
      );
    }
  }
}

function addDisc(model: Modeller, direction: Triple, radius: number, sides: number, color: Triple): void {
  const turning = { axis: scaled(direction, -1), sides, glow: 1, faceted: sides < 6 };
  model.place().lathe(
    scaled(direction, SKY_DISTANCE),
    [
      [radius, 0],
      [0, 0],
    ],
    color,
    turning,
  );
}

function addStars(model: Modeller, mood: Mood): void {
  for (let star = 0; star < 260; star++) {
    const direction = heading(chance(star) * TAU, Math.asin(0.12 + 0.87 * chance(star, 1)));
    addDisc(
      model,
      direction,
      16 + 26 * chance(star, 2) ** 3,
      4,
      between(mood.lowSky, WHITE, 0.5 + 0.5 * chance(star, 3)),
    );
  }
}

/** Yields between its parts. */
export function* addHorizon(model: Modeller, site: Site, mood: Mood, seaLevel?: number): Generator<void> {
  const { min, max } = site.scenery;
  const [x, y] = between(min, max, 0.5);
  const reach = Math.hypot(max[0] - x, max[1] - y);
  addMountains(model, [x, y, min[2]], reach + (seaLevel === undefined ? 0 : 2000));
  yield;
  if (seaLevel === undefined) addHills(model, site);
  else addBergs(model, [x, y, seaLevel], reach);
  yield;
  addDisc(model, mood.sunDirection, 620, 28, between(mood.sunGlow, [1, 1, 0.94], 0.9));
  (mood.night ? addStars : addClouds)(model, mood);
}
