import { deepStrictEqual } from 'node:assert';
import { microsToRun, race, type Spread } from '../timing.ts';
import type { Field } from './game.ts';
import { LATE_TICKS, PEERS, type Peer } from './peers.ts';

const TICKS = 200;

/** The time of a frame that rolls back, and then runs one new tick. */
export function compareObjects(): Record<string, Spread> {
  let firstResult: Field | undefined;
  const play = (createPeer: () => Peer): number[] => {
    const peer = createPeer();
    const micros = [];
    for (let tick = 0; tick < LATE_TICKS; tick++) peer.run(tick);
    for (let tick = LATE_TICKS; tick < TICKS; tick++) {
      micros.push(
        microsToRun(() => {
          peer.hear(tick - LATE_TICKS);
          peer.run(tick);
        }),
      );
    }
    // A library that skipped some of the work would end elsewhere.
    firstResult ??= peer.field();
    deepStrictEqual(peer.field(), firstResult);
    return micros;
  };
  return race(Object.fromEntries(Object.entries(PEERS).map(([name, create]) => [name, () => play(create)])));
}
