// A little scene apart from any level, for the podium and for trying on outfits. It is fetched when first needed.

import { Container3D } from 'pixi3d/pixi7';
import { MAX_SEATS } from '../../sim/seats.ts';
import { MOODS } from '../arena/moods.ts';
import { Gait } from '../bodies/gait.ts';
import { PenguinMeshes, type PenguinShapes } from '../bodies/penguin-meshes.ts';
import { Pose } from '../bodies/pose.ts';
import { Lens } from '../camera/lens.ts';
import type { ScreenBox } from '../frame.ts';
import { Paint, Part } from '../gl/paint.ts';
import { setSceneUniforms } from '../gl/scene-uniforms.ts';
import { Shape } from '../gl/shape.ts';
import type { Stage } from '../gl/stage.ts';
import { Matrix } from '../math/matrix.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';

const VERTEX = `
in vec2 a_corner;
uniform vec4 u_burst;
out vec2 v_away;
void main() {
  v_away = (a_corner - u_burst.xy) * u_burst.zw;
  gl_Position = vec4(a_corner, 0.99999, 1.0);
}`;

const FRAGMENT = `
in vec2 v_away;
uniform vec3 u_color;
void main() {
  float ray = smoothstep(-0.06, 0.06, sin(angleOf(v_away.xy) * 11.0 + u_seconds * 0.9));
  float far = smoothstep(0.0, 2.6, length(v_away));
  vec3 color = mix(vec3(1.0, 0.96, 0.8), u_color, 0.1 + 0.85 * far);
  fragment = finish(mix(color, vec3(1.0), ray * 0.2), 1.0);
}`;

const CAMERA_DISTANCE = 520;
const CAMERA_PITCH = -0.17;
/** Behind and above the camera, so that faces are lit. */
const LIGHT = { ...MOODS.morning, sunDirection: [-0.7, 0.35, 0.62] as Triple };

/** One penguin on show. The camera looks along +X, so it faces -X. */
export class PosedPenguin {
  readonly gait = new Gait();
  readonly pose = new Pose();
  readonly meshes: PenguinMeshes;
  private readonly root = new Matrix();

  constructor(container: Container3D, shapes: PenguinShapes) {
    this.meshes = new PenguinMeshes(container, shapes, this.pose);
  }

  /** `turn` is in radians from facing the camera. */
  stand(feet: Vec3, turn: number, isFrozen: boolean, scale = 1): void {
    const { gait, pose, meshes, root } = this;
    gait.heading = gait.aimYaw = Math.PI + turn;
    root.setPlace(feet).yaw(gait.heading).scale(scale);
    meshes.icePlace.copy(root);
    meshes.state[1] = isFrozen ? 0 : 1;
    meshes.show(1, isFrozen);
    if (isFrozen) pose.freeze(root, 0.02 * Math.sin(gait.seconds * 40));
    else pose.move(root, gait);
  }
}

export class Showroom {
  readonly container = new Container3D();
  readonly penguins: readonly PosedPenguin[];
  private readonly lens = new Lens();
  /** The middle of the box in clip space, and how the burst is stretched to stay round. */
  private readonly burst = new Float32Array(4);
  private readonly color = new Float32Array(3);
  private zoom = 1;

  constructor(
    readonly stage: Stage,
    shapes: PenguinShapes,
  ) {
    this.penguins = Array.from({ length: MAX_SEATS }, () => new PosedPenguin(this.container, shapes));
    const corners = { a_corner: { size: 2, data: Float32Array.of(-1, -1, 3, -1, -1, 3) } };
    const uniforms = { u_burst: this.burst, u_color: this.color };
    const paint = new Paint({ vertex: VERTEX, fragment: FRAGMENT, uniforms, doubleSided: true });
    this.container.addChild(new Part(new Shape(corners, Uint16Array.of(0, 1, 2)), paint));
    this.clear();
  }

  clear(): void {
    for (const { meshes } of this.penguins) meshes.show(0, false);
  }

  /** Fits what is this wide, and between these heights, into a box on the screen. */
  frame(box: ScreenBox, width: number, [low, high]: readonly [number, number]): void {
    const { lens, stage, burst } = this;
    const aspect = stage.width / stage.height;
    lens.turn(0, CAMERA_PITCH);
    const middle = new Vec3(0, 0, (low + high) / 2);
    lens.position.copy(middle).addScaled(lens.forward, -CAMERA_DISTANCE);
    lens.focus(60, aspect);
    const corner = lens.project(new Vec3(0, -width / 2, high), middle);
    this.zoom = Math.min(box.width / corner.x, box.height / corner.y);
    const radius = Math.max(box.height, box.width * aspect * 0.6);
    burst.set([2 * box.left + box.width - 1, 1 - 2 * box.top - box.height, aspect / radius, 1 / radius]);
    // Zooms and shifts the picture, as a view camera does, so that the perspective is the same in any box.
    const cells = lens.viewProjection;
    for (let column = 0; column < 16; column += 4) {
      for (const row of [0, 1])
        cells[column + row] = cells[column + row] * this.zoom + cells[column + 3] * burst[row];
    }
  }

  /** Changes a point to where it is on the screen, in CSS pixels. */
  project(point: Vec3): Vec3 {
    const { stage, burst, zoom } = this;
    const { x, y } = this.lens.project(point, point);
    return point.set(
      ((1 + x * zoom + burst[0]) * stage.width) / 2,
      ((1 - y * zoom - burst[1]) * stage.height) / 2,
      0,
    );
  }

  render(color: Triple, seconds: number, settings: { gamma: number; resolutionScale: number }): void {
    this.color.set(color);
    setSceneUniforms(this.lens, LIGHT, seconds, settings.gamma);
    this.stage.render(LIGHT.fogColor, settings.resolutionScale, this.container);
  }
}
