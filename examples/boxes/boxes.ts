// Balls that knock down a stack of boxes, on the Rapier physics engine. The engine owns the state, so the game
// hands it over as bytes. A loaded world is a new object: keep handles to its bodies, and never the bodies.

import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { EngineSimulation, Game } from 'coldsnap/net';

await RAPIER.init();

const SEATS = 4;
const ROWS = 9;
const COMMAND_WORDS = 2;
export const FLOOR_HALF_WIDTH = 15;
export const BOX_HALF_SIDE = 0.5;
export const BALL_RADIUS = 0.9;

class Boxes implements EngineSimulation {
  private world = new RAPIER.World({ x: 0, y: -25 });
  private readonly balls: number[] = [];
  private readonly boxes: number[] = [];

  constructor() {
    this.world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR_HALF_WIDTH, 0.5).setTranslation(0, -0.5));
    for (let seat = 0; seat < SEATS; seat++)
      this.balls.push(this.add(homeOf(seat), RAPIER.ColliderDesc.ball(BALL_RADIUS).setDensity(4)));
    for (let row = 0; row < ROWS; row++) {
      for (let column = row; column < ROWS; column++) {
        const place = { x: 1.1 * (column - row / 2 - (ROWS - 1) / 2), y: row + BOX_HALF_SIDE };
        this.boxes.push(this.add(place, RAPIER.ColliderDesc.cuboid(BOX_HALF_SIDE, BOX_HALF_SIDE)));
      }
    }
  }

  step(commands: Int32Array, humans: number): void {
    for (const [seat, handle] of this.balls.entries()) {
      const ball = this.world.getRigidBody(handle);
      const [roll, jump] = commands.subarray(seat * COMMAND_WORDS);
      const isPlayed = (humans & (1 << seat)) !== 0;
      if (ball.isEnabled() !== isPlayed) ball.setEnabled(isPlayed);
      if (!isPlayed) continue;
      const canJump = Math.abs(ball.linvel().y) < 1;
      ball.applyImpulse({ x: roll * 5, y: jump && canJump ? 170 : 0 }, true);
      bringBack(ball, homeOf(seat));
    }
    for (const [index, handle] of this.boxes.entries())
      bringBack(this.world.getRigidBody(handle), { x: (index % 9) - 4, y: 22 });
    this.world.step();
  }

  save(): Uint8Array {
    return this.world.takeSnapshot();
  }

  load(bytes: Uint8Array): void {
    const world = RAPIER.World.restoreSnapshot(bytes);
    if (!world) throw new Error('These bytes are not a world.');
    this.world.free();
    this.world = world;
  }

  /** What the page draws, and what reports and `coldsnap replay inspect` name. */
  inspect() {
    const read = (handle: number) => {
      const body = this.world.getRigidBody(handle);
      return { ...body.translation(), angle: body.rotation(), isInPlay: body.isEnabled() };
    };
    return { balls: this.balls.map(read), boxes: this.boxes.map(read) };
  }

  private add({ x, y }: RAPIER.Vector, shape: RAPIER.ColliderDesc): number {
    const body = this.world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y));
    this.world.createCollider(shape, body);
    return body.handle;
  }
}

function homeOf(seat: number): RAPIER.Vector {
  return { x: (seat % 2 === 0 ? -1 : 1) * (9 + 2.5 * Math.floor(seat / 2)), y: 3 };
}

function bringBack(body: RAPIER.RigidBody, home: RAPIER.Vector): void {
  if (body.translation().y > -15) return;
  body.setTranslation(home, true);
  body.setLinvel({ x: 0, y: 0 }, true);
  body.setAngvel(0, true);
}

export default {
  seats: SEATS,
  commandFields: [
    { name: 'roll', kind: 'axis', bits: 2 },
    { name: 'jump', kind: 'buttons', bits: 1, presses: 1 },
  ],
  create: () => new Boxes(),
} as const satisfies Game<Boxes>;
