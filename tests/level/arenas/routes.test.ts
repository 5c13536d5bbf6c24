import { describe, expect, it } from 'vitest';
import { onGround } from '../../../src/level/arenas/ground.ts';
import { loadArena } from '../../../src/level/arenas/index.ts';
import { outline } from '../../../src/level/arenas/kit.ts';
import { Depth } from '../../../src/sim/body.ts';
import { Button, FULL_MOVE } from '../../../src/sim/command.ts';
import { isInSolid } from '../../../src/sim/invariants.ts';
import { Contents } from '../../../src/sim/level-data.ts';
import { degrees } from '../../../src/sim/math/angle.ts';
import { toUnits } from '../../../src/sim/math/fixed.ts';
import { isGrounded } from '../../../src/sim/movement/travel.ts';
import { walkerIn } from './walker.ts';

// Each is the arena, the lane, the height at its end, and its spots as x, y, from a spawn to the halfway line.
const LANES = `
  station | container yard | 0   | -1150,290 -1040,470 -560,470 0,450
  station | helipad        | 0   | -1160,-220 -1000,-380 -1050,-640 -700,-640 -560,-760 -380,-740 -260,-460 0,-450
  station | indoors        | 2   | -1230,230 -760,240 -750,-110 -560,-110 -400,-110 -380,136 -200,136 0,130
  station | roofs          | 192 | -1160,-220 -1110,-310 -1024,-300 -1024,70 -700,0 -240,0 -200,-200 0,-210
  glacier | north bridge   | 180 | -1440,120 -1340,230 -800,620 -480,680 0,680
  glacier | south bridge   | 180 | -1440,-120 -1340,-230 -960,-500 -560,-520 -540,-680 0,-680
  glacier | through a hut  | 0   | -1440,40 -1270,50 -1120,-50 -1000,-80 -700,-200 0,-200
  floes   | middle         | 4   | -1170,-130 -1000,-180 -800,-70 -300,-70 -280,-220 -120,-320 -120,-530 0,-540
  floes   | wreck          | 0   | -1170,-130 -1000,-340 -1000,-520 -1090,-670 -830,-650 -625,-640 -625,-400 -400,-480 -400,-600 0,-600
  rink    | terrace        | 80  | -700,115 -600,380 -440,500 -180,470 0,470
  rink    | through a hut  | 14  | -700,45 -600,50 -440,-50 -350,-20 -320,20 0,0
`;
const lanes = LANES.trim()
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()));

it.each(lanes)(
  "runs %s's lane (%s) to the halfway line without a jump or a swim",
  (name, _, height, spots) => {
    const level = loadArena(name);
    const [start, ...rest] = outline(spots);
    const [ground] = level.scenery.grounds;
    const walker = walkerIn(level).stand([...start, 1 + (ground ? onGround(ground, ...start)[2] : 0)]);
    const time = walker.run(rest);
    expect(time).toBeLessThan(7);
    expect(Math.abs(walker.feet[2] - Number(height))).toBeLessThan(5);
  },
);

it("runs along station's walls, past a door frame and a corner post", () => {
  const walker = walkerIn(loadArena('station')).stand([-624.75, -20, 1]);
  expect(walker.run([[-624.75, -290]])).toBeLessThan(1);
});

describe('glacier', () => {
  const level = loadArena('glacier');
  const [ground] = level.scenery.grounds;

  it('has no hill too steep to climb', () => {
    const { heights, columns, rows, cellSize } = ground;
    let steepest = 0;
    for (let cell = 0; cell < columns * rows; cell++) {
      const at = cell + Math.floor(cell / columns);
      const [low, high] = [heights[at], heights[at + columns + 2]];
      for (const side of [heights[at + 1], heights[at + columns + 1]]) {
        steepest = Math.max(steepest, Math.hypot(side - low, high - side) / cellSize);
      }
    }
    expect(steepest).toBeLessThan(0.9);
  });

  it.each([200, -200])('is quicker to slide down than to run down, along y = %i', (y) => {
    const descend = (buttons) => {
      const walker = walkerIn(level).stand([-1400, y, 340]);
      return walker.run([[-1100, y]]) + walker.run([[-60, y]], buttons);
    };
    expect(descend(Button.Slide)).toBeLessThan(0.8 * descend(0));
  });

  it('has lava at the end of the river, shallow enough to wade out of', () => {
    const walker = walkerIn(level).stand([0, 1020, -20]).wait(0.5);
    expect(walker.player.surroundings).toBe(Contents.Lava);
    expect(walker.run([[0, 800]])).toBeLessThan(1);
    expect(walker.player.depth).toBe(Depth.Dry);
  });
});

describe('floes', () => {
  const level = loadArena('floes');
  const { triggers } = level.physics.data;
  const ofKind = (kind) =>
    triggers
      .filter(({ action }) => action.kind === kind)
      .map(({ brushes: [{ min, max }] }) => [0, 1].map((axis) => toUnits(min[axis] + max[axis]) / 2));

  it('lands a player on the berg from any edge of either pad', () => {
    expect(ofKind('pad')).toHaveLength(2);
    for (const [x, y] of ofKind('pad')) {
      for (const [east, north] of outline('-38,-38 38,-38 -38,38 38,38 0,0')) {
        const walker = walkerIn(level)
          .stand([x + east, y + north, 0.2])
          .wait(2.5);
        expect(walker.feet[2], `${x + east}, ${y + north}`).toBeCloseTo(160, 0);
      }
    }
  });

  it('sends a player through either gate to dry ice in front of the other', () => {
    expect(ofKind('teleport')).toHaveLength(2);
    for (const [x, y] of ofKind('teleport')) {
      const walker = walkerIn(level).stand([x, y, 0.2]).wait(2);
      expect(walker.feet[1] / -y).toBeGreaterThan(0.5);
      expect(walker.feet[2]).toBeCloseTo(0, 0);
    }
  });

  it('lets a swimmer anywhere get out within four seconds', () => {
    const walker = walkerIn(level);
    const getsOut = (start, yaw) => {
      walker.stand(start);
      for (let tick = 0; tick < 240; tick++) {
        walker.tick({ forward: FULL_MOVE, yaw: degrees(yaw) });
        if (walker.player.depth === Depth.Dry && isGrounded(walker.player)) return true;
      }
      return false;
    };
    let swims = 0;
    for (let x = -1420; x < 0; x += 64) {
      for (let y = -940; y <= 940; y += 47) {
        const start = [x, y, -80];
        if (isInSolid(walker.world, walker.stand(start).player)) continue;
        const inward = (Math.atan2(-y, -x) * 180) / Math.PI;
        expect(
          [0, 45, -45, 90, -90, 135, -135, 180].some((turn) => getsOut(start, inward + turn)),
          `${x}, ${y}`,
        ).toBe(true);
        swims++;
      }
    }
    expect(swims).toBeGreaterThan(100);
  });
});
