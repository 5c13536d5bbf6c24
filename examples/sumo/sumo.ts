// Sumo: shove the others out of the ring. Any game will do if it keeps all its state in one Int32Array
// and computes the next state from that and the commands alone.

import { type Game, MAX_SEATS, type Simulation } from 'coldsnap/net';

export const RING_RADIUS = 40_000;
export const BODY_RADIUS = 4000;
export const DASH = 1;
const FIELDS = ['x', 'y', 'vx', 'vy', 'rest', 'falls', 'playing'] as const;
const COMMAND_WORDS = 3;
const DASH_REST_TICKS = 45;

type Wrestler = Record<(typeof FIELDS)[number], number>;

class Sumo implements Simulation {
  readonly state = new Int32Array(MAX_SEATS * FIELDS.length);

  wrestlers(): Wrestler[] {
    const read = (seat: number) => FIELDS.map((name, at) => [name, this.state[seat * FIELDS.length + at]]);
    return Array.from({ length: MAX_SEATS }, (_, seat) => Object.fromEntries(read(seat)));
  }

  step(commands: Int32Array, humans: number): void {
    const all = this.wrestlers();
    for (const [seat, one] of all.entries()) {
      const isOut = one.x * one.x + one.y * one.y > RING_RADIUS * RING_RADIUS;
      if (isOut) one.falls++;
      if (isOut || !one.playing) Object.assign(one, { x: (seat - 3) * 2 * BODY_RADIUS, y: 0, vx: 0, vy: 0 });
      one.playing = (humans >> seat) & 1;
      steer(one, commands.subarray(seat * COMMAND_WORDS));
    }
    for (const one of all) for (const other of all) if (one.playing && other.playing) shove(one, other);
    this.state.set(all.flatMap((one) => FIELDS.map((name) => one[name])));
  }

  checksum(): number {
    return this.state.reduce((sum, word) => (Math.imul(sum, 16_777_619) + word) | 0, 0);
  }

  describe(word: number): string {
    return `wrestlers[${Math.floor(word / FIELDS.length)}].${FIELDS[word % FIELDS.length]}`;
  }
}

function steer(one: Wrestler, [right, down, buttons]: Int32Array): void {
  const dashes = buttons & DASH && one.rest === 0;
  one.rest = dashes ? DASH_REST_TICKS : Math.max(0, one.rest - 1);
  const push = dashes ? 900 : 30;
  one.vx = Math.trunc((one.vx * 19) / 20) + Math.sign(right) * push;
  one.vy = Math.trunc((one.vy * 19) / 20) + Math.sign(down) * push;
  one.x += one.vx;
  one.y += one.vy;
}

function shove(one: Wrestler, other: Wrestler): void {
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  if (dx * dx + dy * dy >= 4 * BODY_RADIUS * BODY_RADIUS) return;
  other.vx += Math.trunc(dx / 16);
  other.vy += Math.trunc(dy / 16);
}

export const sumo: Game<Sumo> = {
  commandFields: [
    { name: 'right', kind: 'axis', bits: 2 },
    { name: 'down', kind: 'axis', bits: 2 },
    { name: 'buttons', kind: 'buttons', bits: 1, presses: DASH },
  ],
  create: () => new Sumo(),
};
