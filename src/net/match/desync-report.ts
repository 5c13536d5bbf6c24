import type { AnySimulation } from '../game.ts';
import type { Difference } from '../rollback/audit.ts';
import type { DesyncReport } from '../types.ts';

export const desyncReport = <S extends AnySimulation>(difference: Difference, peers: DesyncReport['peers']) =>
  ({ format: 'coldsnap-desync', version: 2, peers, ...difference }) as DesyncReport<S>;
