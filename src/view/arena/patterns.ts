// The tiling pictures that surfaces are multiplied by. They are near white, and a surface brings its colour.

import { chance } from './triples.ts';

const SIZE = 256;
type Pen = CanvasRenderingContext2D;

/** Shade is blue, not grey, which keeps the picture cheerful. */
function shade(alpha: number): string {
  return `rgba(40, 50, 130, ${alpha})`;
}

function shine(alpha: number): string {
  return `rgba(255, 255, 255, ${alpha})`;
}

function bar(
  pen: Pen,
  style: string | CanvasGradient,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  pen.fillStyle = style;
  pen.fillRect(x, y, width, height);
}

/** Draws `count` marks at scattered places, each again across every edge so that the picture tiles. */
function scatter(pen: Pen, count: number, mark: (random: (nth: number) => number) => void): void {
  for (let index = 0; index < count; index++) {
    const random = (nth: number) => chance(index, nth, count);
    for (const copy of [0, 1, 2, 3]) {
      const [x, y] = [random(0) * SIZE, random(1) * SIZE];
      const beyond = (place: number) => (place < SIZE / 2 ? place + SIZE : place - SIZE);
      pen.save();
      pen.translate(copy & 1 ? beyond(x) : x, copy & 2 ? beyond(y) : y);
      pen.beginPath();
      mark(random);
      pen.restore();
    }
  }
}

function blot(pen: Pen, style: string, width: number, height: number, turn = 0): void {
  pen.fillStyle = style;
  pen.ellipse(0, 0, width, height, turn, 0, 2 * Math.PI);
  pen.fill();
}

function snow(pen: Pen): void {
  scatter(pen, 46, (random) =>
    blot(pen, 'rgba(110, 150, 240, 0.035)', 16 + random(2) * 34, 7 + random(3) * 12, 0.5),
  );
  scatter(pen, 30, (random) => blot(pen, shine(0.45), 10 + random(2) * 22, 4 + random(3) * 7, 0.5));
  scatter(pen, 190, (random) => blot(pen, 'rgba(110, 150, 240, 0.12)', 0.6 + random(2), 0.6 + random(2)));
}

function ice(pen: Pen): void {
  bar(pen, 'rgb(218, 238, 250)', 0, 0, SIZE, SIZE);
  scatter(pen, 14, (random) => blot(pen, shine(0.24), 50 + random(2) * 50, 3 + random(3) * 10, -0.8));
  scatter(pen, 7, (random) => {
    pen.strokeStyle = shine(0.85);
    pen.rotate(random(2) * 6);
    for (let joint = 0; joint < 5; joint++) pen.lineTo(joint * 18 - 36, random(3 + joint) * 18);
    pen.moveTo(0, random(5) * 18);
    pen.lineTo(12, 40);
    pen.stroke();
  });
  scatter(pen, 40, (random) => blot(pen, shine(0.6), 0.7 + random(2) * 1.3, 0.7 + random(2) * 1.3));
}

/** Bare ice that has been skated on. */
/** Its cracks are straight, since curves would pass for ripples. */
function glaze(pen: Pen): void {
  bar(pen, 'rgb(214, 232, 242)', 0, 0, SIZE, SIZE);
  scatter(pen, 12, (random) => blot(pen, shine(0.35), 40 + random(2) * 60, 2 + random(3) * 9, -0.8));
  scatter(pen, 16, (random) => {
    pen.strokeStyle = shine(0.5 + random(4) / 2);
    pen.lineWidth = 1.4;
    pen.rotate(random(3) * 6);
    pen.moveTo(-20 - random(2) * 30, 0);
    pen.lineTo(0, 0);
    pen.lineTo(34, 16);
    pen.moveTo(0, 0);
    pen.lineTo(12, -20);
    pen.stroke();
  });
}

function stone(pen: Pen): void {
  bar(pen, shade(0.12), 0, 0, SIZE, SIZE);
  scatter(pen, 40, (random) => blot(pen, shade(0.07), 14 + random(2) * 40, 3 + random(3) * 8, 0.2));
  // Ledges, with frost on top and shade beneath.
  scatter(pen, 22, (random) => {
    const width = 8 + random(2) * 24;
    blot(pen, shade(0.18), width, 3.5, 0.2);
    pen.beginPath();
    pen.translate(0, 3);
    blot(pen, shine(0.9), width, 2.5, 0.2);
  });
}

function ribs(pen: Pen): void {
  for (let x = 0; x < SIZE; x += 32) {
    bar(pen, shade(0.1), x, 0, 14, SIZE);
    bar(pen, shade(0.14), x, 0, 3, SIZE);
  }
}

