import { createPenguinPaint } from '../bodies/penguin-paint.ts';
import { BONE_COUNT } from '../bodies/skeleton.ts';
import { Order } from '../gl/order.ts';
import { Part } from '../gl/paint.ts';
import type { Shape } from '../gl/shape.ts';
import { Matrix } from '../math/matrix.ts';

/** An item rests as high as a player's centre. */
export const ABOVE_FLOOR = 23;

/** A mesh that is no penguin, but is lit like one. It has two bones. */
export class Toy extends Part {
  readonly body: Matrix;
  readonly tail: Matrix;

  constructor(shape: Shape) {
    const u_bones = new Float32Array(BONE_COUNT * 16);
    const white = Float32Array.of(1, 1, 1);
    const uniforms = { u_tint: white, u_team: white, u_scarf: new Float32Array(2) };
    super(
      shape,
      createPenguinPaint({ ...uniforms, u_bones, u_state: Float32Array.of(1, 1, 0, 0) }),
      Order.Penguins,
    );
    this.body = new Matrix(u_bones.subarray(0, 16));
    this.tail = new Matrix(u_bones.subarray(16, 32));
  }
}
