import { Frustum } from '../math/frustum.ts';
import { Vec3 } from '../math/vec3.ts';

/** Its corners stay inside the camera's box at the widest field of view. There is no far plane. */
const NEAR = 3;
/** On an upright phone, this much of the field of view is kept across the screen. */
const NARROWEST_SHARE = 0.62;

const relative = new Vec3();

/** Where a camera is and how it looks out. Its matrix is the one place where map axes become the screen's. */
export class Lens {
  readonly position = new Vec3();
  readonly forward = new Vec3(1, 0, 0);
  readonly right = new Vec3(0, -1, 0);
  readonly up = new Vec3(0, 0, 1);
  readonly viewProjection = new Float32Array(16);
  readonly frustum = new Frustum();
  yaw = 0;
  pitch = 0;
  private zoomX = 1;
  private zoomY = 1;

  /** Radians from the middle of the picture to its side, as last focused. */
  get halfAngle(): number {
    return Math.atan(1 / this.zoomX);
  }

  /** In radians. */
  turn(yaw: number, pitch: number): void {
    this.yaw = yaw;
    this.pitch = pitch;
    const level = Math.cos(pitch);
    this.forward.set(Math.cos(yaw) * level, Math.sin(yaw) * level, Math.sin(pitch));
    this.right.set(Math.sin(yaw), -Math.cos(yaw), 0);
    this.up.setCross(this.right, this.forward);
  }

  /** Tips the top of the picture to the right, about the crosshair. */
  roll(radians: number): void {
    this.up.scale(Math.cos(radians)).addScaled(this.right, Math.sin(radians));
    this.right.setCross(this.forward, this.up);
  }

  /** Brings the matrix and the frustum up to date. The field of view is in degrees across a 4:3 screen. */
  focus(fieldOfView: number, aspect: number): void {
    const halfWidth = Math.tan((fieldOfView * Math.PI) / 360);
    this.zoomY = 1 / Math.max(halfWidth * 0.75, (halfWidth * NARROWEST_SHARE) / aspect);
    this.zoomX = this.zoomY / aspect;
    this.setRow(0, this.right, this.zoomX);
    this.setRow(1, this.up, this.zoomY);
    this.setRow(2, this.forward, 1);
    this.setRow(3, this.forward, 1);
    this.viewProjection[14] -= 2 * NEAR;
    this.frustum.setFromMatrix(this.viewProjection);
  }

  /** Sets x and y from -1 to 1 across the screen, y upward, and z to the depth: below 0 behind the camera. */
  project(point: Vec3, onScreen: Vec3): Vec3 {
    const depth = relative.copy(point).subtract(this.position).dot(this.forward);
    const shrink = 1 / Math.max(Math.abs(depth), 0.001);
    const x = relative.dot(this.right) * this.zoomX * shrink;
    return onScreen.set(x, relative.dot(this.up) * this.zoomY * shrink, depth);
  }

  private setRow(row: number, axis: Vec3, zoom: number): void {
    const cells = this.viewProjection;
    cells[row] = axis.x * zoom;
    cells[row + 4] = axis.y * zoom;
    cells[row + 8] = axis.z * zoom;
    cells[row + 12] = -axis.dot(this.position) * zoom;
  }
}
