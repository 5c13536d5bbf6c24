import { signal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import { importerOf } from '../../replay/find-level.ts';
import { type Replay, ReplayError } from '../../replay/format.ts';
import { readReplay } from '../../replay/read.ts';
import type { ChooserOptions } from '../maps/chooser.ts';
import type { WantedMap } from '../maps/wanted-map.tsx';
import { download } from '../ui/files.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Words } from '../ui/words.tsx';
import { fileNameOf } from './file-name.ts';
import { readReplayFile } from './read-file.ts';
import { type Scene, sceneFor } from './scene.ts';
import { replayStore, type StoredMatch } from './store.ts';

const bytesOf = async ({ id }: StoredMatch) => (await replayStore()).read(id);

/** The matches that this browser has kept, and the work of opening one or a file. */
export class ReplayLibrary {
  readonly matches = signal<readonly StoredMatch[] | 'reading' | 'forbidden'>('reading');
  readonly isBusy = signal(false);
  readonly problem = signal<Words | undefined>(undefined);
  /** Set while a replay waits for the map that it was played on. */
  readonly mapRequest = signal<
    { Picker: typeof WantedMap; options: ChooserOptions; mapName: string } | undefined
  >(undefined);
  /** Aborts when the screen closes, or when the player asks for something else. */
  private working = new AbortController();

  constructor(
    private readonly onScene: (scene: Scene) => void,
    problem?: string,
  ) {
    this.problem.value = problem;
    void this.refresh();
  }

  close(): void {
    this.working.abort();
  }

  /** Of two logs, the first is played up to where they part. */
  openFiles([file, other, ...more]: File[]): void {
    void this.attempt(`open ${file.name}`, async (signal) => {
      if (more.length > 0) throw new Error('open one replay to watch it, or two to compare them');
      await this.play(signal, await readReplayFile(file, signal), other);
    });
  }

  watch(match: StoredMatch): Promise<void> {
    return this.attempt('open this match', async (signal) =>
      this.play(signal, readReplay(await bytesOf(match))),
    );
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

  setKept({ id }: StoredMatch, isKept: boolean): Promise<void> {
    return this.attempt('keep this match', async () => {
      await (await replayStore()).setKept(id, isKept);
      // Otherwise a browser may clear the site's storage when the disk gets full.
      if (isKept) void navigator.storage?.persist?.();
      await this.refresh();
    });
  }

  /** Gives up on the replay that waits for its map. */
  forgetRequest(): void {
    this.mapRequest.value = this.problem.value = undefined;
  }

  private async refresh(): Promise<void> {
    try {
      this.matches.value = await (await replayStore()).list();
    } catch {
      this.matches.value = 'forbidden';
    }
  }

  private async play(signal: AbortSignal, replay: Replay, other?: File, map?: Level): Promise<void> {
    const scene = await sceneFor(replay, map).catch(async (error) => {
      if (!(error instanceof ReplayError) || error.problem !== 'needs-map' || signal.aborted) throw error;
      await this.askForMap(replay, other);
      // A missing map is no fault, but the wrong one is.
      if (map) throw error;
    });
    if (scene && !signal.aborted) this.onScene({ ...scene, other });
  }

  private async askForMap(replay: Replay, other?: File): Promise<void> {
    const { WantedMap: Picker } = await import('../maps/wanted-map.tsx');
    const { name, hash } = replay.header.level;
    const options: ChooserOptions = {
      wanted: { name, hash, importer: importerOf(replay.header) },
      onPick: (map) => this.attempt('play on this map', (signal) => this.play(signal, replay, other, map)),
    };
    this.mapRequest.value = { Picker, options, mapName: name };
  }

  private async attempt(action: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.working.abort();
    this.working = new AbortController();
    const { signal } = this.working;
    this.forgetRequest();
    this.isBusy.value = true;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.problem.value = ['Cannot ', { user: action }, `: ${messageOf(error).replace(/\.$/, '')}.`];
    }
    if (!signal.aborted) this.isBusy.value = false;
  }
}
