import type { Shape } from '../gl/shape.ts';
import type { Hat } from '../outfits.ts';
import { TEAMS } from '../teams.ts';
import { addHat } from './hats.ts';
import { at, CREAM, GOLD, MeshBuilder, QUARTER } from './mesh-builder.ts';
import { Bone, JOINTS, Marking, MUZZLE, SCARF_LENGTH } from './skeleton.ts';

/** Each team's feathers lean toward its colour, so that even a distant speck shows its side. */
const FEATHERS = [0x4a2f4f, 0x24356b];
const ORANGE = 0xffa526;
const FROST = 0x7df3ff;

export function createPenguinShape(team: number, hat: Hat): Shape {
  const builder = new MeshBuilder();
  const { color } = TEAMS[team];
  addBody(builder, FEATHERS[team]);
  addHead(builder, FEATHERS[team]);
  addScarf(builder, color);
  addHat(builder, team, hat);
  addBlaster(builder, color, FEATHERS[team]);
  return builder.build();
}

function addBody(builder: MeshBuilder, color: number): void {
  builder.ball(
    at(0, 0, 21),
    [15.5, 16, 19],
    { color, bone: Bone.Body, marking: Marking.Belly, gloss: 0.3 },
    0.16,
  );
  builder.ball(at(-15.5, 0, 9).pitch(1.25), [2.8, 5.5, 6.5], { color, bone: Bone.Body }, 0.5);
  const flipper = at(0, 15.5, 21).roll(0.2);
  builder.ball(flipper, [5.2, 2.3, 11], { color, bone: Bone.Flipper, gloss: 0.3 }, -0.3);
  for (const [side, bone] of [
    [1, Bone.LeftFoot],
    [-1, Bone.RightFoot],
  ]) {
    for (const toe of [-0.42, 0, 0.42]) {
      const place = at(0, side * 7, 2)
        .yaw(side * 0.25 + toe)
        .move(5.5, 0, 0);
      builder.ball(place, [7.5, 3.1, 2.2], { color: ORANGE, bone });
    }
  }
}

function addHead(builder: MeshBuilder, color: number): void {
  builder.ball(at(1, 0, 43), [13, 13.8, 12.5], { color, bone: Bone.Head, marking: Marking.Face, gloss: 0.3 });
  const beak = { color: ORANGE, bone: Bone.Head, gloss: 0.5 };
  builder.ball(at(15, 0, 41.6).pitch(-QUARTER - 0.1), [2.1, 4.2, 5.4], beak, 0.4);
  builder.ball(at(14.2, 0, 39.7).pitch(-QUARTER - 0.3), [1.4, 3.2, 3.9], { ...beak, color: 0xf07f16 }, 0.3);
  for (const side of [1, -1]) {
    const eye = () => at(12.2, side * 5.4, 45.2).yaw(side * 0.42);
    builder.ball(eye(), [1.5, 2.3, 3.1], { color: 0x12142b, bone: Bone.Eyes, gloss: 0.6 });
    builder.ball(eye().move(1.15, 0.6, 1.2), [0.5, 0.85, 0.95], { color: 0xffffff, bone: Bone.Eyes });
  }
}

function addScarf(builder: MeshBuilder, color: number): void {
  builder.ring(at(0.3, 0, 33).scale(1, 1.04, 0.95), 11.4, 3.9, {
    color,
    bone: Bone.Body,
    marking: Marking.Scarf,
  });
  builder.ball(at(...JOINTS.knot).move(-1.5, 0, 0), [3.6, 4, 3.8], { color, bone: Bone.Body });
  for (const bone of [Bone.Scarf, Bone.ScarfEnd]) {
    const place = at(0, 0, -SCARF_LENGTH / 2).scale(
      bone === Bone.Scarf ? 1.1 : 1.7,
      bone === Bone.Scarf ? 3.4 : 4.2,
      SCARF_LENGTH * 0.6,
    );
    const strip = (along: number) => [Math.sin(along * Math.PI) ** 0.25, -Math.cos(along * Math.PI)] as const;
    builder.lathe(place, strip, { color, bone, marking: Marking.ScarfTail }, 10, 8);
  }
}

function addBlaster(builder: MeshBuilder, color: number, feathers: number): void {
  const bone = Bone.Blaster;
  const [tip, y, z] = MUZZLE;
  const along = (x: number) => at(x, y, z).pitch(-QUARTER);
  const glow = { color: FROST, bone, marking: Marking.Glow };
  builder.ball(
    at(4, -3.5, -3)
      .yaw(-0.3)
      .pitch(-QUARTER - 0.25),
    [4.6, 2.6, 9.5],
    { color: feathers, bone },
    0.2,
  );
  builder.ball(along(14), [4.7, 4.7, 8.5], { color, bone, gloss: 0.8 }, 0.15);
  builder.ball(along(22), [2.5, 2.5, 6], { color: CREAM, bone, gloss: 0.6 });
  builder.ring(along(19), 3.5, 1.1, { color: CREAM, bone, gloss: 0.6 });
  builder.ring(along(tip - 1.5), 2.9, 1.5, { color: GOLD, bone, gloss: 0.8 });
  builder.ball(along(tip - 1), [2.1, 2.1, 1.6], glow);
  builder.ring(at(12, y, z + 4.2), 2.6, 0.9, { color: CREAM, bone });
  builder.ball(at(12, y, z + 6.2), [3.1, 3.1, 3.1], glow);
}
