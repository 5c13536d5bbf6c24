import { loadArena } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import type { Room } from '../../net/types.ts';
import { el, fill, messageOf } from '../ui/dom.ts';
import { notify } from '../ui/notices.ts';
import { type LevelChoice, mapChoice } from './setup.ts';

interface Download {
  bundleHash: string;
  level: Promise<Level>;
  cancel: AbortController;
  hasFailed: boolean;
}

/** Finds the level that the lobby chose. The code for imported maps is fetched when it is first needed. */
export class Levels {
  readonly progress = el('progress', { hidden: true, 'aria-label': 'Map download' });
  private maps: typeof import('../maps/index.ts') | undefined;
  private download: Download | undefined;

  constructor(
    private readonly room: Room,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.download?.cancel.abort());
  }

  picker(signal: AbortSignal, onPick: (choice: LevelChoice) => void): HTMLElement {
    const holder = el('div');
    this.loadCode().then(
      ({ createMapPicker }) =>
        fill(
          holder,
          createMapPicker({ signal, onPick: (level, id) => onPick(mapChoice(level, id.bundleHash)) }),
        ),
      () => fill(holder, el('p', 'muted', 'Quake 3 maps cannot be added: the server did not answer.')),
    );
    return holder;
  }

  /** Gets a map while people are still in the lobby. If that fails, it is tried again when the match starts. */
  prefetch(choice: LevelChoice): void {
    if (choice.bundleHash === this.download?.bundleHash) return;
    const { level, cancel } = this.start(choice);
    level.catch((error) => cancel.signal.aborted || notify(`Cannot get the map. ${messageOf(error)}`));
  }

  async obtain(choice: LevelChoice): Promise<Level> {
    if (choice.hash === null) return loadArena(choice.name);
    const { download } = this;
    const isUsable = download && download.bundleHash === choice.bundleHash && !download.hasFailed;
    return (isUsable ? download : this.start(choice)).level;
  }

  provide(key: string): Uint8Array | undefined {
    return this.maps?.provideMap(key);
  }

  private async loadCode() {
    this.maps ??= await import('../maps/index.ts');
    return this.maps;
  }

  private start({ name, hash, bundleHash }: LevelChoice): Download {
    this.download?.cancel.abort();
    const cancel = new AbortController();
    const { signal } = cancel;
    const onProgress = (value: number) => Object.assign(this.progress, { value, hidden: false });
    const id = { name, hash: hash ?? '', bundleHash };
    const level = this.loadCode().then((maps) => maps.obtainMap(id, this.room, { onProgress, signal }));
    const download = { bundleHash, level, cancel, hasFailed: false };
    const finish = (hasFailed: boolean) => {
      download.hasFailed = hasFailed;
      this.progress.hidden = true;
    };
    level.then(
      () => finish(false),
      () => finish(true),
    );
    this.download = download;
    return download;
  }
}
