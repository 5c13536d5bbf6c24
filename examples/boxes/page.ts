import { openRoom } from 'coldsnap/net';
import { colourOf, isHeld, takePress } from '../keys.ts';
import game, { BALL_RADIUS, BOX_HALF_SIDE, FLOOR_HALF_WIDTH } from './boxes.ts';

const status = document.querySelector('output') as HTMLOutputElement;
const pen = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
/** From metres, with y up, to the canvas. */
const CAMERA = new DOMMatrix([22, 0, 0, -22, 400, 420]);
const BOX = new Path2D();
const BALL = new Path2D();
BOX.rect(-BOX_HALF_SIDE, -BOX_HALF_SIDE, 2 * BOX_HALF_SIDE, 2 * BOX_HALF_SIDE);
BALL.arc(0, 0, BALL_RADIUS, 0, 2 * Math.PI);
BALL.lineTo(0, 0);

const room = await openRoom({
  game,
  input: () => ({
    roll: isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft'),
    jump: takePress('Space'),
  }),
}).catch((error) => {
  status.value = error.message;
  throw error;
});

function show(
  shape: Path2D,
  colour: string,
  edge: string,
  { x, y, angle }: { x: number; y: number; angle: number },
): void {
  pen.setTransform(CAMERA.translate(x, y).rotate((angle * 180) / Math.PI));
  Object.assign(pen, { fillStyle: colour, strokeStyle: edge, lineWidth: 0.1 });
  pen.fill(shape);
  pen.stroke(shape);
}

requestAnimationFrame(function draw() {
  requestAnimationFrame(draw);
  const { match } = room;
  const state = match
    ? `tick ${match.tick}, ${room.stats().desyncs} desyncs`
    : (room.closeReason ?? room.phase);
  status.value = `${room.members.filter(({ present }) => present).length} in the room, ${state}`;
  if (!match) return;
  const { balls, boxes } = match.predicted.inspect();
  pen.resetTransform();
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.setTransform(CAMERA);
  pen.fillStyle = '#46507a';
  pen.fillRect(-FLOOR_HALF_WIDTH, -1, 2 * FLOOR_HALF_WIDTH, 1);
  for (const box of boxes) show(BOX, '#c9a066', '#5a4226', box);
  for (const [seat, ball] of balls.entries())
    if (ball.isInPlay) show(BALL, colourOf(seat), seat === match.seat ? 'white' : '#141b33', ball);
});

// For a look from the browser's console.
Object.assign(window, { room });
