import { AccessLink } from '../../src/lab/access-link.ts';
import { Path } from '../../src/lab/path.ts';
import { Random } from '../../src/lab/random.ts';
import { associate } from '../../src/lab/sctp/endpoint.ts';
import { VirtualClock } from '../../src/lab/virtual-clock.ts';
import { BETWEEN_CUTS_MS, DRAIN_MS, drive, type Outcome, type Trial } from './traffic.ts';

export function runInLab(trial: Trial, durationMs: number, seed: number): Outcome {
  const { roundTripMs = 0, jitterMs = 0, lossPercent = 0, uplinkKbit } = trial.link;
  const model = { roundTripMs, jitterMs, lossPercent };
  const clock = new VirtualClock();
  const random = new Random(seed);
  const access = new AccessLink(clock);
  const paths = [new Path(clock, random.fork(), model, access.up), new Path(clock, random.fork(), model)];
  if (uplinkKbit) access.up.thin(uplinkKbit, Infinity);
  const log = drive(associate(paths[0], paths[1]), clock, trial, durationMs);
  const cutEndsMs: number[] = [];
  while (trial.cutMs && clock.nowMs + trial.cutMs + BETWEEN_CUTS_MS < durationMs) {
    clock.run(BETWEEN_CUTS_MS / 2);
    for (const path of paths) path.cuts++;
    clock.run(trial.cutMs);
    for (const path of paths) path.cuts--;
    cutEndsMs.push(clock.nowMs);
    clock.run(BETWEEN_CUTS_MS / 2);
  }
  clock.run(durationMs - clock.nowMs);
  const wire = { bytes: paths[0].wireBytes, packets: paths[0].wirePackets };
  clock.run(DRAIN_MS);
  return { ...log, cutEndsMs, wire };
}
