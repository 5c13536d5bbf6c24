import { signal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import { ReplayError } from '../../replay/format.ts';
import { importerOf } from '../../replay/freeze-tag/find-level.ts';
import { readReplay } from '../../replay/freeze-tag/index.ts';
import type { ChooserOptions } from '../maps/chooser.ts';
import type { WantedMap } from '../maps/wanted-map.tsx';
import type { SettingsStore } from '../settings/store.ts';
import type { Offer } from '../ui/button.tsx';
import type { Words } from '../ui/words.tsx';
import { isBackup } from './backup/is-backup.ts';
import { fileNameOf } from './file-name.ts';
import { downloadMatch, downloadWithMap, keepMissingMaps, mapOf, tellIfMissing } from './match-maps.ts';
import { cannot, type Logs, readLogs } from './open-files.ts';
import { type Scene, sceneForLogs } from './scene.ts';
import { replayStore, type StoredMatch, storageProblem } from './store.ts';

const COPY_SAVED = 'Kept, and downloaded too, since this browser may clear its storage.';

const bytesOf = async ({ id }: StoredMatch) => (await replayStore()).read(id);

/** Asks for it too, without waiting for a player who may never answer the browser's question. */
async function isStoragePersistent(): Promise<boolean> {
  if (await navigator.storage?.persisted?.().catch(() => false)) return true;
  navigator.storage?.persist?.().catch(() => {});
  return false;
}

/** The matches that this browser has kept, and the work of opening one or a file. */
export class ReplayLibrary {
  /** Undefined until they have been read. */
  readonly matches = signal<readonly StoredMatch[] | undefined>(undefined);
  /** Why they cannot be. */
  readonly storageProblem = signal<string | undefined>(undefined);
  readonly isBusy = signal(false);
  readonly problem = signal<Words | undefined>(undefined);
  /** What came of the last thing that the player did. */
  readonly news = signal<{ words: Words; offer?: Offer } | undefined>(undefined);
  /** Set while a replay waits for the map that it was played on. */
  readonly mapRequest = signal<
    { Picker: typeof WantedMap; options: ChooserOptions; mapName: string } | undefined
  >(undefined);
  /** Aborts when the screen closes, or when the player asks for something else. */
  private working = new AbortController();

  constructor(
    private readonly onScene: (scene: Scene) => void,
    private readonly settings: SettingsStore,
    problem?: string,
  ) {
    this.problem.value = problem;
    // What fails here is tried again when the list is next opened.
    this.refresh()
      .then(() => keepMissingMaps(this.matches.peek() ?? []))
      .catch(() => {});
  }

  close(): void {
    this.working.abort();
  }

  openFiles(files: File[]): void {
    const [file] = files;
    void this.attempt(`open ${file.name}`, async (signal) => {
      if (files.length > 1 || !(await isBackup(file)))
        return this.play(signal, await readLogs(files, signal));
      const { openBackup } = await import('./backup/index.ts');
      const { words, undoSettings, problem } = await openBackup(this.settings, file);
      const run = () => {
        undoSettings();
        this.news.value = { words: 'Your settings are as they were.' };
      };
      this.news.value = { words, offer: { label: 'Undo settings', run } };
      this.problem.value = problem;
    });
  }

  watch(match: StoredMatch): Promise<void> {
    return this.attempt('open this match', async (signal) =>
      this.play(signal, [{ name: fileNameOf(match), replay: readReplay(await bytesOf(match)) }]),
    );
  }

  download(match: StoredMatch): Promise<void> {
    return this.attempt('download this match', async () => downloadWithMap(match, await bytesOf(match)));
  }

  /** Where storage is forbidden there are still the settings of this visit. */
  exportAll(): Promise<void> {
    return this.attempt('export', async () => {
      await this.refresh();
      const { saveBackup } = await import('./backup/index.ts');
      this.news.value = { words: await saveBackup(this.settings, this.matches.peek() ?? []) };
    });
  }

  delete({ id }: StoredMatch): Promise<void> {
    return this.attempt('delete this match', async () => (await replayStore()).delete(id));
  }

  /** Safari deletes a site's storage after a week, unless it is persistent. So the player gets a file as well. */
  setKept(match: StoredMatch, isKept: boolean): Promise<void> {
    return this.attempt('keep this match', async () => {
      const store = await replayStore();
      await store.setKept(match.id, isKept);
      if (!isKept) return;
      const file = await store.read(match.id);
      const map = await mapOf(file);
      if (!(await isStoragePersistent())) {
        downloadMatch(match, file, map);
        this.news.value = { words: COPY_SAVED };
      }
      if (map?.bundle) await store.keepMap(match.id, map.hash, map.bundle);
      tellIfMissing(map);
    });
  }

  /** Gives up on the replay that waits for its map. */
  forgetRequest(): void {
    this.mapRequest.value = this.problem.value = this.news.value = undefined;
  }

  /** Another tab may have added or deleted matches. */
  async refresh(): Promise<void> {
    try {
      this.matches.value = await (await replayStore()).list();
      this.storageProblem.value = undefined;
    } catch (error) {
      this.matches.value = [];
      this.storageProblem.value = storageProblem(error);
    }
  }

  private async play(signal: AbortSignal, logs: Logs, map?: Level): Promise<void> {
    const scene = await sceneForLogs(logs, map).catch(async (error) => {
      if (!(error instanceof ReplayError) || error.problem !== 'needs-map' || signal.aborted) throw error;
      await this.askForMap(logs);
      // A missing map is no fault, but the wrong one is.
      if (map) throw error;
    });
    if (scene && !signal.aborted) this.onScene(scene);
  }

  private async askForMap(logs: Logs): Promise<void> {
    const { WantedMap: Picker } = await import('../maps/wanted-map.tsx');
    const { header } = logs[0].replay;
    const { name, hash } = header.level;
    const options: ChooserOptions = {
      wanted: { name, hash, importer: importerOf(header) },
      onPick: (map) => this.attempt('play on this map', (signal) => this.play(signal, logs, map)),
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
      if (!signal.aborted) this.problem.value = cannot(action, error);
    }
    await this.refresh();
    if (!signal.aborted) this.isBusy.value = false;
  }
}
