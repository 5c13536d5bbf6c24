import { Vec3 } from '../math/vec3.ts';
import type { HudFrame } from './hud-frame.ts';
import { type IconName, icon, Widget } from './widget.ts';

/** A pin that is off the screen waits on an oval this far out, clear of the score and the warmth bar. */
const EDGE_X = 0.84;
const EDGE_Y = 0.55;
const BEACON_RADIUS_PX = 18;

/** Something on the HUD that stands over a point in the level. Its beacon points the way when that is off the screen. */
export class Pin {
  readonly beacon: Widget;
  readonly widget: Widget;
  private readonly pointer = new Widget('hud-pointer');
  private readonly onScreen = new Vec3();
  private isOffScreen = false;

  constructor(icons: Node[], ...above: Widget[]) {
    this.beacon = new Widget('hud-beacon', this.pointer, ...icons);
    this.widget = new Widget('hud-marker', new Widget('', ...above, this.beacon));
  }

  /** Returns whether the point is on the screen. */
  find({ director: { lens } }: HudFrame, point: Vec3): boolean {
    const { x, y, z } = lens.project(point, this.onScreen);
    this.isOffScreen = z <= 0 || Math.abs(x) > 0.96 || Math.abs(y) > 0.9;
    return !this.isOffScreen;
  }

  /** Goes to the point that was last found. */
  place({ width, height, frame: { covered, pane } }: HudFrame): void {
    const { onScreen } = this;
    if (this.pointer.show(this.isOffScreen)) {
      // What is behind belongs at the bottom, however high it is.
      if (onScreen.z <= 0) onScreen.y = -1;
      onScreen.scale(1 / Math.hypot(onScreen.x / EDGE_X, onScreen.y / EDGE_Y));
      this.pointer.setAmount(Math.atan2(onScreen.x, onScreen.y));
    }
    const [x, y] = [(1 + onScreen.x) / 2, (1 - onScreen.y) / 2];
    const isCovered =
      covered &&
      !pane &&
      this.beacon.isShown &&
      Math.abs(x - covered.left - covered.width / 2) < covered.width / 2 + BEACON_RADIUS_PX / width &&
      y > covered.top &&
      y < covered.top + covered.height + (2 * BEACON_RADIUS_PX) / height;
    this.widget.moveTo(x * width, (isCovered ? covered.top : y) * height);
  }
}

/** A pin with a picture, which has words too while it is on the screen. */
export class Waypoint {
  readonly point = new Vec3();
  private readonly words = new Widget('hud-name');
  readonly pin: Pin;

  constructor(name: IconName) {
    this.pin = new Pin([icon(name)], this.words);
  }

  /** Stands this far over `point`. With no words it is hidden. */
  show(hud: HudFrame, words: string | false, look = '', height = 0): void {
    if (!this.pin.widget.show(words !== false) || !words) return;
    this.point.z += height;
    if (this.words.show(this.pin.find(hud, this.point))) this.words.setText(words);
    this.pin.place(hud);
    this.pin.widget.setMode(look);
  }
}
