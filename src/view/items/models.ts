import { at, CREAM, MeshBuilder, QUARTER } from '../bodies/mesh-builder.ts';
import type { Shape } from '../gl/shape.ts';

/** Green, which is neither team's colour nor the snow's. */
export function createMugShape(): Shape {
  const builder = new MeshBuilder();
  const china = { color: 0x1fc78e, bone: 0, gloss: 0.8 };
  builder.lathe(at(0, 0, -11), (along) => [11 * along ** 0.08, along * along * 22], china, 18, 8);
  builder.ring(at(0, 0, 11), 10, 1.6, { ...china, color: CREAM });
  builder.ring(at(13, 0, 1).roll(QUARTER), 6.4, 2.2, { ...china, color: CREAM });
  builder.ball(at(0, 0, 10.5), [10, 10, 2], { ...china, color: 0x7a3f1d });
  for (const turn of [0, 2, 4.2])
    builder.ball(at(0, 0, 13).yaw(turn).move(4, 0, 0), [2.7, 2.7, 2.3], {
      color: turn ? CREAM : 0xffb3d0,
      bone: 0,
    });
  return builder.build();
}
