import { signal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import { someOf } from '../../level/quake/text.ts';
import type { PathedFile } from '../drop/handlers.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Share } from '../ui/progress.tsx';
import type { Words } from '../ui/words.tsx';
import type { MapId } from './cache.ts';
import { Catalogue, type Offer } from './catalogue.ts';
import { lacksImages } from './images.ts';
import type { ImportedMap } from './jobs.ts';
import { type Addition, addFiles, cannotUse, checkFiles, describeAddition } from './own-files.ts';
import { fromFiles, idOf, type Loading, withOwnTextures } from './shelf.ts';

export interface ChooserOptions {
  onPick(level: Level, id: MapId): void;
  /** Called as each piece of work starts. */
  onWork?(work: Promise<unknown>): void;
  /** The map that is in use, which textures may improve. */
  current?(): MapId | undefined;
  /** The map that a replay needs. It is loaded without asking from whatever files are added. */
  wanted?: { name: string; hash?: string; importer: number };
}

type Load = (loading: Loading) => Promise<ImportedMap>;

/** The work of adding files and of loading a map, one piece at a time. */
export class MapChooser {
  readonly catalogue = new Catalogue();
  /** Whether the player is looking at the list, where it is not always shown. */
  readonly isListOpen = signal(false);
  readonly progress = signal<Share>(undefined);
  readonly status = signal<Words>('');
  readonly problems = signal<readonly Words[]>([]);
  private working = new AbortController();

  constructor(private readonly options: ChooserOptions) {}

  stop(): void {
    this.working.abort();
    this.working = new AbortController();
    this.progress.value = undefined;
    this.status.value = '';
    this.problems.value = [];
  }

  openList(): void {
    this.isListOpen.value = true;
  }

  readonly complain = (words: Words): void => {
    this.problems.value = [words];
  };

  choose({ name, load }: Offer): Promise<void> {
    return this.attempt((signal) => this.load(name, load, signal));
  }

  add(files: PathedFile[]): Promise<void> {
    return this.attempt(async (signal) => {
      if (files.length === 0) throw new Error('this folder: it holds no map or texture');
      this.status.value = 'Reading…';
      const addition = await addFiles(files);
      signal.throwIfAborted();
      const { piles, maps, problems } = addition;
      this.problems.value = problems;
      this.status.value = '';
      if (piles.length === 0) return;
      const { wanted } = this.options;
      const name = maps.length === 1 ? maps[0] : maps.length > 1 && wanted?.name;
      if (name) return this.load(name, (loading) => fromFiles(name, loading, wanted?.hash), signal);
      const current = maps.length === 0 && this.options.current?.();
      if (current) return this.addTextures(current, addition, signal);
      this.isListOpen.value ||= maps.length > 0;
      this.status.value =
        maps.length > 0
          ? `Found ${maps.length} maps. Choose one.`
          : (describeAddition(addition, '').at(-1) ?? '');
    });
  }

  private attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.stop();
    const { signal } = this.working;
    this.progress.value = Number.NaN;
    const outcome = work(signal)
      .catch((error) => {
        if (signal.aborted) return;
        this.problems.value = [...this.problems.value, cannotUse(messageOf(error))];
        this.status.value = '';
        void checkFiles();
      })
      .finally(() => {
        if (!signal.aborted) this.progress.value = undefined;
      });
    this.options.onWork?.(outcome);
    return outcome;
  }

  private async load(name: string, load: Load, signal: AbortSignal): Promise<void> {
    const onProgress = (share: number) => {
      if (!signal.aborted) this.progress.value = share;
    };
    this.isListOpen.value = false;
    this.status.value = ['Loading ', { user: name }, '…'];
    const map = await load({ signal, onProgress, importer: this.options.wanted?.importer });
    signal.throwIfAborted();
    this.pick(map);
  }

  private async addTextures(current: MapId, { piles }: Addition, signal: AbortSignal): Promise<void> {
    this.status.value = 'Looking for textures…';
    const map = await withOwnTextures(current, { signal });
    signal.throwIfAborted();
    if (map) {
      this.isListOpen.value = false;
      return this.pick(map);
    }
    const names = { user: someOf(piles.map(({ name }) => name)) };
    this.status.value = [
      'There is no map in ',
      names,
      ', and no new texture for ',
      { user: current.name },
      '.',
    ];
  }

  private pick(map: ImportedMap): void {
    const ending = lacksImages(map.level) ? ', with textures missing.' : '.';
    this.status.value = ['Loaded ', { user: map.level.name }, ending];
    this.options.onPick(map.level, idOf(map));
  }
}
