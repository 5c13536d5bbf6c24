import type { World } from '../../sim/world.ts';
import type { Crosshair } from '../camera/crosshair.ts';
import type { Director } from '../camera/director.ts';
import type { Frame, KeyLabels } from '../frame.ts';
import type { Timeline } from '../timeline/timeline.ts';

/** All that the HUD is drawn from. Scores and results are read from `confirmed`, and never taken back. */
export interface HudFrame {
  frame: Frame;
  timeline: Timeline;
  confirmed: World;
  director: Director;
  crosshair: Crosshair;
  keys: KeyLabels;
  /** In CSS pixels. */
  width: number;
  height: number;
  /** Game time since the last frame. */
  seconds: number;
}

/** Whether this seat is the person at the screen, rather than someone they are watching. */
export function isYou({ frame }: HudFrame, seat: number): boolean {
  return frame.camera === 'play' && frame.seat === seat;
}
