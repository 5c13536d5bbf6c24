// Each model is built around the origin, facing +X, in a modeller that is already placed.

import type { Prop } from '../../level/arenas/scenery.ts';
import { rgb } from '../math/color.ts';
import type { Triple } from '../math/vec3.ts';
import { arc, type Modeller, type Ring } from './modeller.ts';
import { DEEP_ICE, LAMPLIGHT, NAVY, ORANGE, PALE_ICE, SNOW, TIMBER, teamColor, WARM } from './palette.ts';
import type { PropContext } from './props.ts';
import { between, chance, heading, scaled, UP } from './triples.ts';

const NEEDLES = rgb(0x1fa67e);
const YOUNG_NEEDLES = rgb(0x52c878);

/** Tiers of branches, each under a cape of snow. */
export function pineTree(model: Modeller, height: number, isNear: boolean, random: number): void {
  const green = between(NEEDLES, YOUNG_NEEDLES, random);
  const tiers = isNear ? 4 : 3;
  for (let tier = 0; tier < tiers; tier++) {
    const share = tier / tiers;
    // Branches that stood out from the solid cone would hide what a camera or a beam has a clear line to.
    const radius = height * (0.215 - 0.16 * share);
    const foot = height * (0.12 + 0.8 * share);
    const rise = Math.min(height - foot, (1.3 * height) / tiers);
    const profile: Ring[] = [
      [0, foot + rise * 0.2, scaled(green, 0.6)],
      [radius, foot, green],
      [radius * 0.72, foot + rise * 0.3, SNOW],
      [0, foot + rise],
    ];
    const scallop = (ring: number) => (profile[ring + (isNear ? 0 : 1)][0] > 0 ? rise * 0.13 : 0);
    model.lathe([0, 0, 0], profile.slice(isNear ? 0 : 1), green, { sides: isNear ? 14 : 8, scallop });
  }
}

export function pine({ model }: PropContext, { size, at }: Prop): void {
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
  pineTree(model, size, true, chance(at[0], at[1]));
}

export function snowman({ model }: PropContext, { team }: Prop): void {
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

export function crystal({ model, lamps, motes }: PropContext, { size, team }: Prop): void {
  const tint = team < 0 ? DEEP_ICE : teamColor(team);
  const vary = (color: Triple, ring: number, side: number) =>
    between(color, SNOW, 0.55 * chance(ring, side, size) ** 2 + 0.12 * (side % 2));
  const shard = (base: Triple, axis: Triple, radius: number, length: number) => {
    const profile: Ring[] = [
      [radius * 0.8, -32, tint],
      [radius, length * 0.45, between(tint, SNOW, 0.25)],
      [radius * 0.72, length * 0.82, between(tint, SNOW, 0.55)],
      [0, length],
    ];
    model.lathe(base, profile, tint, {
      sides: 6,
      faceted: true,
      glow: 0.6,
      axis,
      vary,
      scallop: (ring) => (ring % 3 ? length * 0.06 : 0),
    });
  };
  shard([0, 0, 0], UP, size * 0.135, size);
  for (let index = 0; index < 7; index++) {
    const yaw = index * 0.9 + 0.5;
    shard(
      scaled(heading(yaw), size * 0.115),
      heading(yaw, 1.48),
      size * 0.058,
      size * (0.24 + 0.42 * chance(index, size)),
    );
  }
  lamps.push({
    at: model.toWorld([0, 0, Math.min(90, size / 2)]),
    color: scaled(tint, 0.7),
    reach: 150 + size / 3,
  });
  for (let spark = 0; spark < 10; spark++) {
    const at = model.toWorld(scaled(heading(spark, chance(spark)), size * 0.26));
    motes.push({
      at,
      radius: 4,
      color: PALE_ICE,
      opacity: 1,
      travel: [0, 0, size * 0.6],
      seconds: 6,
      wander: 5,
    });
  }
}

export function igloo({ model, lamps }: PropContext, { size, team }: Prop): void {
  const vary = (color: Triple, ring: number, side: number) =>
    ring === 4
      ? teamColor(team)
      : between(color, PALE_ICE, (ring % 2) * 0.3 + 0.6 * chance(ring, (side + ring) >> 1));
  model.lathe([0, 0, 0], arc(size, 14).slice(7), SNOW, { sides: 18, faceted: true, glow: 0.25, vary });
  for (const side of [-1, 1]) {
    const [base, axis]: Triple[] = [
      [side * (size - 30), 0, 22],
      [side, 0, 0],
    ];
    model.lathe(
      base,
      [
        [44, 0],
        [44, 32],
        [34, 34],
        [34, 31, teamColor(team)],
        [0, 31],
      ],
      SNOW,
      { axis, sides: 16, glow: 0.4 },
    );
    model.lathe(
      [base[0], 0, 38],
      [
        [10, 32],
        [0, 33],
      ],
      LAMPLIGHT,
      { axis, glow: 1 },
    );
    model.ball([side * (size + 2), 22, 20], 3, NAVY, { sides: 6 });
    lamps.push({ at: model.toWorld([side * (size + 40), 0, 50]), color: WARM, reach: 220 });
  }
}
