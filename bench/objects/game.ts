// A game of ordinary objects, which every library is given: two players steer a wind that blows 200 bodies about.

const BODIES = 200;
const SIZE = 600;

export interface Body {
  id: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
}

export interface Field {
  bodies: Body[];
}

export function createField(): Field {
  const body = (id: number) => ({
    id,
    x: (id * 37.3) % SIZE,
    y: (id * 91.7) % SIZE,
    vx: id / 99,
    vy: -id / 77,
  });
  return { bodies: Array.from({ length: BODIES }, (_, id) => body(id)) };
}

/** A body as an instance. The step is the same, so only the cost of keeping it differs. */
export class Ball {
  id: number;
  x: number;
  y: number;
  vx: number;
  vy: number;

  constructor({ id, x, y, vx, vy }: Body) {
    this.id = id;
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
  }
}

export function stepField({ bodies }: Field, windX: number, windY: number): void {
  for (const body of bodies) {
    body.vx = body.vx * 0.99 + windX / 1000;
    body.vy = body.vy * 0.99 + windY / 1000;
    body.x = (body.x + body.vx + SIZE) % SIZE;
    body.y = (body.y + body.vy + SIZE) % SIZE;
  }
}

/** It changes on every tick, so that every prediction is wrong. */
export const windOf = (seat: number, tick: number): number => 1 + ((tick * 7 + seat * 13) % 100);
