import type { Container3D } from 'pixi3d/pixi7';
import { MAX_SEATS, startingTeam } from '../../sim/seats.ts';
import { Order } from '../gl/order.ts';
import { Part } from '../gl/paint.ts';
import type { Shape } from '../gl/shape.ts';
import { rgb } from '../math/color.ts';
import { Matrix } from '../math/matrix.ts';
import { HATS, hatOf, scarfOf } from '../outfits.ts';
import { TEAMS } from '../teams.ts';
import { createIcePaint, createIceShape } from './ice.ts';
import { createPenguinShape } from './penguin-model.ts';
import { createOutlinePaint, createPenguinPaint } from './penguin-paint.ts';
import type { Pose } from './pose.ts';

/** The shapes that all penguins share. A penguin is modelled when someone first wears its team and hat. */
export class PenguinShapes {
  readonly ice = createIceShape();
  private readonly penguins: Shape[] = [];

  penguin(team: number, hat: number): Shape {
    const at = team * HATS.length + hat;
    this.penguins[at] ??= createPenguinShape(team, HATS[hat]);
    return this.penguins[at];
  }

  /** Models what the seats wear by default, which would otherwise all fall on a match's first frame. */
  *preload(): Generator<unknown> {
    for (let seat = 0; seat < MAX_SEATS; seat++) yield this.penguin(startingTeam(seat), hatOf(0, seat));
  }

  destroy(): void {
    for (const shape of this.penguins) shape?.destroy();
  }
}

/** The meshes of one penguin, solid or fading, with its outline and its ice. Set its uniforms in place. */
export class PenguinMeshes {
  readonly tint = Float32Array.of(1, 1, 1);
  readonly state = new Float32Array(4);
  readonly far = new Float32Array(2);
  readonly iceState = new Float32Array(4);
  readonly icePlace = new Matrix();
  readonly ice: Part;
  private readonly team = new Float32Array(3);
  private readonly scarf = new Float32Array(2);
  private readonly solid: Part;
  /** The first fills in depth alone, so that the fading penguin shows only its outer skin. */
  private readonly fading: Part[];
  private readonly outline: Part[];
  private worn = -1;

  constructor(
    container: Container3D,
    private readonly shapes: PenguinShapes,
    pose: Pose,
  ) {
    const { team: u_team, scarf: u_scarf } = this;
    const uniforms = {
      u_bones: pose.cells,
      u_tint: this.tint,
      u_team,
      u_scarf,
      u_far: this.far,
      u_state: this.state,
    };
    const unseen = { ...uniforms, u_state: new Float32Array(4) };
    const shape = shapes.penguin(0, 0);
    this.solid = new Part(shape, createPenguinPaint(uniforms), Order.Penguins);
    this.fading = [
      new Part(shape, createPenguinPaint(unseen, 'alpha'), Order.FadingDepth),
      new Part(shape, createPenguinPaint(uniforms, 'alpha'), Order.Fading),
    ];
    this.outline = [0, 1].map(
      (ring) => new Part(shape, createOutlinePaint(pose.cells, ring), Order.Outlines),
    );
    const icePaint = createIcePaint({ u_place: this.icePlace.cells, u_team, u_state: this.iceState });
    this.ice = new Part(shapes.ice, icePaint, Order.Ice);
    container.addChild(this.solid, ...this.fading, ...this.outline, this.ice);
  }

  dress({ seat, team, outfit }: { seat: number; team: number; outfit: number }): void {
    const worn = (outfit << 8) | (seat << 1) | team;
    if (worn === this.worn) return;
    this.worn = worn;
    this.team.set(rgb(TEAMS[team].color));
    this.scarf[0] = scarfOf(outfit, seat);
    const shape = this.shapes.penguin(team, hatOf(outfit, seat));
    for (const part of [this.solid, ...this.fading, ...this.outline]) part.shape = shape;
  }

  show(opacity: number, isFrozen: boolean, isOutlined = false): void {
    this.state[0] = this.iceState[0] = opacity;
    this.solid.visible = opacity === 1;
    for (const part of this.fading) part.visible = opacity > 0 && opacity < 1;
    for (const part of this.outline) part.visible = opacity === 1 && isOutlined;
    this.ice.visible = opacity > 0 && isFrozen;
  }
}
