import { cosine, sine } from './angle.ts';
import { type Angle, magnitude, mulDiv, scale, WHOLE } from './fixed.ts';

/** Three fixed-point numbers as plain data, for levels. */
export type Point = readonly [x: number, y: number, z: number];

const PER_WHOLE = 1 / WHOLE;

/**
 * A position, velocity or direction: a window on three words of the state, or of its own.
 * Methods change it in place and return it, so a tick allocates nothing.
 */
export class Vector {
  /** @internal */
  readonly at: number;

  constructor(
    private readonly words: Int32Array = new Int32Array(3),
    at = 0,
  ) {
    this.at = at;
  }

  get x(): number {
    return this.words[this.at];
  }
  set x(value: number) {
    this.words[this.at] = value;
  }
  get y(): number {
    return this.words[this.at + 1];
  }
  set y(value: number) {
    this.words[this.at + 1] = value;
  }
  get z(): number {
    return this.words[this.at + 2];
  }
  set z(value: number) {
    this.words[this.at + 2] = value;
  }

  set(x: number, y: number, z: number): this {
    const { words, at } = this;
    words[at] = x;
    words[at + 1] = y;
    words[at + 2] = z;
    return this;
  }

  clear(): this {
    return this.set(0, 0, 0);
  }

  copy(other: Vector): this {
    return this.set(other.x, other.y, other.z);
  }

  setPoint(point: Point): this {
    return this.set(point[0], point[1], point[2]);
  }

  /** The unit direction in which these angles look. */
  setDirection(yaw: Angle, pitch: Angle): this {
    const level = cosine(pitch);
    return this.set(scale(cosine(yaw), level), scale(sine(yaw), level), sine(pitch));
  }

  /** The cross product of two unit directions. */
  setCross(a: Vector, b: Vector): this {
    return this.set(
      scale(a.y, b.z) - scale(a.z, b.y),
      scale(a.z, b.x) - scale(a.x, b.z),
      scale(a.x, b.y) - scale(a.y, b.x),
    );
  }

  add(other: Vector): this {
    return this.set(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  subtract(other: Vector): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  /** Adds `direction * amount`, where one of the two is made of ratios. */
  addScaled(direction: Vector, amount: number): this {
    return this.set(
      this.x + scale(direction.x, amount),
      this.y + scale(direction.y, amount),
      this.z + scale(direction.z, amount),
    );
  }

  /** Multiplies by `times / over`. */
  resize(times: number, over: number): this {
    return this.set(mulDiv(this.x, times, over), mulDiv(this.y, times, over), mulDiv(this.z, times, over));
  }

  /** Becomes a unit direction, unless it is zero. Returns the length that it had. */
  normalize(): number {
    const length = this.length();
    if (length === 0) return 0;
    this.resize(WHOLE, length);
    // A short vector's length is coarse, so measure again at full size.
    if (length < WHOLE >> 6) this.resize(WHOLE, this.length());
    return length;
  }

  /** How far this reaches along a unit direction. */
  along(direction: Vector): number {
    const reach = (this.x * direction.x + this.y * direction.y + this.z * direction.z) * PER_WHOLE;
    return (((reach + reach) | 0) - (reach | 0)) | 0;
  }

  length(): number {
    return magnitude(this.x, this.y, this.z);
  }

  /** The length seen from above. */
  flatLength(): number {
    return magnitude(this.x, this.y, 0);
  }

  distanceTo(other: Vector): number {
    return magnitude(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  flatDistanceTo(other: Vector): number {
    return magnitude(this.x - other.x, this.y - other.y, 0);
  }

  isZero(): boolean {
    return (this.x | this.y | this.z) === 0;
  }

  toPoint(): Point {
    return [this.x, this.y, this.z];
  }
}
