import { signal } from '@preact/signals';
import { loadArena } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import type { Room } from '../../net/types.ts';
import { messageOf } from '../ui/message-of.ts';
import { notify } from '../ui/notices.tsx';
import type { Share } from '../ui/progress.tsx';
import type { LevelChoice } from './setup.ts';

interface Download {
  bundleHash: string;
  level: Promise<Level>;
  cancel: AbortController;
  hasFailed: boolean;
}

/** Finds the level that the lobby chose. The code for imported maps is fetched when it is first needed. */
export class Levels {
  /** Of the map's download, or of building the level. */
  readonly progress = signal<Share>(undefined);
  private maps: typeof import('../maps/index.ts') | undefined;
  private download: Download | undefined;

  constructor(
    private readonly room: Room,
    until: AbortSignal,
  ) {
    until.addEventListener('abort', () => this.download?.cancel.abort());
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

  async loadCode() {
    this.maps ??= await import('../maps/index.ts');
    return this.maps;
  }

  private start({ name, hash, bundleHash }: LevelChoice): Download {
    this.download?.cancel.abort();
    const cancel = new AbortController();
    const { signal } = cancel;
    const onProgress = (share: number) => {
      this.progress.value = share;
    };
    const id = { name, hash: hash ?? '', bundleHash };
    const level = this.loadCode().then((maps) => maps.obtainMap(id, this.room, { onProgress, signal }));
    const download = { bundleHash, level, cancel, hasFailed: false };
    const finish = (hasFailed: boolean) => {
      download.hasFailed = hasFailed;
      this.progress.value = undefined;
    };
    level.then(
      () => finish(false),
      () => finish(true),
    );
    this.download = download;
    return download;
  }
}
