import type { Replay } from '../../replay/freeze-tag/header.ts';
import { simulateRun, type TrialRun } from '../../replay/freeze-tag/trial-run.ts';
import { PLAYER } from '../../sim/body.ts';
import { RUNNER } from '../../sim/modes/time-trial/index.ts';
import { wordCount } from '../../sim/state/shape.ts';
import type { World } from '../../sim/world.ts';

const PLAYER_WORDS = wordCount(PLAYER);

export interface Ghost extends TrialRun {
  /** The runner's words after each tick of the clock. */
  poses: Int32Array[];
}

function wordsOf({ words, layout }: World, seat: number): Int32Array {
  const first = layout.names.indexOf('players[0].status') + seat * PLAYER_WORDS;
  return words.subarray(first, first + PLAYER_WORDS);
}

export function ghostOf(replay: Replay): Ghost {
  const poses: Int32Array[] = [];
  return { ...simulateRun(replay, (world) => poses.push(wordsOf(world, RUNNER).slice())), poses };
}

/** Ghosts take seats that a time trial does not use. */
export const seatOfGhost = (nth: number): number => 2 + nth;

/** The ghosts are in the world only while `show` runs, so nothing can bump into one. */
export function withGhosts(world: World, ghosts: readonly Ghost[], show: (world: World) => void): void {
  const kept = world.words.slice();
  for (const [nth, { poses }] of ghosts.entries()) {
    const pose = poses[world.trial.ticks - 1];
    const seat = seatOfGhost(nth);
    if (!pose || world.trial.ticks === poses.length) continue;
    wordsOf(world, seat).set(pose);
    world.players[seat].seat = seat;
  }
  show(world);
  world.words.set(kept);
}
