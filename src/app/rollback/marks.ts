// What is drawn over a screen to explain it: outlines, arrows, trails and their labels.

import { Strip } from '../../api/devtools.ts';
import type { Lens } from '../../view/camera/lens.ts';
import { Vec3 } from '../../view/math/vec3.ts';
import type { Correction } from './corrections.ts';

/** A penguin from the front, 100 high, with its feet at the origin. */
const PENGUIN =
  'M0-100C17-100 25-86 26-70C33-62 42-46 41-36C37-35 33-40 31-44C33-26 30-14 22-7L27 0H6L4-3H-4L-6 0H-27L-22-7C-30-14-33-26-31-44C-33-40-37-35-41-36C-42-46-33-62-26-70C-25-86-17-100 0-100Z';
/** In map units, from a player's position. */
const FEET = -24;
const HEAD = 32;
const ARROW_SECONDS = 0.2;
const SLOWEST_ARROW = 40;
const DASHES = [5, 6];
const INK = '#1d2455';

export class Marks {
  private readonly onScreen = new Vec3();
  private readonly point = new Vec3();
  private readonly fontPx: number;

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly lens: Lens,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.fontPx = Math.max(9, Math.min(15, width / 36, height / 16));
    Object.assign(pen, { lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
    pen.font = `700 ${this.fontPx}px Fredoka, sans-serif`;
  }

  outline(position: Vec3, colour: string, opacity = 1, dashes: number[] = []): void {
    const { pen } = this;
    pen.globalAlpha = opacity;
    const [x, y] = this.find(position, FEET);
    const [headX, headY] = this.find(position, HEAD);
    const scale = (y - headY) / 100;
    const path = new Path2D();
    // The shear is the lean that perspective gives to whatever stands near the picture's edge.
    path.addPath(new Path2D(PENGUIN), new DOMMatrix([scale, 0, (x - headX) / 100, scale, x, y]));
    pen.fillStyle = `${colour}38`;
    pen.fill(path);
    this.stroke(path, colour, Math.min(2.5, 4 * scale), dashes);
    pen.globalAlpha = 1;
  }

  /** Which way a penguin is going, on the ground before it. */
  arrow(position: Vec3, velocity: Vec3, colour: string): void {
    if (Math.abs(velocity.y) < SLOWEST_ARROW) return;
    const [x, y] = this.find(position, FEET - 8);
    const [tipX] = this.find(new Vec3().copy(position).addScaled(velocity, ARROW_SECONDS), FEET - 8);
    const back = tipX - Math.sign(tipX - x) * 8;
    this.stroke(new Path2D(`M${x} ${y}H${tipX}M${back} ${y - 6}L${tipX} ${y}L${back} ${y + 6}`), colour, 4);
  }

  /** A dot for each tick that was thrown away, and where the penguin had been shown. */
  trail({ guessed }: Correction, opacity: number): void {
    const { pen } = this;
    const [colour] = Strip.KINDS.wrong;
    const dots = guessed.map((place) => `M${this.find(place, FEET).join(' ')}h0.1`);
    pen.globalAlpha = opacity;
    this.stroke(new Path2D(dots.join('')), colour, 5);
    this.outline(guessed[guessed.length - 1], colour, opacity, DASHES);
  }

  /** `row` counts upward from over the head, and -1 is under the feet. */
  label(position: Vec3, text: string, colour: string, row = 0): void {
    const { pen } = this;
    const width = pen.measureText(text).width + 12;
    const height = this.fontPx + 6;
    const [wantedX, edgeY] = this.find(position, row < 0 ? FEET - 16 : HEAD + 10);
    const x = Math.max(width / 2, Math.min(this.width - width / 2, wantedX));
    const y = Math.max(height / 2, Math.min(this.height - height / 2, edgeY - (row + 0.5) * (height + 2)));
    const reach = (width - height) / 2;
    this.stroke(new Path2D(`M${x - reach} ${y}H${x + reach}`), colour, height);
    pen.fillStyle = INK;
    pen.fillText(text, x, y);
  }

  private find(position: Vec3, rise: number): [number, number] {
    const { x, y } = this.lens.project(
      this.point.set(position.x, position.y, position.z + rise),
      this.onScreen,
    );
    return [((1 + x) * this.width) / 2, ((1 - y) * this.height) / 2];
  }

  /** With a dark edge, to stand out on snow. */
  private stroke(path: Path2D, colour: string, lineWidth: number, dashes: number[] = []): void {
    const { pen } = this;
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: INK, lineWidth: lineWidth + 2 }).stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth }).stroke(path);
  }
}