function panels(pen: Pen): void {
  for (let x = 0; x < SIZE; x += 128) {
    bar(pen, shade(0.06), x, x, 128, 128);
    bar(pen, shade(0.16), x, 0, 3, SIZE);
    bar(pen, shade(0.1), 0, x, SIZE, 2);
    for (let y = 14; y < SIZE; y += 32)
      for (const side of [10, 118]) bar(pen, shade(0.14), x + side, y, 3, 3);
  }
}

function tiles(pen: Pen): void {
  for (const at of [0, 128]) {
    bar(pen, 'rgba(40, 190, 220, 0.3)', at, at, 128, 128);
    bar(pen, shade(0.1), at, 0, 3, SIZE);
    bar(pen, shade(0.1), 0, at, SIZE, 3);
  }
}

function tread(pen: Pen): void {
  bar(pen, shade(0.08), 0, 0, SIZE, SIZE);
  for (let cell = 0; cell < 64; cell++) {
    const [x, y, isLevel] = [(cell % 8) * 32, (cell >> 3) * 32, (cell + (cell >> 3)) % 2 === 0];
    bar(pen, shine(0.9), x + (isLevel ? 8 : 14), y + (isLevel ? 14 : 8), isLevel ? 18 : 6, isLevel ? 6 : 18);
  }
  bar(pen, shade(0.2), 0, 0, 3, SIZE);
  bar(pen, shade(0.2), 0, 0, SIZE, 3);
}

function planks(pen: Pen): void {
  for (let row = 0; row < 8; row++) {
    bar(pen, `rgba(150, 70, 30, ${chance(row) * 0.2})`, 0, row * 32, SIZE, 32);
    bar(pen, 'rgba(90, 40, 30, 0.4)', 0, row * 32, SIZE, 2);
    bar(pen, 'rgba(90, 40, 30, 0.3)', chance(row, 1) * SIZE, row * 32, 2, 32);
  }
  scatter(pen, 50, (random) => blot(pen, 'rgba(120, 60, 30, 0.09)', 14 + random(2) * 30, 1));
}

function logs(pen: Pen): void {
  for (let y = 0; y < SIZE; y += 64) {
    const round = pen.createLinearGradient(0, y, 0, y + 64);
    for (const [at, dark] of [
      [0, 0.6],
      [0.14, 0.26],
      [0.65, 0],
      [0.9, 0.1],
      [1, 0.5],
    ]) {
      round.addColorStop(at, `rgba(90, 35, 40, ${dark})`);
    }
    bar(pen, round, 0, y, SIZE, 64);
  }
  scatter(pen, 30, (random) => blot(pen, 'rgba(120, 60, 30, 0.1)', 20 + random(2) * 40, 1.5));
}

/** Each with the map units that it covers before it repeats. */
export const PATTERNS = {
  snow: { draw: snow, span: 384 },
  ice: { draw: ice, span: 256 },
  glaze: { draw: glaze, span: 224 },
  stone: { draw: stone, span: 192 },
  ribs: { draw: ribs, span: 128 },
  panels: { draw: panels, span: 128 },
  tiles: { draw: tiles, span: 96 },
  tread: { draw: tread, span: 96 },
  planks: { draw: planks, span: 128 },
  logs: { draw: logs, span: 88 },
};

export type PatternName = keyof typeof PATTERNS;

function createPen(width: number, height: number): Pen {
  // A canvas that is kept in main memory is drawn at once, without a trip through the GPU.
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('the browser gave no 2D canvas');
  return pen;
}

export function drawPattern(name: PatternName): HTMLCanvasElement {
  const pen = createPen(SIZE, SIZE);
  bar(pen, 'white', 0, 0, SIZE, SIZE);
  PATTERNS[name].draw(pen);
  return pen.canvas;
}

/** A sign is this many times as wide as it is high. */
export const SIGN_ASPECT = 4;

/** Each text on a board of its own, one under another. */
export function drawSigns(texts: readonly string[]): HTMLCanvasElement {
  const height = SIZE / SIGN_ASPECT;
  const pen = createPen(SIZE, height * texts.length);
  bar(pen, '#39447a', 0, 0, SIZE, pen.canvas.height);
  Object.assign(pen, { font: '600 42px Fredoka, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  pen.fillStyle = 'white';
  texts.forEach((text, row) => {
    pen.fillText(text, SIZE / 2, (row + 0.53) * height, SIZE - 28);
  });
  return pen.canvas;
}
