import { Container3D } from 'pixi3d/pixi7';
import { fullWarmth, hasBody } from '../../sim/body.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Director } from '../camera/director.ts';
import { opacityAt, ownOpacity } from '../camera/fade.ts';
import { Order } from '../gl/order.ts';
import { Vec3 } from '../math/vec3.ts';
import { viewOf } from '../modes/index.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import { Figure, thawShare } from './figure.ts';
import { PenguinMeshes, PenguinShapes } from './penguin-meshes.ts';

/** Any penguin fades when the camera is this near its head, so that nobody sees one from inside. */
const PASSING_FADE_DISTANCE = 40;
/** Between these distances a penguin takes on its team's colour. */
const NEAR = 300;
const FAR = 850;
const ICE_GROWTH_TICKS = 9;
/** Holds a penguin in any pose. */
const CULLING_RADIUS = 56;

const eye = new Vec3();

/** Draws every seat's penguin. */
export class Penguins {
  readonly container = new Container3D();
  readonly figures = Array.from({ length: MAX_SEATS }, (_, seat) => new Figure(seat));
  readonly shapes = new PenguinShapes();
  private readonly seatMeshes = this.figures.map(
    ({ pose }) => new PenguinMeshes(this.container, this.shapes, pose),
  );

  show(world: World, bodies: readonly DrawnBody[], director: Director, fadeDistance: number): void {
    const { lens } = director;
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const body = bodies[seat];
      const meshes = this.seatMeshes[seat];
      const distance = lens.position.distanceTo(body.findEye(eye));
      let opacity =
        opacityAt(distance, PASSING_FADE_DISTANCE) * (viewOf(world).opacityOf?.(seat, distance) ?? 1);
      if (body === director.subject && body.isAlive) {
        opacity = director.isFirstPerson
          ? 1
          : ownOpacity(lens, director.shoulder.pivot.position, eye, fadeDistance);
      }
      if (hasBody(body.player)) meshes.dress(body.player);
      const isSeen = hasBody(body.player) && lens.frustum.touchesCube(body.position, CULLING_RADIUS);
      meshes.show(isSeen ? opacity : 0, body.isFrozen, body.isAlive && !director.isFriend(body));
      if (isSeen) setUniforms(meshes, this.figures[seat], world, body, distance);
    }
  }

  destroy(): void {
    this.container.destroy(true);
    this.shapes.destroy();
  }
}

/** Sets the light, frost and flash on a penguin, and the growth and cracks of its ice. */
function setUniforms(
  meshes: PenguinMeshes,
  figure: Figure,
  { rules }: World,
  body: DrawnBody,
  distance: number,
): void {
  const { state, iceState } = meshes;
  const { player, isFrozen } = body;
  const isProtected = player.protectionTicks > 0 && !isFrozen;
  figure.tint.writeTo(meshes.tint);
  state[1] = player.attackCooldown === 0 && !isFrozen && !body.isUnarmed ? 1 : 0;
  state[2] = isFrozen ? 0.12 : (1 - player.warmth / fullWarmth(rules, player.seat)) * 0.55;
  state[3] =
    figure.gait.flinch * 0.8 + (isProtected ? 0.05 + 0.05 * Math.sin(player.protectionTicks / 5) : 0);
  meshes.far[0] = isFrozen ? 0 : clamp((distance - NEAR) / (FAR - NEAR), 0, 1);
  if (!isFrozen) return;
  const young = Math.max(0, 1 - body.iceTicks / ICE_GROWTH_TICKS);
  meshes.icePlace.copy(figure.root).scale(1 + young * 0.3, 1 + young * 0.3, 1 - young * young);
  meshes.ice.renderSortOrder = Order.Ice + 1 / (1 + distance);
  iceState[1] = thawShare(player, rules);
  iceState[2] = young * 0.8;
}
