import { fileURLToPath } from 'node:url';
import { REPLAY_EXTENSION } from '../../src/replay/format.ts';
import { SIMULATION_VERSION } from '../../src/sim/versions.ts';

/** The golden replay that is played on an imported map. Its `.bsp` lies beside it. */
export const YARD = 'yard';

export const goldenFolder = (version = SIMULATION_VERSION) =>
  fileURLToPath(new URL(`v${version}/`, import.meta.url));

export const goldenPath = (level: string, version = SIMULATION_VERSION) =>
  goldenFolder(version) + level + REPLAY_EXTENSION;
