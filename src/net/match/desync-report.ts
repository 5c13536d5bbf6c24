import { type AnySimulation, isFlat } from '../game.ts';
import type { Difference } from '../rollback/audit.ts';
import type { DesyncReport } from '../types.ts';

export function desyncReport<S extends AnySimulation>(
  simulation: S,
  difference: Difference,
  peers: DesyncReport['peers'],
): DesyncReport<S> {
  const report = { format: 'coldsnap-desync', version: isFlat(simulation) ? 1 : 2, peers, ...difference };
  return report as unknown as DesyncReport<S>;
}
