import { type AnySimulation, isFlat } from '../net/game.ts';
import type { MatchGame } from '../net/match-game.ts';
import { hashBytes, scramble } from '../net/state/hash.ts';
import { bytesOf, checksumOf, saveState } from '../net/state/saved-state.ts';
import { strangerNumber } from './scripted-player.ts';

const TRIALS = 8;
const ENGINE_TICKS_PER_TRIAL = 5;

function disturb(game: MatchGame, simulation: AnySimulation, trial: number): void {
  if (isFlat(simulation))
    simulation.state.set(simulation.state.map((word, at) => word ^ (scramble(at + 1 + trial) & 0xff)));
  else
    for (let tick = 0; tick < ENGINE_TICKS_PER_TRIAL; tick++)
      game.step(simulation, game.createCommands().fill(1), 1, { actions: [], players: game.start.seated });
}

function isBlind(game: MatchGame, simulation: AnySimulation): boolean {
  const states = new Set<number>();
  const checksums = new Set<number>();
  try {
    for (let trial = 0; trial < TRIALS; trial++) {
      disturb(game, simulation, trial);
      const saved = saveState(simulation);
      states.add(hashBytes(bytesOf(saved)));
      checksums.add(checksumOf(simulation, saved));
    }
  } catch {
    // A game need not cope with a made-up state, and a real fault will show in the test proper.
    return false;
  }
  return states.size > 1 && checksums.size === 1;
}

/** Throws if a game's own checksum ignores its state, since every desync would then pass unseen. */
export function checkChecksum(unseated: MatchGame): void {
  const game = unseated.withSeated(
    Array.from({ length: unseated.seats }, (_, seat) => strangerNumber(seat + 1)),
  );
  const simulation = game.create();
  // `defineGame` derives a sound one.
  if (!simulation.checksum || (!isFlat(simulation) && 'effects' in simulation)) return;
  if (isBlind(game, simulation))
    throw new RangeError(
      "The game's checksum never changes when its state does, so it could not show a desync.",
    );
}
