// Each model is built around the origin, facing +X, in a modeller that is already placed.

import type { Prop } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import { TAU } from '../math/easing.ts';
import type { Triple } from '../math/vec3.ts';
import type { Ring } from './modeller.ts';
import { LAMPLIGHT, LIME, NAVY, ORANGE, PINK, SNOW, teamColor, WARM, WHITE, YELLOW } from './palette.ts';
import type { PropContext } from './props.ts';
import { between, FORWARD, heading, lengthOf, minus, ORIGIN, plus, scaled, series, UP } from './triples.ts';

const VIOLET = rgb(0x9a5cff);

function bulb({ model, lamps, motes }: PropContext, at: Triple, reach: number, halo: number): void {
  lamps.push({ at: model.toWorld(at), color: WARM, reach });
  motes.push({
    at: model.toWorld(at),
    radius: halo,
    color: between(LAMPLIGHT, ORANGE, 0.4),
    opacity: 0.75,
  });
}

/** The team's badge, in the upright plane along X: a circle or a triangle. */
function badge(team: number, radius: number): [number, number][] {
  const sides = team === 1 ? 3 : 12;
  const reach = team === 1 ? radius * 1.2 : radius;
  return series(sides, (side) => [
    Math.sin((side / sides) * TAU) * reach,
    Math.cos((side / sides) * TAU) * reach,
  ]);
}

export function flag({ model }: PropContext, { size, team }: Prop): void {
  model.lathe(
    ORIGIN,
    [
      [3, -8],
      [2, size],
    ],
    WHITE,
    { sides: 6 },
  );
  model.ball([0, 0, size + 3], 5, YELLOW, { sides: 8 });
  // One wind blows through the whole arena, whichever way the flag's half is turned.
  model.place(model.toWorld([0, 0, size - 32]), 60);
  const cloth = (corners: Triple[], color: Triple) =>
    model.cloth(corners, color, { glow: 0.45, sway: corners.map(([x]) => x / 10) });
  for (let x = 0; x < 84; x += 12)
    cloth(
      [
        [x, 0, -26],
        [x + 12, 0, -26],
        [x + 12, 0, 26],
        [x, 0, 26],
      ],
      teamColor(team),
    );
  for (const side of [-1.5, 1.5])
    cloth(
      badge(team, 14).map(([x, z]) => [40 + x, side, z - 1]),
      WHITE,
    );
}

export function lamp(context: PropContext, { size }: Prop): void {
  const { model } = context;
  model.lathe(
    ORIGIN,
    [
      [7, -8],
      [6, 12],
      [3, 18],
      [3, size - 24],
      [9, size - 20],
      [0, size - 20],
    ],
    NAVY,
    { sides: 8 },
  );
  model.lathe(
    [0, 0, size - 20],
    [
      [7, 0],
      [11, 20],
    ],
    LAMPLIGHT,
    { sides: 6, glow: 1 },
  );
  model.lathe(
    [0, 0, size],
    [
      [0, 0],
      [15, 0],
      [13, 4, SNOW],
      [8, 10],
      [0, 13],
    ],
    NAVY,
    { sides: 8 },
  );
  bulb(context, [0, 0, size - 10], 340, 56);
}

export function pad({ model, lamps, motes }: PropContext, { size }: Prop): void {
  model.lathe(
    ORIGIN,
    [
      [size + 4, 0],
      [size, 5],
      [size - 6, 5],
      [size - 8, 2],
    ],
    YELLOW,
    { sides: 20, glow: 0.6 },
  );
  const rings = series(
    6,
    (ring): Ring => [(size - 7) * (1 - ring / 5), 2.5 + ring * 0.4, ring % 2 ? NAVY : LIME],
  );
  model.lathe(ORIGIN, rings, LIME, { sides: 20, glow: 1 });
  lamps.push({ at: model.toWorld([0, 0, 40]), color: scaled(LIME, 0.6), reach: 170 });
  for (let spark = 0; spark < 40; spark++) {
    const at = model.toWorld(scaled(heading(spark), size - 10));
    motes.push({ at, radius: 3, color: LIME, opacity: 1, covers: true, travel: [0, 0, 130], seconds: 0.9 });
  }
  for (const z of [44, 68]) {
    for (const along of [FORWARD, [0, 1, 0] as const]) {
      for (const side of [-16, 16]) {
        const wing = [
          [0, 0],
          [side, -14],
          [side, -4],
          [0, 10],
        ].map(([out, up]) => plus([0, 0, z + up], along, out));
        model.cloth(wing, LIME, { glow: 1, sway: [2, 2, 2, 2] });
      }
    }
  }
}

export function portal({ model, lamps, motes }: PropContext, { size }: Prop): void {
  const centre: Triple = [0, 0, size - 8];
  const around = (angle: number, radius: number) =>
    plus(centre, [0, Math.cos(angle), Math.sin(angle)], radius);
  model.tube(
    series(25, (step) => around((step / 24 - 0.25) * TAU, size)),
    () => 12,
    WHITE,
    { sides: 8, axis: FORWARD, glow: 0.3 },
  );
  for (const side of [-1, 1]) {
    model.box([-12, side * 62 - 12, 0], [12, side * 62 + 12, 40], NAVY);
    const rings = series(
      8,
      (ring): Ring => [
        (size - 8) * (1 - ring / 7),
        1,
        between(ring % 2 ? VIOLET : PINK, WHITE, (ring / 7) ** 2),
      ],
    );
    model.lathe(centre, rings, VIOLET, { axis: [side, 0, 0], sides: 24, glow: 1 });
    for (let spark = 0; spark < 24; spark++) {
      const at = model.toWorld(plus(around(spark, size), FORWARD, side * 60));
      motes.push({
        at,
        radius: 3,
        color: PINK,
        opacity: 1,
        covers: true,
        travel: minus(model.toWorld(centre), at),
        seconds: 1.4,
      });
    }
  }
  lamps.push({ at: model.toWorld([30, 0, 60]), color: [0.8, 0.1, 0.7], reach: 300 });
}

/** Points about `step` apart on a line that hangs from a prop's two ends. */
function slackLine({ at, to = at }: Prop, step: number, sag: number): Triple[] {
  const count = Math.ceil(lengthOf(minus(to, at)) / step);
  return series(count + 1, (index) =>
    plus(between(at, to, index / count), UP, -sag * Math.sin((index / count) * Math.PI)),
  );
}

export function bunting({ model }: PropContext, prop: Prop): void {
  const line = slackLine(prop, 24, 22);
  model.place().tube(line, () => 0.9, NAVY, { sides: 3 });
  line.slice(1).forEach((end, index) => {
    const tip = plus(between(line[index], end, 0.5), UP, -22);
    const color = [YELLOW, teamColor(prop.team), WHITE, PINK][index % 4];
    model.cloth([between(line[index], end, 0.15), tip, end], color, { glow: 0.5, sway: [0, 4, 0] });
  });
}

export function buoys({ model, motes }: PropContext, prop: Prop): void {
  const line = slackLine(prop, 160, 0);
  model.place().tube(
    line.map((at) => plus(at, UP, 22)),
    () => 1.6,
    YELLOW,
    { sides: 3, glow: 0.6 },
  );
  for (const at of line.slice(1)) {
    model.lathe(
      at,
      [
        [13, -4],
        [15, 6],
        [8, 16, WHITE],
        [5, 28, ORANGE],
        [3, 40],
        [0, 42],
      ],
      ORANGE,
      { sides: 7, glow: 0.5 },
    );
    motes.push({ at: plus(at, UP, 46), radius: 22, color: LAMPLIGHT, opacity: 1 });
  }
}
