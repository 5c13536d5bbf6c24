import { microsToRun, race, type Spread } from '../timing.ts';
import { LATE_TICKS, PEERS, type Peer } from './peers.ts';

const TICKS = 600;

/** The time of a frame that rolls back, and then runs one new tick. */
export function compareObjects(others: Record<string, () => Peer> = {}): Record<string, Spread> {
  let firstResult: string | undefined;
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
    const result = JSON.stringify(peer.field());
    firstResult ??= result;
    if (result !== firstResult) throw new Error('The libraries ended on different states.');
    return micros;
  };
  return race(
    Object.fromEntries(
      Object.entries({ ...PEERS, ...others }).map(([name, create]) => [name, () => play(create)]),
    ),
  );
}
