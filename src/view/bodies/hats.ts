import type { Matrix } from '../math/matrix.ts';
import type { Hat } from '../outfits.ts';
import { TEAMS } from '../teams.ts';
import { at, CREAM, GOLD, type MeshBuilder, QUARTER } from './mesh-builder.ts';
import { Bone, Marking } from './skeleton.ts';

const brim = () => at(-0.6, 0, 50.4).pitch(0.26);

/** Each hat is cut twice, round for one team and pointed for the other, so that a silhouette still shows its side. */
export function addHat(builder: MeshBuilder, team: number, hat: Hat): void {
  const { color, shape } = TEAMS[team];
  const isRound = shape === 'circle';
  const bone = Bone.Head;
  const felt = { color, bone, marking: isRound ? Marking.Knit : 0, gloss: isRound ? 0.1 : 0.7 };
  /** A ball or a spike, standing on `place`. */
  const trim = (place: Matrix, size: number, tint: number, on: number = bone, bend = 0) => {
    const glaze = { color: tint, bone: on, gloss: 0.4 };
    const spike = (along: number) => [size * (1 - along), along * size * 2.8, along * along * bend] as const;
    if (isRound) builder.ball(place.move(0, 0, size * 0.7), [size, size, size], glaze);
    else builder.lathe(place, spike, glaze, 12, 6);
  };
  builder.lathe(
    brim(),
    (along) => [Math.cos(along * QUARTER) * 11, Math.sin(along * QUARTER) * 9],
    felt,
    18,
    6,
  );
  builder.ring(brim().scale(1, 1.04, 1.1), 10.5, 2.1, { color: isRound ? CREAM : GOLD, bone });
  /** On the dome, leaning out toward a bearing. */
  const sprout = (bearing: number, lean: number, reach = 8.5) =>
    brim().yaw(bearing).pitch(lean).move(0, 0, reach);

  if (hat === 'Classic' && isRound) trim(sprout(0, 0), 4.8, CREAM, Bone.Bobble);
  for (const side of [QUARTER, -QUARTER]) {
    if (hat === 'Classic' && !isRound) trim(sprout(side, 1.1), 3.9, CREAM, bone, 7.5);
    if (hat === 'Ears') {
      trim(sprout(side, 0.7, 7.5).scale(1, 0.6, 1), 6, color);
      trim(
        sprout(side, 0.7, 9)
          .move(0, -side * 1.3, 0)
          .scale(1, 0.6, 1),
        3.8,
        CREAM,
      );
    }
    if (hat === 'Propeller')
      builder.ball(sprout(side, 0, 15).move(8, 0, 0).roll(0.5), [8, 3, 0.9], {
        color: GOLD,
        bone: Bone.Bobble,
      });
    if (hat === 'Antlers') {
      const horn = { color: 0xa9713f, bone };
      builder.ball(sprout(side, 0.65, 15), [1.7, 1.7, 10], horn);
      for (const reach of [12, 17])
        builder.ball(sprout(side, 0.65, reach).pitch(-0.9).move(0, 0, 4), [1.4, 1.4, 5], horn);
      trim(sprout(side, 0.65, 23), 2.2, color);
    }
    for (let feather = 0; hat === 'Wings' && feather < 3; feather++) {
      const root = sprout(side, 1.3, 10).pitch(-1 + feather * 0.45);
      builder.ball(root.move(0, 0, 8 - feather), [2.8, 1.2, 10 - 1.5 * feather], { color: CREAM, bone });
    }
    if (hat === 'Feelers') {
      builder.ball(sprout(side, 0.45, 12), [1, 1, 7], { color: CREAM, bone: Bone.Bobble });
      trim(sprout(side, 0.45, 16), 3.4, color, Bone.Bobble);
    }
  }
  for (let nth = 0; nth < 5; nth++) {
    if (hat === 'Crest') trim(sprout(0, nth * 0.5 - 0.8), 3.4, nth & 1 ? color : CREAM);
    if (hat === 'Crown')
      trim(
        brim()
          .yaw(nth * 1.257)
          .move(10.4, 0, 7)
          .pitch(-0.2),
        2.8,
        GOLD,
      );
  }
  if (hat === 'Crown')
    builder.lathe(brim(), (along) => [10.8 + along * 1.2, along * 7.5], { color: GOLD, bone }, 18, 1);
  if (hat === 'Propeller') {
    builder.ball(sprout(0, 0, 11), [1, 1, 5], { color: CREAM, bone: Bone.Bobble });
    trim(sprout(0, 0, 14.5), 2, color, Bone.Bobble);
  }
  if (hat === 'Wings' || hat === 'Halo') trim(sprout(0, 0), 2.6, GOLD);
  if (hat === 'Halo') builder.ring(sprout(0, 0, 17), 10, 1.7, { color: GOLD, bone: Bone.Bobble, gloss: 1 });
  if (hat === 'Tall') {
    builder.ball(brim(), [16.5, 16.5, 1.3], felt);
    trim(
      brim()
        .move(0, 0, isRound ? 3 : 2)
        .scale(1, 1, isRound ? 1 : 0.75),
      10,
      color,
      bone,
      -5,
    );
  }
}
