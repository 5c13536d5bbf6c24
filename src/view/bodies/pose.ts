import { clamp } from '../../sim/math/fixed.ts';
import type { Lens } from '../camera/lens.ts';
import { mix } from '../math/easing.ts';
import { Matrix } from '../math/matrix.ts';
import { Vec3 } from '../math/vec3.ts';
import { type Gait, shortWay } from './gait.ts';
import { BONE_COUNT, Bone, JOINTS, MUZZLE, SCARF_LENGTH } from './skeleton.ts';

const BLINK_EVERY_SECONDS = 3.7;
const BLINK_SECONDS = 0.13;
/** In first person the blaster is drawn small and near, so that it stays inside the body's box. */
const HELD_SCALE = 0.25;
const AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)] as const;

const point = new Vec3();

/** Where each of a penguin's bones is in the level. */
export class Pose {
  readonly cells = new Float32Array(BONE_COUNT * 16);
  private readonly bones = Array.from(
    { length: BONE_COUNT },
    (_, bone) => new Matrix(this.cells.subarray(bone * 16, bone * 16 + 16)),
  );

  findMuzzle(muzzle: Vec3): Vec3 {
    return this.bones[Bone.Blaster].place(MUZZLE, muzzle);
  }

  /** Where something held over the head is. */
  findOverhead(place: Matrix): Matrix {
    return place.copy(this.bones[Bone.Head]).move(-2, 0, 72);
  }

  /** `root` stands on the ground and faces along the gait's heading. */
  move(root: Matrix, gait: Gait): void {
    this.placeBody(root, gait);
    this.placeHead(gait);
    this.placeFlippers(gait);
    this.placeFoot(Bone.LeftFoot, root, gait, 0);
    this.placeFoot(Bone.RightFoot, root, gait, Math.PI);
    const wind = Math.min(1, Math.max(gait.running, gait.flying)) * (1 - gait.sliding);
    const flutter = 0.06 + 0.3 * Math.max(wind, gait.sliding);
    this.placeScarf(0.5 + wind * 0.85, flutter, gait.seconds * 15, gait.leftward * 0.5);
  }

  /** Caught by surprise: wide eyes, flippers up, one foot in the air. */
  freeze(root: Matrix, shiver: number): void {
    const { bones } = this;
    const body = bones[Bone.Body]
      .copy(root)
      .move(0, 0, 5)
      .scale(0.88)
      .roll(0.07 + shiver);
    const head = this.join(Bone.Head, Bone.Body)
      .enter(JOINTS.neck)
      .pitch(0.16)
      .roll(-0.16)
      .leave(JOINTS.neck);
    bones[Bone.Eyes].copy(head).enter(JOINTS.eyes).scale(1.2, 1.08, 1.3).leave(JOINTS.eyes);
    bones[Bone.Bobble].copy(head);
    this.join(Bone.Flipper, Bone.Body)
      .enter(JOINTS.leftShoulder)
      .pitch(0.5)
      .roll(2.4)
      .leave(JOINTS.leftShoulder);
    this.join(Bone.Blaster, Bone.Body).enter(JOINTS.rightShoulder).move(4, 2, -4).pitch(1.3).scale(0.9);
    bones[Bone.LeftFoot].copy(body).move(5, 0, 2).pitch(0.7);
    bones[Bone.RightFoot].copy(body);
    this.placeScarf(0.4, 0, 0, 0);
  }

  /** Only the blaster, in the corner of a first-person view. */
  hold(lens: Lens, gait: Gait): void {
    for (const bone of this.bones) bone.scale(0);
    const sway = Math.sin(gait.stride) * gait.running;
    const jab = Math.sin(gait.swing * Math.PI);
    this.bones[Bone.Blaster]
      .setAxes(lens.position, lens.forward, point.copy(lens.right).scale(-1), lens.up)
      .move(
        5.4 - gait.recoil * 1.2 + jab * 2,
        -4.6 + sway * 0.12 + jab * 2,
        -4.6 - Math.abs(sway) * 0.12 - gait.squash,
      )
      .yaw(0.06 + jab * 0.6)
      .pitch(0.05 + gait.recoil * 0.22)
      .scale(HELD_SCALE);
  }

  private join(bone: number, parent: number): Matrix {
    return this.bones[bone].copy(this.bones[parent]);
  }

  private placeBody(root: Matrix, gait: Gait): void {
    const { running, sliding, stride, seconds } = gait;
    const waddle = Math.sin(stride) * running;
    const beat = Math.sin(seconds * 7);
    const sway = beat * gait.dancing;
    const hop =
      Math.abs(waddle) * 2.6 + Math.abs(beat) * (7 * gait.cheering + 4 * gait.dancing) * (1 - sliding);
    const squash =
      gait.squash + Math.sin(seconds * 2.6) * 0.014 + Math.sin(seconds * 26) * 0.05 * gait.laughing;
    this.bones[Bone.Body]
      .copy(root)
      .move(0, sway * 4, hop - sliding * 5)
      .scale(1 + squash * 0.6, 1 + squash * 0.6, 1 - squash)
      .roll(waddle * 0.15 - gait.leftward * 0.1 * (1 - sliding) + sway * 0.24 + gait.waving * 0.12)
      .pitch(gait.laughing * 0.22 - gait.bowing * 0.55)
      .enter(JOINTS.belly)
      .pitch(mix(gait.recoil * 0.16 + gait.flinch * 0.35 - gait.ahead * 0.14, -1.42, sliding))
      .yaw(
        waddle * 0.16 - Math.sin(gait.swing * Math.PI) * 0.7 + Math.sin(seconds * 3.5) * 0.6 * gait.dancing,
      )
      .leave(JOINTS.belly);
  }

