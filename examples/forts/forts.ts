// Snow forts for four, written with classes. Running and throwing are commands, which are guessed while a player is
// late. Building and pausing are actions, which are never lost.

import { defineGame, type GameContext, hypot, type Input } from 'coldsnap/net';

export const [WIDTH, HEIGHT] = [15, 11];
export const POINTS_TO_WIN = 5;
export const COSTS = { wall: 1, cannon: 4 };
export const CHARACTERS = { fox: { speed: 0.09, snowTicks: 90 }, bear: { speed: 0.06, snowTicks: 45 } };
export type Effect = { kind: 'splash'; x: number; y: number } | { kind: 'win'; name: string };
type Context = GameContext<Effect>;

/** Data comes from another player's page, and so may be anything. */
export const characterOf = (data: unknown) => (Object(data).character === 'bear' ? 'bear' : 'fox');

class Thing {
  constructor(
    public seat: number,
    public x: number,
    public y: number,
    public facing: { x: number; y: number },
  ) {}

  isNear({ x, y }: { x: number; y: number }, reach: number): boolean {
    return Math.abs(x - this.x) < reach && Math.abs(y - this.y) < reach;
  }

  throwBall(field: Field): void {
    field.balls.push(new Ball(this.seat, this.x, this.y, this.facing));
  }
}

export class Hero extends Thing {
  player = { id: '', name: '', character: characterOf(null) };
  isAway = false;
  snow = 4;
  points = 0;

  /** The square on which this hero would build. */
  get target() {
    return { x: Math.round(this.x + this.facing.x * 1.3), y: Math.round(this.y + this.facing.y * 1.3) };
  }

  update(field: Field, { x, y, throws }: Input<'x' | 'y' | 'throws'>, tick: number): void {
    const { speed, snowTicks } = CHARACTERS[this.player.character as keyof typeof CHARACTERS];
    const push = hypot(x, y);
    if (push > 0.2) this.facing = { x: x / push, y: y / push };
    const pace = speed / Math.max(1, push);
    if (field.isFree({ x: this.x + x * pace, y: this.y })) this.x += x * pace;
    if (field.isFree({ x: this.x, y: this.y + y * pace })) this.y += y * pace;
    if (tick % snowTicks === 0) this.snow = Math.min(9, this.snow + 1);
    if (throws) this.throwBall(field);
  }
}

export class Wall extends Thing {
  health = 3;
}

export class Cannon extends Wall {}

class Ball extends Thing {
  /** Returns whether it flies on. It clears its own side's walls. */
  update(field: Field, { emit }: Context): boolean {
    this.x += this.facing.x * 0.2;
    this.y += this.facing.y * 0.2;
    const isHit = (other: Thing) => other.seat !== this.seat && other.isNear(this, 0.5);
    const wall = field.walls.find(isHit);
    const victim = [...field.heroes.values()].find((hero) => !hero.isAway && isHit(hero));
    const thrower = field.heroes.get(this.seat);
    if (wall) wall.health--;
    else if (victim && thrower && !field.winner && ++thrower.points === POINTS_TO_WIN) {
      field.winner = thrower;
      emit({ kind: 'win', name: thrower.player.name }, { confirmed: true });
    }
    if (wall || victim) emit({ kind: 'splash', x: this.x, y: this.y });
    return !wall && !victim && isInside(this);
  }
}

const isInside = ({ x, y }: { x: number; y: number }) =>
  x >= 0 && x <= WIDTH - 1 && y >= 0 && y <= HEIGHT - 1;

class Field {
  /** By seat. */
  heroes = new Map<number, Hero>();
  walls: Wall[] = [];
  balls: Ball[] = [];
  pausedBy: string | null = null;
  winner: Hero | null = null;

  isFree(place: { x: number; y: number }): boolean {
    return isInside(place) && !this.walls.some((wall) => wall.isNear(place, 0.75));
  }

  /** One who comes back finds their hero as they left it, and a stranger in that seat gets a new one. */
  seatPlayers({ players }: Context): void {
    for (const [seat, player] of players.entries()) {
      if (this.heroes.get(seat)?.player.id !== player?.id) this.heroes.delete(seat);
      if (!player) continue;
      const side = seat % 2 === 0 ? 1 : -1;
      const hero = this.heroes.get(seat) ?? new Hero(seat, 7 - 5 * side, seat < 2 ? 3 : 7, { x: side, y: 0 });
      hero.player = { id: player.id, name: player.name, character: characterOf(player.data) };
      this.heroes.set(seat, hero);
    }
  }
}

export default defineGame({
  seats: 4,
  classes: { Field, Hero, Wall, Cannon, Ball },
  commandFields: [
    { name: 'x', kind: 'value', bits: 6, min: -1, max: 1 },
    { name: 'y', kind: 'value', bits: 6, min: -1, max: 1 },
    { name: 'throws', kind: 'buttons', bits: 1, presses: 1 },
  ],
  init: () => new Field(),
  step(field, inputs, context: Context) {
    field.seatPlayers(context);
    if (field.pausedBy !== null || field.winner) return;
    for (const [seat, hero] of field.heroes) {
      const input = inputs[seat];
      hero.isAway = !input;
      if (input) hero.update(field, input, context.tick);
    }
    for (const wall of field.walls)
      if (wall instanceof Cannon && context.tick % 90 === 0) wall.throwBall(field);
    field.balls = field.balls.filter((ball) => ball.update(field, context));
    field.walls = field.walls.filter((wall) => wall.health > 0);
  },
  actions: {
    build(field, payload, { seat }) {
      const { x, y, isCannon } = Object(payload);
      const hero = field.heroes.get(seat);
      const cost = isCannon ? COSTS.cannon : COSTS.wall;
      if (!hero || hero.snow < cost || field.pausedBy !== null || field.winner) return;
      if (![x, y].every(Number.isInteger) || !hero.isNear({ x, y }, 3) || !field.isFree({ x, y })) return;
      if ([...field.heroes.values()].some((other) => other.isNear({ x, y }, 0.75))) return;
      hero.snow -= cost;
      field.walls.push(new (isCannon ? Cannon : Wall)(seat, x, y, hero.facing));
    },
    pause(field, _, { seat, players }) {
      field.pausedBy = field.pausedBy === null ? (players[seat]?.name ?? '') : null;
    },
  },
});
