import { openRoom } from 'coldsnap/net';
import { colourOf, isHeld, takePress } from '../keys.ts';
import game, { type Body, type Effect, SHIP_RADIUS, SIZE } from './asteroids.ts';

const status = document.querySelector('output') as HTMLOutputElement;
const pen = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
const RING_MS = 400;
const ARROW = [1.6, -1, -0.4, -1].map((x, at) => [x * SHIP_RADIUS, [0, 0.9, 0, -0.9][at] * SHIP_RADIUS]);

const room = await openRoom({
  game,
  input: () => ({
    turn: isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft'),
    thrust: isHeld('KeyW', 'ArrowUp'),
    fire: takePress('Space'),
  }),
}).catch((error) => {
  status.value = error.message;
  throw error;
});

let rings: (Effect & { atMs: number })[] = [];
room.on('effect', (effect) => {
  rings = [
    ...rings.filter(({ atMs }) => performance.now() - atMs < RING_MS),
    { ...effect, atMs: performance.now() },
  ];
});

function stroke(colour: string, x: number, y: number, angle: number, points: number[][]): void {
  pen.setTransform(new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI));
  pen.strokeStyle = colour;
  pen.stroke(new Path2D(`M${points.join('L')}Z`));
  pen.resetTransform();
}

/** Drawing may use `Math` freely, since nothing goes back into the state. */
const outline = (radius: number, roughness = 0, seed = 0) =>
  Array.from({ length: 14 }, (_, at) => {
    const reach = radius * (1 + roughness * Math.sin(seed + at * at));
    return [reach * Math.cos((at * Math.PI) / 7), reach * Math.sin((at * Math.PI) / 7)];
  });

requestAnimationFrame(function draw() {
  requestAnimationFrame(draw);
  const { match } = room;
  if (!match) {
    status.value = room.closeReason ?? room.phase;
    return;
  }
  const { ships, bullets, rocks } = match.predicted.state;
  const before = match.previous.state;
  const earlier = new Map(
    [...before.ships.values(), ...before.bullets, ...before.rocks].map((old) => [old.id, old]),
  );
  /** Between the last two ticks, unless the body is new or has wrapped round the edge. */
  const place = (body: Body, axis: 'x' | 'y') => {
    const moved = body[axis] - (earlier.get(body.id) ?? body)[axis];
    return body[axis] - (Math.abs(moved) < SIZE / 2 ? moved * (1 - match.fraction) : 0);
  };
  const show = (colour: string, body: Body, angle: number, points: number[][]) =>
    stroke(colour, place(body, 'x'), place(body, 'y'), angle, points);

  pen.clearRect(0, 0, SIZE, SIZE);
  pen.lineWidth = 2;
  for (const rock of rocks) show('#aab', rock, 0, outline(rock.radius, 0.15, rock.vx * 99));
  for (const bullet of bullets) show(colourOf(bullet.seat), bullet, 0, outline(1));
  for (const [seat, ship] of ships) {
    show(colourOf(seat), ship, ship.angle, ARROW);
    if (ship.thrusts)
      show(
        'orange',
        ship,
        ship.angle,
        outline(4).map(([x, y]) => [2 * x - 16, y / 2]),
      );
    if (ship.shield > 0) show('#fff5', ship, 0, outline(18));
    pen.fillStyle = colourOf(seat);
    pen.fillText(
      `${seat === match.seat ? 'You: ' : ''}${ship.score}`,
      place(ship, 'x') + 16,
      place(ship, 'y') - 14,
    );
  }
  for (const { kind, x, y, atMs } of rings) {
    const age = (performance.now() - atMs) / RING_MS;
    if (age < 1)
      stroke(`rgb(255 220 150 / ${1 - age})`, x, y, 0, outline(age * (kind === 'blast' ? 45 : 12)));
  }
  status.value = `${ships.size} playing, tick ${match.tick}, ${room.stats().desyncs} desyncs`;
});

// For a look from the browser's console.
Object.assign(window, { room });
