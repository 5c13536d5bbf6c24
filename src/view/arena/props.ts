// Each model is built around the origin, facing +X, in a modeller that is already placed.

import type { Prop, PropKind } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import { TAU } from '../math/easing.ts';
import type { Triple } from '../math/vec3.ts';
import type { Lamp } from './lighting.ts';
import { arc, type Modeller, type Ring } from './modeller.ts';
import { crystal, igloo, pine, snowman } from './nature-props.ts';
import { LAMPLIGHT, NAVY, ORANGE, PINK, SNOW, TEAL, teamColor, WARM, WHITE, YELLOW } from './palette.ts';
import { SIGN_ASPECT } from './patterns.ts';
import type { Sprite } from './sprites.ts';
import { between, chance, heading, lengthOf, minus, plus, scaled, series, UP } from './triples.ts';

/** What a prop can add to an arena. */
export interface Stage {
  model: Modeller;
  lamps: Lamp[];
  sprites: Sprite[];
}

const ORIGIN: Triple = [0, 0, 0];
const FORWARD: Triple = [1, 0, 0];

const GLASS = rgb(0x8fdcff);
const LIME = rgb(0x9dff5c);
const VIOLET = rgb(0x9a5cff);

function bulb({ model, lamps, sprites }: Stage, at: Triple, reach: number, halo: number): void {
  lamps.push({ at: model.toWorld(at), color: WARM, reach });
  sprites.push({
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

function flag({ model }: Stage, { size, team }: Prop): void {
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

function lamp(stage: Stage, { size }: Prop): void {
  const { model } = stage;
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
  bulb(stage, [0, 0, size - 10], 340, 56);
}

function ceilingLight(stage: Stage, { size }: Prop): void {
  const radius = size / 2;
  stage.model.lathe(
    ORIGIN,
    [
      [0, -9],
      [radius * 0.6, -8],
      [radius - 4, -4],
    ],
    rgb(0xfff6d8),
    { glow: 1, sides: 16 },
  );
  stage.model.lathe(
    ORIGIN,
    [
      [radius - 4, -5],
      [radius, -5],
      [radius, 0],
    ],
    YELLOW,
    { sides: 16 },
  );
  stage.lamps.push({ at: stage.model.toWorld([0, 0, -44]), color: WARM, reach: 380 });
}

function windowPane({ model }: Stage, { size }: Prop): void {
  const half = size / 2;
  model.box([0, -half - 4, -24], [2, half + 4, 24], NAVY);
  for (const [left, right] of [
    [-half, -1.5],
    [1.5, half],
  ]) {
    model.polygon(
      [
        [2.5, left, -20],
        [2.5, right, -20],
        [2.5, right, 20],
        [2.5, left, 20],
      ],
      GLASS,
      { glow: 0.8 },
    );
    model.polygon(
      [
        [3, left + 3, -12],
        [3, left + 9, -12],
        [3, left + 21, 14],
        [3, left + 15, 14],
      ],
      WHITE,
      { glow: 0.8 },
    );
  }
  model.box([0, -half - 7, -28], [6, half + 7, -23], WHITE);
}

function porthole({ model }: Stage, { size }: Prop): void {
  const turning = { axis: FORWARD, sides: 16 };
  model.lathe(
    ORIGIN,
    [
      [size, 0],
      [size - 1, 4],
      [size - 5, 4],
      [size - 6, 1],
    ],
    YELLOW,
    turning,
  );
  model.lathe(
    ORIGIN,
    [
      [size - 5, 1.5],
      [0, 3],
    ],
    GLASS,
    { ...turning, glow: 0.8 },
  );
  model.lathe(
    [3, -size * 0.25, size * 0.25],
    [
      [size * 0.16, 0],
      [0, 0.5],
    ],
    WHITE,
    { axis: FORWARD, sides: 8, glow: 1 },
  );
}

function wheel({ model }: Stage, { size }: Prop): void {
  model.lathe(
    ORIGIN,
    [
      [size, 0],
      [size - 2, 3, NAVY],
      [size / 2, 2, YELLOW],
      [0, 4],
    ],
    YELLOW,
    { axis: FORWARD },
  );
}

function signBoard({ model }: Stage, { size }: Prop): void {
  const [half, rise] = [size / 2 + 2.5, size / SIGN_ASPECT / 2 + 2.5];
  model.box([0, -half, -rise], [4, half, rise], WHITE);
}

function screens({ model }: Stage, { size }: Prop): void {
  [TEAL, LIME, PINK].forEach((color, index) => {
    const middle = ((index - 1) * size) / 3;
    model.box([0, middle - 14, 4], [6, middle + 14, 30], WHITE);
    model.box([6, middle - 12, 7], [6.5, middle + 12, 28], NAVY);
    model.box([12, middle - 10, 0], [24, middle + 10, 2], WHITE);
    for (let y = middle - 10; y < middle + 10; y += 4) {
      model.box([6.5, y, 9], [7, y + 3, 12 + 14 * chance(y, index)], color, { glow: 1 });
    }
  });
}

function dome({ model }: Stage, { size, team }: Prop): void {
  const radius = size * 0.9;
  model.lathe(
    ORIGIN,
    [
      [radius, 0],
      [radius, 12, teamColor(team)],
      [radius, size * 0.6, NAVY],
      [radius + 3, size * 0.6],
      [radius + 3, size * 0.68],
      [0, size * 0.68],
    ],
    NAVY,
    { sides: 16 },
  );
  model.lathe([0, 0, size * 1.08], arc(size, 9).slice(3), WHITE, { sides: 16, faceted: true, glow: 0.3 });
  model.lathe(
    [0, 0, size * 2.05],
    [
      [2, 0],
      [1, 44],
    ],
    NAVY,
    { sides: 4 },
  );
  model.ball([0, 0, size * 2.05 + 46], 6, teamColor(team), { sides: 8, glow: 1 });
}

function tank({ model }: Stage, { size }: Prop): void {
  const profile: Ring[] = [
    [1, -0.2],
    [1, 0.2, ORANGE],
    [1, 1.1, WHITE],
    [1, 1.5, ORANGE],
    [1, 2.2, SNOW],
    [1.04, 2.3],
    [0.9, 2.48],
    [0.5, 2.56],
    [0, 2.58],
  ];
  model.lathe(
    ORIGIN,
    profile.map(([radius, height, color]) => [radius * size, height * size, color]),
    NAVY,
    { sides: 16 },
  );
}

function lighthouse(stage: Stage, { size }: Prop): void {
  const { model } = stage;
  const gallery = size - 100;
  const stripes = series(7, (band): Ring => [62 - band * 3.4, (band * gallery) / 6, band % 2 ? WHITE : PINK]);
  model.lathe(
    ORIGIN,
    [
      [66, 0],
      [66, 14],
      [58, 14],
    ],
    NAVY,
    { sides: 20 },
  );
  model.lathe(ORIGIN, stripes, WHITE, { sides: 20, glow: 0.3 });
  model.lathe(
    [0, 0, gallery],
    [
      [40, -14],
      [56, 0],
      [56, 10],
      [0, 10],
    ],
    NAVY,
    { sides: 20 },
  );
  model.lathe(
    [0, 0, gallery],
    [
      [32, 10],
      [32, 58],
    ],
    LAMPLIGHT,
    { glow: 1 },
  );
  model.lathe(
    [0, 0, gallery],
    [
      [0, 56],
      [46, 56, PINK],
      [26, 82],
      [4, 96],
      [0, 116],
    ],
    NAVY,
    { sides: 16, glow: 0.3 },
  );
  for (let bar = 0; bar < 6; bar++) {
    model.lathe(
      plus([0, 0, gallery], heading(bar * 1.047), 33),
      [
        [2, 10],
        [2, 58],
      ],
      NAVY,
      { sides: 4 },
    );
  }
  stage.lamps.push({ at: model.toWorld([0, 0, 150]), color: WARM, reach: 440 });
  stage.sprites.push({
    at: model.toWorld([0, 0, gallery + 34]),
    radius: 210,
    color: LAMPLIGHT,
    opacity: 0.8,
  });
}

function helipad({ model }: Stage, { size }: Prop): void {
  model.lathe(
    [0, 0, 0.6],
    [
      [size, 0],
      [size - 10, 0, NAVY],
      [size / 2, 0],
      [0, 0],
    ],
    YELLOW,
    { sides: 28 },
  );
  for (const y of [-44, 28]) model.box([-56, y, 0], [56, y + 16, 1.2], WHITE);
  model.box([-8, -28, 0], [8, 28, 1.2], WHITE);
}

function pad({ model, lamps, sprites }: Stage, { size }: Prop): void {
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
    sprites.push({ at, radius: 3, color: LIME, opacity: 1, covers: true, travel: [0, 0, 130], seconds: 0.9 });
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

function portal({ model, lamps, sprites }: Stage, { size }: Prop): void {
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
      sprites.push({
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

function bunting({ model }: Stage, prop: Prop): void {
  const line = slackLine(prop, 24, 22);
  model.place().tube(line, () => 0.9, NAVY, { sides: 3 });
  line.slice(1).forEach((end, index) => {
    const tip = plus(between(line[index], end, 0.5), UP, -22);
    const color = [YELLOW, teamColor(prop.team), WHITE, PINK][index % 4];
    model.cloth([between(line[index], end, 0.15), tip, end], color, { glow: 0.5, sway: [0, 4, 0] });
  });
}

function buoys({ model, sprites }: Stage, prop: Prop): void {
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
    sprites.push({ at: plus(at, UP, 46), radius: 22, color: LAMPLIGHT, opacity: 1 });
  }
}

const MODELS: Record<PropKind, (stage: Stage, prop: Prop) => void> = {
  pine,
  snowman,
  igloo,
  crystal,
  flag,
  lamp,
  ceilingLight,
  window: windowPane,
  porthole,
  wheel,
  sign: signBoard,
  console: screens,
  dome,
  tank,
  lighthouse,
  helipad,
  pad,
  portal,
  bunting,
  buoys,
};

export function addProp(stage: Stage, prop: Prop): void {
  stage.model.place(prop.at, prop.yaw);
  MODELS[prop.kind](stage, prop);
}
