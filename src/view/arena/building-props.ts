// Each model is built around the origin, facing +X, in a modeller that is already placed.

import type { Prop } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import { arc, type Ring } from './modeller.ts';
import {
  LAMPLIGHT,
  LIME,
  NAVY,
  ORANGE,
  PINK,
  SNOW,
  TEAL,
  teamColor,
  WARM,
  WHITE,
  YELLOW,
} from './palette.ts';
import { SIGN_ASPECT } from './patterns.ts';
import type { PropContext } from './props.ts';
import { chance, FORWARD, heading, ORIGIN, plus, series } from './triples.ts';

const GLASS = rgb(0x8fdcff);

export function ceilingLight(context: PropContext, { size }: Prop): void {
  const radius = size / 2;
  context.model.lathe(
    ORIGIN,
    [
      [0, -9],
      [radius * 0.6, -8],
      [radius - 4, -4],
    ],
    rgb(0xfff6d8),
    { glow: 1, sides: 16 },
  );
  context.model.lathe(
    ORIGIN,
    [
      [radius - 4, -5],
      [radius, -5],
      [radius, 0],
    ],
    YELLOW,
    { sides: 16 },
  );
  context.lamps.push({ at: context.model.toWorld([0, 0, -44]), color: WARM, reach: 380 });
}

export function windowPane({ model }: PropContext, { size }: Prop): void {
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

export function porthole({ model }: PropContext, { size }: Prop): void {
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

export function wheel({ model }: PropContext, { size }: Prop): void {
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

export function signBoard({ model }: PropContext, { size }: Prop): void {
  const [half, rise] = [size / 2 + 2.5, size / SIGN_ASPECT / 2 + 2.5];
  model.box([0, -half, -rise], [4, half, rise], WHITE);
}

export function screens({ model }: PropContext, { size }: Prop): void {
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

export function dome({ model }: PropContext, { size, team }: Prop): void {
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

export function tank({ model }: PropContext, { size }: Prop): void {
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

export function lighthouse(context: PropContext, { size }: Prop): void {
  const { model } = context;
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
  context.lamps.push({ at: model.toWorld([0, 0, 150]), color: WARM, reach: 440 });
  context.motes.push({
    at: model.toWorld([0, 0, gallery + 34]),
    radius: 210,
    color: LAMPLIGHT,
    opacity: 0.8,
  });
}

export function helipad({ model }: PropContext, { size }: Prop): void {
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
