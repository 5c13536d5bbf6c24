// Plays with a real keyboard and mouse, knowing only what `window.coldsnap` tells and the arena's plan.
import { loadArena } from '../../src/level/arenas/index.ts';
import { Box } from '../../src/sim/collision/box.ts';
import { sweepLevel } from '../../src/sim/collision/sweep.ts';
import { Trace } from '../../src/sim/collision/trace.ts';
import { Contents } from '../../src/sim/level-data.ts';
import { seconds, toUnits, units, WHOLE } from '../../src/sim/math/fixed.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { positionOf, waitTicks } from '../support/page.ts';
import { statusOf } from '../support/players.ts';

const DEGREES_PER_COUNT = 0.11;
const CELL = 32;
/** Wider than a penguin, to keep off the corners, and clear of the lowest steps. */
const BODY = Box.inUnits([-20, -20, -12], [20, 20, 32]);
const BEAM = Box.inUnits([-4, -4, -4], [4, 4, 4]);
const FIRING_RANGE = 260;
/** From the eyes down to the middle of a body. */
const AIM_DROP = 20;
const STOPPING_TICKS = 30;
const STEPS = [
  [CELL, 0],
  [-CELL, 0],
  [0, CELL],
  [0, -CELL],
];

const level = loadArena('station').physics;
const trace = new Trace();
const toDegrees = (radians) => (radians * 180) / Math.PI;
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function isClear(from, to, box = BODY) {
  const [start, end] = [from, to].map(([x, y]) => new Vector().set(units(x), units(y), units(26)));
  sweepLevel(level, trace, start, end, box, Contents.Solid | Contents.PlayerClip);
  return trace.fraction === WHOLE && !trace.startSolid;
}

/** A player may stand closer to a wall than the hunter plans to go. */
function openSpotBy([x, y]) {
  const spots = [0, CELL, -CELL].flatMap((east) => [0, CELL, -CELL].map((north) => [x + east, y + north]));
  return spots.find((spot) => isClear(spot, spot) && isClear(spot, [x, y], BEAM));
}

/** Every cell of the ground floor that leads to the goal, nearest first. */
function cellsLeadingTo([x, y]) {
  const cells = [[x, y]];
  const seen = new Set(['0 0']);
  for (const cell of cells) {
    for (const [east, north] of STEPS) {
      const next = [cell[0] + east, cell[1] + north];
      const key = `${Math.round((next[0] - x) / CELL)} ${Math.round((next[1] - y) / CELL)}`;
      if (seen.has(key) || distance(next, [x, y]) > 4000 || !isClear(cell, next)) continue;
      seen.add(key);
      cells.push(next);
    }
  }
  return cells;
}

export function headingAtSpawn(position) {
  const away = (spawn) => distance(spawn.position.map(toUnits), position);
  return (level.data.spawns.toSorted((a, b) => away(a) - away(b))[0].yaw * 360) / 65_536;
}

async function click(page) {
  await page.mouse.down();
  await page.mouse.up();
}

/** From a fresh spawn, with the mouse locked at `cursor`: runs to the other player and beams until they freeze. */
export async function hunt(page, cursor, giveUpTick, shoot = () => click(page)) {
  const look = async () => {
    const { seat, players, tick } = await statusOf(page);
    const [me, prey] = [true, false].map((isMe) => players.find((player) => (player.seat === seat) === isMe));
    return { me: me.position, prey: prey.position, tick, isOver: prey.frozen || tick > giveUpTick };
  };
  const start = await look();
  const cells = cellsLeadingTo(openSpotBy(start.prey));
  // A wall beside the shoulder camera moves it, and the page does not tell where to.
  await page.keyboard.press('KeyV');
  const view = { yaw: headingAtSpawn(start.me), pitch: 0 };

  async function face(from, to, pitch = 0) {
    const yaw = toDegrees(Math.atan2(to[1] - from[1], to[0] - from[0]));
    const right = Math.round((((((view.yaw - yaw) % 360) + 540) % 360) - 180) / DEGREES_PER_COUNT);
    const down = Math.round((view.pitch - pitch) / DEGREES_PER_COUNT);
    view.yaw -= right * DEGREES_PER_COUNT;
    view.pitch -= down * DEGREES_PER_COUNT;
    cursor.x += right;
    cursor.y += down;
    await page.mouse.move(cursor.x, cursor.y);
  }

  /** The page does not tell the heading either, but a step back from a standstill shows it. */
  async function findHeading() {
    await page.keyboard.up('KeyW');
    await waitTicks(page, STOPPING_TICKS);
    const from = await positionOf(page);
    await page.keyboard.down('KeyS');
    await waitTicks(page, 8);
    await page.keyboard.up('KeyS');
    await waitTicks(page, STOPPING_TICKS);
    const to = await positionOf(page);
    if (distance(from, to) > 1) view.yaw = toDegrees(Math.atan2(from[1] - to[1], from[0] - to[0]));
  }

  let lastMove = start;
  for (let now = start; !now.isOver; now = await look()) {
    const { me, prey } = now;
    const range = distance(me, prey);
    const isInRange = range < FIRING_RANGE && isClear(me, prey, BEAM);
    if (distance(me, lastMove.me) > 3 * CELL) lastMove = now;
    if (now.tick - lastMove.tick > (isInRange ? seconds(5) : seconds(1.5))) {
      await findHeading();
      lastMove = await look();
    } else if (isInRange) {
      await page.keyboard.up('KeyW');
      await face(me, prey, -toDegrees(Math.atan2(AIM_DROP, range)));
      await shoot();
    } else {
      const nearby = cells.filter((cell) => distance(cell, me) < 12 * CELL);
      const nearest = nearby.toSorted((a, b) => distance(a, me) - distance(b, me))[0];
      await face(me, nearby.find((cell) => isClear(me, cell)) ?? nearest);
      await page.keyboard.down('KeyW');
    }
  }
  await page.keyboard.up('KeyW');
}
