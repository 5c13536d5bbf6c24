import { signal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import { importerOf } from '../../replay/find-level.ts';
import { type Replay, ReplayError } from '../../replay/format.ts';
import { readReplay } from '../../replay/read.ts';
import type { ChooserOptions } from '../maps/chooser.ts';
import type { MapPicker } from '../maps/picker.tsx';
import { download } from '../ui/files.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Words } from '../ui/words.tsx';
import { fileNameOf } from './file-name.ts';
import { readReplayFile } from './read-file.ts';
import { type Scene, sceneFor } from './scene.ts';
import { replayStore, type StoredMatch } from './store.ts';

const MAP_FILE = /\.(bsp|pk3)$/i;

const bytesOf = async ({ id }: StoredMatch) => (await replayStore()).read(id);

/** The matches that this browser has kept, and the work of opening one or a file. */
export class ReplayLibrary {
  readonly matches = signal<readonly StoredMatch[] | 'reading' | 'forbidden'>('reading');
  readonly isBusy = signal(false);
  readonly problem = signal<Words | undefined>(undefined);
  /** Set while a replay waits for the map that it was played on. */
  readonly mapRequest = signal<{ Picker: typeof MapPicker; options: ChooserOptions } | undefined>(undefined);
  private isClosed = false;

  constructor(
    private readonly onScene: (scene: Scene) => void,
    problem?: string,
  ) {
    this.problem.value = problem;
    void this.refresh();
  }

  close(): void {
    this.isClosed = true;
  }

  /** Of two logs, the first is played up to where they part. */
  openFiles([file, other, ...more]: File[]): void {
    if (this.mapRequest.value && MAP_FILE.test(file.name)) return;
    void this.attempt(`open ${file.name}`, async () => {
      if (more.length > 0) throw new Error('open one replay to watch it, or two to compare them');
      await this.play(await readReplayFile(file), other);
    });
  }

  watch(match: StoredMatch): Promise<void> {
    return this.attempt('open this match', async () => this.play(readReplay(await bytesOf(match))));
  }

  download(match: StoredMatch): Promise<void> {
    return this.attempt('download this match', async () => download(fileNameOf(match), await bytesOf(match)));
  }

  delete({ id }: StoredMatch): Promise<void> {
    return this.attempt('delete this match', async () => {
      await (await replayStore()).delete(id);
      await this.refresh();
    });
  }

  private async refresh(): Promise<void> {
    try {
      this.matches.value = await (await replayStore()).list();
    } catch {
      this.matches.value = 'forbidden';
    }
  }

  private async play(replay: Replay, other?: File, map?: Level): Promise<void> {
    const scene = await sceneFor(replay, map).catch(async (error) => {
      if (error instanceof ReplayError && error.problem === 'needs-map') await this.askForMap(replay, other);
      throw error;
    });
    if (!this.isClosed) this.onScene({ ...scene, other });
  }

  private async askForMap(replay: Replay, other?: File): Promise<void> {
    const { MapPicker: Picker } = await import('../maps/index.ts');
    const options: ChooserOptions = {
      prefer: replay.header.level.name,
      importer: importerOf(replay.header),
      onPick: (map) => this.attempt('play on this map', () => this.play(replay, other, map)),
    };
    this.mapRequest.value = { Picker, options };
  }

  private async attempt(action: string, work: () => Promise<void>): Promise<void> {
    this.mapRequest.value = this.problem.value = undefined;
    this.isBusy.value = true;
    try {
      await work();
    } catch (error) {
      this.problem.value = ['Cannot ', { user: action }, `: ${messageOf(error).replace(/\.$/, '')}.`];
    }
    this.isBusy.value = false;
  }
}
