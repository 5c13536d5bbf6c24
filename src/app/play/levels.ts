import { signal } from '@preact/signals';
import type { Room } from '../../api/net.ts';
import { arenaInSteps } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import { inSlices } from '../../view/give-way.ts';
import { messageOf } from '../ui/message-of.ts';
import { notify } from '../ui/notices.tsx';
import type { Share } from '../ui/progress.tsx';
import type { LevelChoice } from './setup.ts';

interface Download {
  choice: LevelChoice;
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
    until.addEventListener('abort', () => this.stop());
    // Whoever comes may have the map that nobody else could send.
    room.on('member', ({ present }) => {
      if (present && this.download?.hasFailed && room.phase === 'lobby')
        this.startEarly(this.download.choice);
    });
  }

  /** Gets a map while people are still in the lobby. If that fails, it is tried again when the match starts. */
  prefetch(choice: LevelChoice): void {
    if (choice.hash === null) this.stop();
    else if (choice.bundleHash !== this.download?.choice.bundleHash) this.startEarly(choice);
  }

  async obtain(choice: LevelChoice): Promise<Level> {
    const { download } = this;
    if (choice.hash === null) {
      this.stop();
      return inSlices(arenaInSteps(choice.name));
    }
    const isUsable = download?.choice.bundleHash === choice.bundleHash && !download.hasFailed;
    return (isUsable ? download : this.start(choice)).level;
  }

  keepRoutes(level: Level): void {
    this.maps?.keepRoutes(level);
  }

  provide(key: string): Uint8Array | undefined {
    return this.maps?.provideMap(key);
  }

  private async loadCode() {
    this.maps ??= await import('../maps/index.ts');
    return this.maps;
  }

  private startEarly(choice: LevelChoice): void {
    const { level, cancel } = this.start(choice);
    level.catch((error) => cancel.signal.aborted || notify(`Cannot get the map. ${messageOf(error)}`));
  }

  private start(choice: LevelChoice): Download {
    this.stop();
    const cancel = new AbortController();
    const { signal } = cancel;
    const show = (own: Share, toOthers: number | null) => {
      if (signal.aborted) return;
      this.progress.value = own;
      this.room.reportProgress(toOthers);
    };
    const onProgress = (share: number) => show(share, share);
    const id = { name: choice.name, hash: choice.hash ?? '', bundleHash: choice.bundleHash };
    const level = this.loadCode().then((maps) => maps.obtainMap(id, this.room, { onProgress, signal }));
    const download = { choice, level, cancel, hasFailed: false };
    show(undefined, 0);
    level.then(
      () => show(undefined, null),
      () => {
        download.hasFailed = true;
        show(undefined, 0);
      },
    );
    this.download = download;
    return download;
  }

  private stop(): void {
    this.download?.cancel.abort();
    this.download = undefined;
    this.progress.value = undefined;
    this.room.reportProgress(null);
  }
}
