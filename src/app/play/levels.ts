import { loadArena } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import type { Room } from '../../net/room/types.ts';
import { el } from '../ui/dom.ts';
import type { LevelChoice } from './setup.ts';

/** Finds the level that the lobby chose. */
export class Levels {
  readonly progress = el('progress', { hidden: true, 'aria-label': 'Map download' });

  constructor(
    readonly room: Room,
    readonly signal: AbortSignal,
  ) {}

  picker(_signal: AbortSignal, _onPick: (choice: LevelChoice) => void): HTMLElement {
    return el('div');
  }

  prefetch(_choice: LevelChoice): void {}

  async obtain(choice: LevelChoice): Promise<Level> {
    return loadArena(choice.name);
  }

  provide(_key: string): Uint8Array | undefined {
    return undefined;
  }
}
