// Both are modelled about their middles.

import { at, CREAM, GOLD, Potter, QUARTER } from '../bodies/potter.ts';
import type { Shape } from '../gl/shape.ts';

/** Green, which is neither team's colour nor the snow's. */
export function createMugShape(): Shape {
  const potter = new Potter();
  const china = { color: 0x1fc78e, bone: 0, gloss: 0.8 };
  potter.turn(at(0, 0, -11), (along) => [11 * along ** 0.08, along * along * 22], china, 18, 8);
  potter.ring(at(0, 0, 11), 10, 1.6, { ...china, color: CREAM });
  potter.ring(at(13, 0, 1).roll(QUARTER), 6.4, 2.2, { ...china, color: CREAM });
  potter.ball(at(0, 0, 10.5), [10, 10, 2], { ...china, color: 0x7a3f1d });
  for (const turn of [0, 2, 4.2])
    potter.ball(at(0, 0, 13).yaw(turn).move(4, 0, 0), [2.7, 2.7, 2.3], {
      color: turn ? CREAM : 0xffb3d0,
      bone: 0,
    });
  return potter.fire();
}

/** It faces +X. Its tail fin is on the second bone. */
export function createFishShape(): Shape {
  const potter = new Potter();
  const fin = { color: 0xff7a1f, bone: 0 };
  potter.ball(at(0, 0, 0).pitch(QUARTER), [11, 6.5, 19], { color: GOLD, bone: 0, gloss: 1 }, 0.3);
  potter.ball(at(0, 0, 10).pitch(-0.3), [8, 1, 5], fin);
  potter.ring(at(18.3, 0, -1).pitch(QUARTER), 2, 1.3, fin);
  for (const side of [1, -1]) {
    potter.ball(at(-21, 0, side * 5).pitch(-side * 0.7), [9, 1.4, 4.2], { ...fin, bone: 1 });
    potter.ball(at(1, side * 7, -4).yaw(-side * 0.6), [5, 0.8, 3], fin);
    potter.ball(at(11, side * 4.9, 3), [3.4, 2, 3.4], { color: 0xffffff, bone: 0 });
    potter.ball(at(11.6, side * 6.2, 3), [1.9, 1.1, 1.9], { color: 0x12142b, bone: 0 });
  }
  return potter.fire();
}
