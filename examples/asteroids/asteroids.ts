// Asteroids for twelve. The state is ordinary data, and `step` changes it in place. Nothing here knows of
// networks or rollback. The only rules: remember nothing outside the state, and use the library's dice and maths.

import { cos, defineGame, type GameContext, hypot, type Input, sin } from 'coldsnap/net';

export const SIZE = 600;
export const SHIP_RADIUS = 9;
const BULLET_TICKS = 50;
const SHIELD_TICKS = 120;

export interface Body {
  id: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
}
export type Ship = Body & { angle: number; thrusts: boolean; shield: number; score: number };
export type Effect = { kind: 'shot' | 'blast'; id: number; x: number; y: number };
interface State {
  nextId: number;
  /** By seat. */
  ships: Map<number, Ship>;
  bullets: (Body & { seat: number; ticksLeft: number })[];
  rocks: (Body & { radius: number })[];
}
type Context = GameContext<Effect>;

const touches = (a: Body, b: Body, reach: number) => hypot(a.x - b.x, a.y - b.y) < reach;

function addRock(state: State, x: number, y: number, radius: number, { random }: Context): void {
  const [angle, speed] = [random() * 2 * Math.PI, 20 / radius];
  state.rocks.push({ id: state.nextId++, x, y, vx: cos(angle) * speed, vy: sin(angle) * speed, radius });
}

function newShip(state: State, score: number, { random }: Context): Ship {
  const place = { x: SIZE * (0.3 + 0.4 * random()), y: SIZE * (0.3 + 0.4 * random()), vx: 0, vy: 0 };
  return { id: state.nextId++, ...place, angle: -Math.PI / 2, thrusts: false, shield: SHIELD_TICKS, score };
}

function fly(state: State, seat: number, input: Input<'turn' | 'thrust' | 'fire'>, context: Context): void {
  const ship = state.ships.get(seat) ?? newShip(state, 0, context);
  state.ships.set(seat, ship);
  ship.angle += input.turn * 0.07;
  ship.thrusts = input.thrust === 1;
  ship.shield = Math.max(0, ship.shield - 1);
  const [dx, dy] = [cos(ship.angle), sin(ship.angle)];
  ship.vx = ship.vx * 0.985 + dx * input.thrust * 0.09;
  ship.vy = ship.vy * 0.985 + dy * input.thrust * 0.09;
  if (!input.fire) return;
  const { x, y } = ship;
  state.bullets.push({ id: state.nextId++, x, y, vx: dx * 7, vy: dy * 7, seat, ticksLeft: BULLET_TICKS });
  context.emit({ kind: 'shot', id: seat, x, y });
}

function collide(state: State, context: Context): void {
  for (const rock of [...state.rocks]) {
    const { x, y, radius } = rock;
    for (const [seat, ship] of state.ships) {
      if (ship.shield > 0 || !touches(ship, rock, radius + SHIP_RADIUS)) continue;
      context.emit({ kind: 'blast', id: -1 - seat, x: ship.x, y: ship.y });
      state.ships.set(seat, newShip(state, Math.max(0, ship.score - 3), context));
    }
    const bullet = state.bullets.find((each) => each.ticksLeft > 0 && touches(each, rock, radius));
    if (!bullet) continue;
    const shooter = state.ships.get(bullet.seat);
    if (shooter) shooter.score++;
    bullet.ticksLeft = 0;
    state.rocks.splice(state.rocks.indexOf(rock), 1);
    if (radius > 10) for (let half = 0; half < 2; half++) addRock(state, x, y, radius / 2, context);
    context.emit({ kind: 'blast', id: radius, x, y });
  }
}

export default defineGame({
  seats: 12,
  commandFields: [
    { name: 'turn', kind: 'axis', bits: 2 },
    { name: 'thrust', kind: 'buttons', bits: 1 },
    { name: 'fire', kind: 'buttons', bits: 1, presses: 1 },
  ],
  init: (): State => ({ nextId: 0, ships: new Map(), bullets: [], rocks: [] }),
  step(state, inputs, context: Context) {
    for (const [seat, input] of inputs.entries()) {
      if (input) fly(state, seat, input, context);
      else state.ships.delete(seat);
    }
    if (state.rocks.length < 5) addRock(state, context.random() * SIZE, 0, 40, context);
    for (const body of [...state.ships.values(), ...state.bullets, ...state.rocks]) {
      body.x = (body.x + body.vx + SIZE) % SIZE;
      body.y = (body.y + body.vy + SIZE) % SIZE;
    }
    collide(state, context);
    state.bullets = state.bullets.filter((bullet) => --bullet.ticksLeft > 0);
  },
});
