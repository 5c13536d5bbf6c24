import { isFlat, type Simulation } from '../game.ts';
import type { MatchGame } from '../match-game.ts';
import { hashBytes, scramble } from '../state/hash.ts';
import { bytesOf, checksumOf, saveState } from '../state/saved-state.ts';

const TRIALS = 4;
const ENGINE_TICKS_PER_TRIAL = 10;

/** Throws if a game's own checksum ignores its state, since every desync would then pass unseen. */
export function checkChecksum(game: MatchGame<Simulation>): void {
  const simulation = game.create();
  const states = new Set<number>();
  const checksums = new Set<number>();
  // `defineGame` derives a sound one.
  if (!simulation.checksum || (!isFlat(simulation) && 'effects' in simulation)) return;
  const returned: unknown = isFlat(simulation)
    ? simulation.checksum()
    : simulation.checksum(simulation.save());
  if (typeof returned !== 'number')
    throw new TypeError(`checksum() must return a number, not ${typeof returned}.`);
  for (let trial = 0; trial < TRIALS; trial++) {
    if (isFlat(simulation))
      simulation.state.set(simulation.state.map((word, at) => word ^ (scramble(at + 1 + trial) & 3)));
    else
      for (let tick = 0; tick < ENGINE_TICKS_PER_TRIAL; tick++)
        simulation.step(game.createCommands().fill(1), 1);
    const saved = saveState(simulation);
    states.add(hashBytes(bytesOf(saved)));
    checksums.add(checksumOf(simulation, saved));
  }
  if (states.size > 1 && checksums.size === 1)
    throw new RangeError(
      "The game's checksum never changes when its state does, so it could not show a desync.",
    );
}
