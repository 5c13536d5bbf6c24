// Each model is built around the origin, facing +X, in a modeller that is already placed.

import type { Prop } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import type { Modeller, Ring } from './modeller.ts';
import { DEEP_ICE, NAVY, ORANGE, PALE_ICE, PINK, SNOW, TIMBER, teamColor } from './palette.ts';
import type { Stage } from './props.ts';
import { between, chance, heading, scaled } from './triples.ts';

const NEEDLES = rgb(0x1fa67e);
const YOUNG_NEEDLES = rgb(0x52c878);

/** Tiers of branches, each under a cape of snow. */
export function pineTree(model: Modeller, height: number, tiers: number, sides: number, luck: number): void {
  const green = between(NEEDLES, YOUNG_NEEDLES, luck);
  for (let tier = 0; tier < tiers; tier++) {
    const share = tier / tiers;
    const radius = height * (0.28 - 0.2 * share);
    const foot = height * (0.1 + 0.84 * share);
    const rise = Math.min(height - foot, (1.5 * height) / tiers);
    const profile: Ring[] = [
      [0, foot, scaled(green, 0.6)],
      [radius, foot, green],
      [radius * 0.74, foot + rise * 0.3, SNOW],
      [0, foot + rise],
    ];
    model.lathe([0, 0, 0], profile, green, { sides });
  }
}

export function pine({ model }: Stage, { size, at }: Prop): void {
  model.lathe(
    [0, 0, 0],
    [
      [size * 0.07, -40],
      [size * 0.05, size * 0.12],
    ],
    TIMBER,
    { sides: 8 },
  );
  model.lathe(
    [0, 0, 0],
    [
      [size * 0.24, -40],
      [size * 0.2, 4],
      [size * 0.1, 14],
      [0, 16],
    ],
    SNOW,
    { sides: 10 },
  );
  pineTree(model, size, 4, 10, chance(at[0], at[1]));
}

export function snowman({ model }: Stage, { team }: Prop): void {
  model.ball([0, 0, 18], 27, SNOW, { sides: 14 });
  model.ball([0, 0, 50], 20, SNOW, { sides: 14 });
  model.ball([0, 0, 76], 14, SNOW, { sides: 14 });
  model.lathe(
    [0, 0, 62],
    [
      [15, 0],
      [17, 3],
      [12, 7],
    ],
    teamColor(team),
  );
  model.lathe(
    [0, 0, 86],
    [
      [0, 0],
      [16, 0],
      [16, 2],
      [10, 2, teamColor(team)],
      [10, 6, NAVY],
      [11, 16],
      [0, 16],
    ],
    NAVY,
  );
  model.lathe(
    [12, 0, 76],
    [
      [3, 0],
      [0, 15],
    ],
    ORANGE,
    { axis: [1, 0, 0], sides: 6 },
  );
  for (const side of [-1, 1]) {
    model.ball([12, 5 * side, 81], 2, NAVY, { sides: 6 });
    model.ball([19.5, 0, 50 + 5 * side], 2.2, NAVY, { sides: 6 });
    model.tube(
      [
        [0, 16 * side, 54],
        [2, 32 * side, 60],
        [4, 40 * side, 72],
      ],
      () => 1.6,
      TIMBER,
    );
  }
}

export function crystal({ model, lamps, sprites }: Stage, { size, team }: Prop): void {
  const tint = team < 0 ? DEEP_ICE : between(teamColor(team), PINK, 0.15);
  const shard = (radius: number, length: number): Ring[] => [
    [radius * 0.9, -32, tint],
    [radius, length * 0.25, between(tint, PALE_ICE, 0.3)],
    [radius * 1.05, length * 0.5, between(tint, PALE_ICE, 0.55)],
    [radius, length * 0.76, PALE_ICE],
    [0, length],
  ];
  const finish = { sides: 6, faceted: true, glow: 0.3 };
  model.lathe([0, 0, 0], shard(size / 6, size), tint, finish);
  for (let index = 0; index < 6; index++) {
    const axis = heading(index * 1.05 + 0.5, 1.36 - 0.08 * (index % 2));
    const base = scaled(heading(index * 1.05 + 0.5), size * 0.11);
    model.lathe(base, shard(size * 0.05, size * (0.16 + 0.2 * chance(index, size))), tint, {
      ...finish,
      axis,
    });
  }
  lamps.push({
    at: model.toWorld([0, 0, Math.min(90, size / 2)]),
    color: scaled(tint, 0.7),
    reach: 150 + size / 3,
  });
  for (let spark = 0; spark < 12; spark++) {
    const at = model.toWorld(scaled(heading(spark, chance(spark)), size * 0.26));
    sprites.push({
      at,
      radius: 6,
      color: PALE_ICE,
      opacity: 1,
      travel: [0, 0, size * 0.6],
      seconds: 6,
      wander: 5,
    });
  }
}
