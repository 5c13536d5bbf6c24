import { UNIT, units, WHOLE } from '../../sim/math/fixed.ts';
import type { Vector } from '../../sim/math/vector.ts';

export type Triple = readonly [number, number, number];

/** A floating-point vector in map units, Z up. Methods change it in place, so a frame allocates none. */
export class Vec3 {
  x: number;
  y: number;
  z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vec3): this {
    return this.set(other.x, other.y, other.z);
  }

  /** From one of the simulation's positions or velocities. */
  setFixed(vector: Vector): this {
    return this.set(vector.x / UNIT, vector.y / UNIT, vector.z / UNIT);
  }

  /** From one of the simulation's normals. */
  setRatio(vector: Vector): this {
    return this.set(vector.x / WHOLE, vector.y / WHOLE, vector.z / WHOLE);
  }

  toFixed(vector: Vector): Vector {
    return vector.set(units(this.x), units(this.y), units(this.z));
  }

  setCross(a: Vec3, b: Vec3): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  add(other: Vec3): this {
    return this.set(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  subtract(other: Vec3): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  addScaled(other: Vec3, amount: number): this {
    return this.set(this.x + other.x * amount, this.y + other.y * amount, this.z + other.z * amount);
  }

  scale(amount: number): this {
    return this.set(this.x * amount, this.y * amount, this.z * amount);
  }

  /** Moves this share of the way to `other`. */
  mix(other: Vec3, share: number): this {
    const { x, y, z } = this;
    return this.set(x + (other.x - x) * share, y + (other.y - y) * share, z + (other.z - z) * share);
  }

  normalize(): this {
    return this.scale(1 / (this.length() || 1));
  }

  dot(other: Vec3): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: Vec3): number {
    return Math.sqrt((this.x - other.x) ** 2 + (this.y - other.y) ** 2 + (this.z - other.z) ** 2);
  }

  writeTo(array: Float32Array, at = 0): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
  }
}
