// The demonstration's own level: a small fenced court, all of which one camera can see.

import { igloo, pine, snowman } from '../../level/arenas/fixtures.ts';
import { box, EAST, spawn, symmetric } from '../../level/arenas/kit.ts';
import { buildLevel } from '../../level/arenas/plan.ts';
import type { Level } from '../../level/level.ts';

/** Each player runs along a line this far from the middle. */
export const LANE = 100;
const LENGTH = 220;
const WIDTH = 200;
const FIELD = 900;
const FENCE = 28;

export function buildCourt(): Level {
  return buildLevel('court', {
    title: 'Court',
    mood: 'morning',
    // The horizon's trees begin here, and nearer ones would stand in the camera's way.
    reach: [LENGTH + 240, WIDTH + 300],
    heights: [-64, 400],
    middle: [
      box('snow', [-FIELD, FIELD], [-FIELD, FIELD], [-64, 0]),
      symmetric([
        box('logs', [-LENGTH, LENGTH], [WIDTH, WIDTH + 16], [0, FENCE]),
        box('logs', [LENGTH, LENGTH + 16], [-WIDTH - 16, WIDTH + 16], [0, FENCE]),
      ]),
      pine([300, 340, 0], 150),
      pine([320, -360, 0], 170),
      igloo([360, -150, 0], 64),
      snowman([275, 130, 0], 52),
    ],
    half: [spawn([-LANE, 0, 0], EAST)],
  });
}
