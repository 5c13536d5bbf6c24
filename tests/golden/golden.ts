import { fileURLToPath } from 'node:url';
import { REPLAY_EXTENSION } from '../../src/replay/format.ts';

export const goldenPath = (arena: string) =>
  fileURLToPath(new URL(arena + REPLAY_EXTENSION, import.meta.url));