  private placeHead(gait: Gait): void {
    const turn = clamp(shortWay(gait.aimYaw - gait.heading), -1.1, 1.1);
    const waddle = Math.sin(gait.stride) * gait.running;
    const head = this.join(Bone.Head, Bone.Body)
      .enter(JOINTS.neck)
      .pitch(gait.sliding * 1.05 + gait.ahead * 0.1)
      .move(gait.sliding * 2, 0, gait.sliding * -1)
      .yaw(turn - waddle * 0.14)
      .pitch(clamp(gait.aimPitch * 0.55, -0.45, 0.6) + gait.laughing * 0.2 - gait.bowing * 0.25)
      .roll(waddle * -0.1)
      .leave(JOINTS.neck);
    const isShut =
      gait.seconds % BLINK_EVERY_SECONDS < BLINK_SECONDS || gait.flinch + gait.laughing + gait.bowing > 0.1;
    this.bones[Bone.Eyes]
      .copy(head)
      .enter(JOINTS.eyes)
      .scale(1, 1, isShut ? 0.15 : 1)
      .leave(JOINTS.eyes);
    const wobble = Math.cos(gait.stride) * gait.running * 0.3;
    this.bones[Bone.Bobble]
      .copy(head)
      .enter(JOINTS.crown)
      .roll(wobble)
      .pitch(gait.ahead * 0.25)
      .leave(JOINTS.crown);
  }

  private placeFlippers(gait: Gait): void {
    const flapping = Math.max(gait.flying, gait.cheering);
    const flap = flapping * (1.15 + Math.sin(gait.seconds * 30) * 0.6);
    const disco = Math.sin(gait.seconds * 7) * gait.dancing;
    const raise = gait.waving * (2.1 + Math.sin(gait.seconds * 15) * 0.45) + gait.dancing * 1.4 + disco;
    const slap = Math.sin(gait.swing * Math.PI);
    this.join(Bone.Flipper, Bone.Body)
      .enter(JOINTS.leftShoulder)
      .pitch(
        Math.sin(gait.stride) * gait.running * -0.6 + slap * 1.7 + gait.bowing * 1.2 + gait.laughing * 0.7,
      )
      .roll(
        mix(
          Math.min(2.6, 0.12 + gait.running * 0.55 + gait.sliding * 0.8 * (1 - flapping) + flap + raise),
          2.7,
          gait.carrying,
        ),
      )
      .leave(JOINTS.leftShoulder);
    // The blaster hangs from the shoulder but keeps to the aim, however the body rocks.
    this.bones[Bone.Body].place(JOINTS.rightShoulder, point);
    this.bones[Bone.Blaster]
      .setAxes(point, AXES[0], AXES[1], AXES[2])
      .yaw(gait.aimYaw)
      .pitch(
        mix(
          gait.aimPitch +
            gait.recoil * 0.4 +
            gait.cheering * 0.9 +
            gait.dancing * 0.7 -
            disco * 0.6 -
            gait.bowing * 0.6,
          1.5,
          gait.carrying,
        ),
      )
      .roll(flap * -0.3)
      .move(gait.recoil * -6, 0, 0);
  }

  private placeFoot(bone: number, root: Matrix, gait: Gait, phase: number): void {
    const { running, flying, sliding } = gait;
    const isPlanted = Math.max(flying, sliding, gait.cheering, gait.dancing) < 0.1;
    const reach = Math.cos(gait.stride + phase) * running * (gait.ahead < -0.3 ? -1 : 1);
    const lift = Math.max(0, -Math.sin(gait.stride + phase)) * running;
    const kick = Math.sin(gait.seconds * 17 + phase) * 0.3;
    this.bones[bone]
      .copy(isPlanted ? root : this.bones[Bone.Body])
      .move(reach * 8, 0, lift * 6)
      .enter(JOINTS.ankles)
      .pitch(reach * 0.45 + flying * (kick - 0.7) + sliding * (kick - 1.1))
      .leave(JOINTS.ankles);
  }

  private placeScarf(lift: number, flutter: number, phase: number, sway: number): void {
    this.join(Bone.Scarf, Bone.Body)
      .enter(JOINTS.knot)
      .move(-2, 0, 0)
      .yaw(sway)
      .pitch(Math.sin(phase) * flutter - lift);
    this.join(Bone.ScarfEnd, Bone.Scarf)
      .move(0, 0, -SCARF_LENGTH)
      .pitch(Math.sin(phase - 1.4) * flutter * 1.6 + 0.3)
      .yaw(Math.sin(phase * 0.6) * flutter);
  }
}
