import { Container3D } from 'pixi3d/pixi7';
import { fullWarmth, hasBody } from '../../sim/body.ts';
import { startingTeam, WORLD_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Director } from '../camera/director.ts';
import { opacityAt, ownOpacity } from '../camera/fade.ts';
import { Order } from '../gl/order.ts';
import { Part } from '../gl/paint.ts';
import type { Shape } from '../gl/shape.ts';
import { rgb } from '../math/color.ts';
import { Matrix } from '../math/matrix.ts';
import { Vec3 } from '../math/vec3.ts';
import { TEAMS } from '../teams.ts';
import type { DrawnBody } from '../timeline/drawn-body.ts';
import { Figure, thawShare } from './figure.ts';
import { createIcePaint, createIceShape } from './ice.ts';
import { createPenguinShape } from './penguin-model.ts';
import { createPenguinPaint } from './penguin-paint.ts';

/** Any penguin fades when the camera is this near its head, so that nobody sees one from inside. */
const PASSING_FADE_DISTANCE = 40;
const ICE_GROWTH_TICKS = 9;
/** Holds a penguin in any pose. */
const CULLING_RADIUS = 56;

const eye = new Vec3();
const bounds = new Float32Array(6);

/** The meshes of one seat: its penguin, solid or fading, and its ice. */
class Costume {
  private readonly figure: Figure;
  private readonly tint = new Float32Array(3);
  private readonly state = new Float32Array(4);
  private readonly iceState = new Float32Array(4);
  private readonly icePlace = new Matrix();
  private readonly solid: Part;
  /** Fills in depth alone, so that the fading penguin shows only its outer skin. */
  private readonly depthOnly: Part;
  private readonly fading: Part;
  private readonly ice: Part;

  constructor(container: Container3D, figure: Figure, team: number, penguin: Shape, ice: Shape) {
    this.figure = figure;
    const u_team = new Float32Array(rgb(TEAMS[team].color));
    const uniforms = { u_bones: figure.pose.cells, u_tint: this.tint, u_team, u_state: this.state };
    const unseen = { ...uniforms, u_state: new Float32Array(4) };
    this.solid = new Part(penguin, createPenguinPaint(uniforms), Order.Penguins);
    this.depthOnly = new Part(penguin, createPenguinPaint(unseen, 'alpha'), Order.FadingDepth);
    this.fading = new Part(penguin, createPenguinPaint(uniforms, 'alpha'), Order.Fading);
    this.ice = new Part(
      ice,
      createIcePaint({ u_place: this.icePlace.cells, u_team, u_state: this.iceState }),
    );
    container.addChild(this.solid, this.depthOnly, this.fading, this.ice);
  }

  show(world: World, body: DrawnBody, opacity: number, distance: number): void {
    const { figure, state, iceState } = this;
    const { player, isFrozen } = body;
    this.solid.visible = opacity === 1;
    this.depthOnly.visible = this.fading.visible = opacity > 0 && opacity < 1;
    this.ice.visible = opacity > 0 && isFrozen;
    const isProtected = player.protectionTicks > 0 && !isFrozen;
    figure.tint.writeTo(this.tint);
    state[0] = iceState[0] = opacity;
    state[1] = player.attackCooldown === 0 && !isFrozen ? 1 : 0;
    state[2] = isFrozen ? 0.12 : (1 - player.warmth / fullWarmth(world.rules, player.seat)) * 0.55;
    state[3] =
      figure.gait.flinch * 0.8 + (isProtected ? 0.05 + 0.05 * Math.sin(player.protectionTicks / 5) : 0);
    if (!isFrozen) return;
    const young = Math.max(0, 1 - body.iceTicks / ICE_GROWTH_TICKS);
    this.icePlace.copy(figure.root).scale(1 + young * 0.3, 1 + young * 0.3, 1 - young * young);
    this.ice.renderSortOrder = Order.Ice + 1 / (1 + distance);
    iceState[1] = thawShare(player, world.rules);
    iceState[2] = young * 0.8;
  }
}

/** Draws every seat's penguin. */
export class Penguins {
  readonly container = new Container3D();
  readonly figures = Array.from({ length: WORLD_SEATS }, (_, seat) => new Figure(seat));
  private readonly costumes: Costume[];

  constructor() {
    const shapes = TEAMS.map((_, team) => createPenguinShape(team));
    const ice = createIceShape();
    this.costumes = this.figures.map(
      (figure, seat) =>
        new Costume(this.container, figure, startingTeam(seat), shapes[startingTeam(seat)], ice),
    );
  }

  show(world: World, bodies: readonly DrawnBody[], director: Director, fadeDistance: number): void {
    const { lens } = director;
    for (let seat = 0; seat < WORLD_SEATS; seat++) {
      const body = bodies[seat];
      const distance = lens.position.distanceTo(body.findEye(eye));
      let opacity = opacityAt(distance, PASSING_FADE_DISTANCE);
      if (body === director.subject && body.isAlive) {
        opacity = director.isFirstPerson
          ? 1
          : ownOpacity(lens, director.shoulder.pivot.position, eye, fadeDistance);
      }
      const isSeen = hasBody(body.player) && lens.frustum.touchesBox(boundsAround(body.position));
      this.costumes[seat].show(world, body, isSeen ? opacity : 0, distance);
    }
  }

  destroy(): void {
    this.container.destroy(true);
  }
}

function boundsAround(position: Vec3): Float32Array {
  position.writeTo(bounds, 0);
  position.writeTo(bounds, 3);
  for (let at = 0; at < bounds.length; at++) bounds[at] += at < 3 ? -CULLING_RADIUS : CULLING_RADIUS;
  return bounds;
}
