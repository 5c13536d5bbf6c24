// Each arena's time trial. Only the time trial and the command line load this.

import { pointInUnits } from '../../sim/collision/box.ts';
import { compileLevel } from '../../sim/collision/compile.ts';
import { degrees } from '../../sim/math/angle.ts';
import { TICKS_PER_SECOND, type Ticks } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { NONE } from '../../sim/seats.ts';
import type { Level } from '../level.ts';
import { loadArena } from './index.ts';

export const MEDALS = ['Bronze', 'Silver', 'Gold'] as const;

interface Course {
  /** Places are on the floor, in map units. To move one is to void every stored run of its course. */
  start: Point;
  yawDegrees: number;
  gates: Point[];
  /** The longest time that earns each of `MEDALS`. */
  medalSeconds: [number, number, number];
}

const BODY_HEIGHT = 25;
const GATE_HEIGHT = 48;

/** From the easiest to the hardest. */
export const COURSES: Record<string, Course> = {
  rink: {
    start: [-570, 490, 0],
    yawDegrees: 0,
    gates: [
      [-300, 490, 38],
      [60, 490, 80],
      [540, 440, 0],
      [730, 0, 0],
      [560, -430, 0],
      [0, -470, 80],
      [-540, -440, 0],
      [-730, 0, 0],
      [-450, 210, 0],
      [0, 0, 14],
    ],
    medalSeconds: [18, 12.6, 10.7],
  },
  glacier: {
    start: [-1380, 230, 336],
    yawDegrees: 0,
    gates: [
      [-950, 240, 300],
      [-480, 230, 101],
      [0, 190, 0],
      [380, -100, 51],
      [620, -480, 176],
      [380, -680, 180],
      [-380, -680, 180],
      [-580, -440, 173],
      [-380, -170, 58],
      [0, -200, 0],
      [150, 60, 0],
      [0, 560, 0],
    ],
    medalSeconds: [20, 13.5, 10.8],
  },
  station: {
    start: [-1260, 600, 0],
    yawDegrees: 0,
    gates: [
      [-820, 596, 112],
      [-440, 490, 0],
      [0, 540, 2],
      [360, 730, 0],
      [720, 690, 64],
      [1040, 560, 0],
      [1024, 290, 0],
      [1000, -60, 192],
      [560, 0, 192],
      [260, 0, 192],
      [-20, 130, 2],
      [-340, 136, 0],
      [-640, -120, 2],
      [-832, -300, 0],
    ],
    medalSeconds: [21, 14, 12],
  },
  floes: {
    start: [-1200, -170, 0],
    yawDegrees: 310,
    gates: [
      [-1000, -430, 4],
      [-640, -400, 0],
      [-300, -600, 4],
      [0, -570, 0],
      [20, -110, 160],
      [210, 0, 160],
      [400, 70, 4],
      [710, 70, 4],
      [960, -410, 4],
      [700, -540, 0],
      [310, -600, 4],
      [120, -400, 4],
      [320, -180, 0],
      [320, 180, 0],
      [120, 400, 4],
    ],
    medalSeconds: [22, 14.2, 11.9],
  },
};

export const COURSE_NAMES = Object.keys(COURSES);

/** How many of `MEDALS` a time earns. Each includes those below it. */
export function medalsFor(course: string, ticks: Ticks): number {
  return COURSES[course].medalSeconds.filter((seconds) => ticks / TICKS_PER_SECOND <= seconds).length;
}

const built = new Map<string, Level>();

const above = ([x, y, z]: Point, height: number) => pointInUnits([x, y, z + height]);

/** An arena with its gates, and with the start as its only spawn point. It is built once. */
export function loadCourse(name: string): Level {
  const known = built.get(name);
  if (known) return known;
  const arena = loadArena(name);
  const { start, yawDegrees, gates } = COURSES[name];
  const physics = compileLevel({
    ...arena.physics.data,
    spawns: [{ position: above(start, BODY_HEIGHT), yaw: degrees(yawDegrees), team: NONE }],
    gates: gates.map((gate) => above(gate, GATE_HEIGHT)),
  });
  const course = { ...arena, physics };
  built.set(name, course);
  return course;
}
