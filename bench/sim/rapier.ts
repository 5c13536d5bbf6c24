import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { cornersOf } from '../../src/level/arenas/plain.ts';
import { boxOf, type Player, STANDING_BOX } from '../../src/sim/body.ts';
import { type Brush, type LevelData, Mask, type Terrain } from '../../src/sim/level-data.ts';
import { TICKS_PER_SECOND, UNIT } from '../../src/sim/math/fixed.ts';
import type { Rules } from '../../src/sim/rules.ts';

/** Rapier's tolerances are tuned for metres. */
const METRES_PER_UNIT = 1 / 32;
const metres = (fixed: number): number => (fixed / UNIT) * METRES_PER_UNIT;

/** Boxes become cuboids, which Rapier casts against faster than hulls. */
function shapeOf(brush: Brush): RAPIER.ColliderDesc | null {
  const { min, max } = brush;
  if (brush.planes.length > 0) {
    const corners = cornersOf(brush).flat();
    return RAPIER.ColliderDesc.convexHull(Float32Array.from(corners, (part) => part * METRES_PER_UNIT));
  }
  const half = (axis: number): number => metres(max[axis] - min[axis]) / 2;
  const middle = (axis: number): number => metres(max[axis] + min[axis]) / 2;
  return RAPIER.ColliderDesc.cuboid(half(0), half(1), half(2)).setTranslation(
    middle(0),
    middle(1),
    middle(2),
  );
}

/** The top of a terrain, as one mesh. */
function meshOf({ origin, cellSize, columns, heights, surfaces }: Terrain): RAPIER.ColliderDesc {
  const width = columns + 1;
  const corners = heights.flatMap((z, at) => [
    origin[0] + (at % width) * cellSize,
    origin[1] + Math.floor(at / width) * cellSize,
    z,
  ]);
  const triangles = surfaces.flatMap((_, cell) => {
    const low = cell + Math.floor(cell / columns);
    return [low, low + 1, low + width + 1, low, low + width + 1, low + width];
  });
  return RAPIER.ColliderDesc.trimesh(Float32Array.from(corners, metres), Uint32Array.from(triangles));
}

/** Rapier's character controller among a level's solid brushes and terrain, with our box, stairs and slopes. */
export class RapierWalker {
  /** Brushes too thin for Rapier to make a hull of. */
  skippedBrushes = 0;
  private readonly world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  private readonly controller = this.world.createCharacterController(0.1 * METRES_PER_UNIT);
  private readonly body: RAPIER.Collider;
  private readonly fallPerTick: number;

  constructor(level: LevelData, rules: Rules) {
    const { world, controller } = this;
    for (const brush of level.brushes.filter(({ contents }) => contents & Mask.Walls)) {
      try {
        world.createCollider(shapeOf(brush) as RAPIER.ColliderDesc);
      } catch {
        this.skippedBrushes++;
      }
    }
    for (const terrain of level.terrains) world.createCollider(meshOf(terrain));
    const { maxX, maxY, minZ, maxZ } = STANDING_BOX;
    this.body = world.createCollider(
      RAPIER.ColliderDesc.cuboid(metres(maxX), metres(maxY), metres(maxZ - minZ) / 2),
    );
    this.fallPerTick = (rules.gravity * UNIT) / TICKS_PER_SECOND;
    controller.setUp({ x: 0, y: 0, z: 1 });
    controller.enableAutostep(rules.stepHeight * METRES_PER_UNIT, METRES_PER_UNIT, false);
    controller.enableSnapToGround(rules.stepHeight * METRES_PER_UNIT);
    controller.setMaxSlopeClimbAngle(Math.acos(0.7));
    world.step();
  }

  /** One tick's move from where this player is, at their velocity, under gravity. */
  move(player: Player): void {
    const { position, velocity } = player;
    const centre = position.z + boxOf(player).minZ + (STANDING_BOX.maxZ - STANDING_BOX.minZ) / 2;
    const stride = (speed: number): number => metres(speed) / TICKS_PER_SECOND;
    this.body.setTranslation({ x: metres(position.x), y: metres(position.y), z: metres(centre) });
    this.controller.computeColliderMovement(this.body, {
      x: stride(velocity.x),
      y: stride(velocity.y),
      z: stride(velocity.z - this.fallPerTick),
    });
    this.controller.computedMovement();
  }

  free(): void {
    this.world.free();
  }

  snapshotBytes(): number {
    return this.world.takeSnapshot().length;
  }
}

export const loadRapier = (): Promise<void> => RAPIER.init();
