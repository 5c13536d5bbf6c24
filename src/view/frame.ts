import type { Angle } from '../sim/math/fixed.ts';
import type { ViewSettings } from './settings.ts';
import { BOT_NAMES } from './teams.ts';

/**
 * - `play`: the local player in `seat`, steered by the live `yaw` and `pitch`. Frozen, they become a ghost.
 * - `follow`: whoever is in `seat`, through their own camera.
 * - `fly`: a free camera, steered by `yaw`, `pitch` and `fly`. It starts where the last camera was.
 * - `tour`: a slow flight round the action, with no HUD and no sound, for behind a menu.
 */
type CameraMode = 'play' | 'follow' | 'fly' | 'tour';

/** What the page knows about a frame that the simulation does not. Keep one, and change it in place. */
export interface Frame {
  /** The time of this frame, as `requestAnimationFrame` gives it. */
  nowMs: number;
  /** How far from the tick before the newest to the newest, from 0 to 1. */
  fraction: number;
  /** Game seconds in a real second: 0 while paused, which stills animations and effects. */
  speed: number;
  camera: CameraMode;
  seat: number;
  /** The live view, as it would go into a command. */
  yaw: Angle;
  pitch: Angle;
  /** The free camera's movement, each from -1 to 1. */
  fly: { forward: number; right: number; up: number };
  /** By seat. A bot or an empty name is given one. */
  names: readonly (string | undefined)[];
  showScoreboard: boolean;
  /** Once a match has ended, this puts the podium in place of the level, with the penguins inside this box. */
  podium?: ScreenBox | undefined;
  /** What the page's own buttons hide. Beacons on a whole screen keep out of it. */
  covered?: ScreenBox | undefined;
  pane?: Pane | undefined;
}

/** One part of a split screen. */
export interface Pane {
  box: ScreenBox;
  /** How large the HUD is drawn, as a share of its usual size. */
  hudScale: number;
  /** In place of the view's own. */
  keys: KeyLabels;
  settings: ViewSettings;
  /** A part that no player needs has the scores, and no picture. */
  isSpare?: boolean;
}

/** In shares of the screen, from its top left corner. */
export interface ScreenBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const WHOLE_SCREEN: Readonly<ScreenBox> = { left: 0, top: 0, width: 1, height: 1 };

export function createFrame(): Frame {
  return {
    nowMs: 0,
    fraction: 1,
    speed: 1,
    camera: 'tour',
    seat: 0,
    yaw: 0,
    pitch: 0,
    fly: { forward: 0, right: 0, up: 0 },
    names: [],
    showScoreboard: false,
  };
}

export function seatName(frame: Frame, seat: number): string {
  return frame.names[seat] || BOT_NAMES[seat];
}

/** What prompts call each control, on the device in use. */
export interface KeyLabels {
  jump: string;
  beam: string;
  snowball: string;
  tag: string;
  ping: string;
}

export interface ViewStats {
  drawCalls: number;
  visibleFaces: number;
  /** Main-thread time in `draw`, averaged over about a second. */
  frameMs: number;
  /** Drawn pixels for each CSS pixel, each way. */
  resolution: number;
}
