import { fullWarmth } from '../../sim/body.ts';
import { contentsAt } from '../../sim/collision/sweep.ts';
import { Trace } from '../../sim/collision/trace.ts';
import { Contents, Mask } from '../../sim/level-data.ts';
import { Vector } from '../../sim/math/vector.ts';
import { NONE } from '../../sim/seats.ts';
import { decay, mix, TAU } from '../math/easing.ts';
import type { HudFrame } from './hud-frame.ts';
import { Widget } from './widget.ts';

const WIDTH = 960;
const HEIGHT = 540;
const FERNS = 90;
const FROST_WHILE_HELD = 1;
const FROST_AS_A_GHOST = 0.55;
const FROST_WHEN_COLDEST = 0.9;

/** One frond of frost: a stem with ever shorter fronds off both sides. */
function addFern(path: Path2D, x: number, y: number, angle: number, length: number, depth: number): void {
  const dx = Math.cos(angle) * length;
  const dy = Math.sin(angle) * length;
  path.moveTo(x, y);
  path.lineTo(x + dx, y + dy);
  for (let along = 0.25; depth > 0 && along < 0.9; along += 0.2) {
    for (const side of [-1, 1])
      addFern(path, x + dx * along, y + dy * along, angle + side, length * 0.42 * (1.05 - along), depth - 1);
  }
}

function paintFrost(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext('2d');
  if (!pen) return canvas;
  const path = new Path2D();
  for (let fern = 0; fern < FERNS; fern++) {
    const around = (fern * TAU) / FERNS;
    const toEdge = 1 / Math.max(Math.abs(Math.cos(around)), Math.abs(Math.sin(around)));
    const x = ((1 + Math.cos(around) * toEdge) * WIDTH) / 2;
    const y = ((1 + Math.sin(around) * toEdge) * HEIGHT) / 2;
    // They grow longest in the corners.
    const length = (18 + Math.random() * 30) * toEdge ** 3.4;
    addFern(path, x, y, around + Math.PI + (Math.random() - 0.5), length, 2);
  }
  Object.assign(pen, { strokeStyle: '#fff', lineWidth: 1.8, lineCap: 'round', globalAlpha: 0.8 });
  pen.stroke(path);
  return canvas;
}

/** What lies over the whole picture: frost at the edges as warmth goes, and a tint under a liquid. */
export class Frost {
  private readonly frost = new Widget('hud-layer hud-frost', paintFrost());
  private readonly liquid = new Widget('hud-layer hud-liquid');
  readonly widget = new Widget('hud-layer', this.liquid, this.frost);
  private readonly trace = new Trace();
  private readonly eye = new Vector();
  private amount = 0;

  update(hud: HudFrame): void {
    const goal = frostFor(hud);
    this.amount = mix(goal, this.amount, decay(hud.seconds || 1, goal > this.amount ? 0.04 : 0.2));
    if (this.frost.show(this.amount > 0.02)) this.frost.setAmount(this.amount);
    const eye = hud.director.lens.position.toFixed(this.eye);
    const liquid = contentsAt(hud.confirmed.level, this.trace, eye, Mask.Liquid);
    if (!this.liquid.show(liquid !== 0)) return;
    this.liquid.setMode(liquid & Contents.Lava ? 'lava' : liquid & Contents.Slime ? 'slime' : 'water');
  }
}

function frostFor({ director: { viewer }, timeline: { bodies, current } }: HudFrame): number {
  if (viewer === NONE) return 0;
  const { player, isAlive, isFrozen } = bodies[viewer];
  if (isFrozen)
    return player.statusTicks < current.rules.frozenHoldTicks ? FROST_WHILE_HELD : FROST_AS_A_GHOST;
  return isAlive ? (1 - player.warmth / fullWarmth(current.rules, player.seat)) * FROST_WHEN_COLDEST : 0;
}
