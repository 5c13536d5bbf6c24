// The lesson's own level: a long, flat field of snow with nothing in the way.

import { flag, igloo, lamp, pine, snowman } from '../../level/arenas/fixtures.ts';
import { box, EAST, spawn, strung, symmetric } from '../../level/arenas/kit.ts';
import { buildLevel } from '../../level/arenas/plan.ts';
import type { Level } from '../../level/level.ts';

const LENGTH = 1600;
const WIDTH = 560;
const FENCE = 40;

export function buildField(): Level {
  return buildLevel('lesson', {
    title: 'Lesson',
    mood: 'morning',
    reach: [LENGTH, WIDTH],
    heights: [-64, 640],
    middle: [
      box('snow', [-LENGTH, LENGTH], [-WIDTH, WIDTH], [-64, 0]),
      symmetric([
        box('logs', [-LENGTH, LENGTH], [WIDTH - 16, WIDTH], [0, FENCE]),
        box('logs', [LENGTH - 16, LENGTH], [16 - WIDTH, WIDTH - 16], [0, FENCE]),
        ...[-1250, -800, -350, 150, 600, 1050].map((x, at) =>
          pine([x, 420 + 50 * (at % 2), 0], 220 + 30 * (at % 3)),
        ),
        lamp([-600, 300, 0]),
        lamp([600, 300, 0]),
      ]),
    ],
    half: [
      spawn([-1200, 0, 0], EAST),
      spawn([-1200, 120, 0], EAST),
      igloo([-1440, -300, 0], 124),
      snowman([-760, -230, 0], 150),
      flag([-300, 300, 0], 190),
      flag([-300, -300, 0], 190),
      strung('bunting', [-300, 300, 170], [-300, -300, 170]),
    ],
  });
}
