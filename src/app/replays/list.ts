import type { Level } from '../../level/level.ts';
import { importerOf } from '../../replay/find-level.ts';
import { type Replay, ReplayError } from '../../replay/format.ts';
import { checkFileSize, readReplay } from '../../replay/read.ts';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { button, download, el, fill, messageOf, onFilesDropped, userText } from '../ui/dom.ts';
import { fileNameOf } from './file-name.ts';
import { matchRow } from './match-row.ts';
import { sceneFor } from './scene.ts';
import { KEPT, replayStore, type StoredMatch } from './store.ts';
import { Viewer } from './viewer.ts';

const MAP_FILE = /\.(bsp|pk3)$/i;
const HINT = `This browser keeps your last ${KEPT.matches} matches. You can also drop a replay file here.`;

/** The matches that this browser has kept, and the way in for a file. */
export class ReplayList implements Screen {
  readonly element: HTMLElement;
  private readonly shell: Shell;
  private readonly closed = new AbortController();
  private readonly matches = el('ul', { className: 'list', tabIndex: -1 });
  private readonly progress = el('p', { className: 'muted', role: 'status' });
  private readonly problem = el('p', { className: 'error', role: 'alert' });
  private readonly mapRequest = el('div', 'stack');
  private asking = new AbortController();

  constructor(shell: Shell) {
    this.shell = shell;
    const picker = el('input', { type: 'file', hidden: true });
    picker.onchange = () => {
      const [file] = picker.files ?? [];
      picker.value = '';
      if (file) this.openFile(file);
    };
    onFilesDropped(this.closed.signal, ([file]) => this.openFile(file));
    const top = el(
      'div',
      'row',
      el('h2', 'grow', 'Replays'),
      Object.assign(
        button('Open a file', () => picker.click(), 'accent'),
        { autofocus: true },
      ),
      button('Back', () => this.back()),
    );
    const parts = [top, picker, this.problem, this.mapRequest, this.progress, this.matches];
    this.element = el('div', 'screen', el('div', 'panel wide replay-list', ...parts, el('p', 'muted', HINT)));
    void this.refresh();
  }

  back(): void {
    this.shell.showTitle();
  }

  close(): void {
    this.closed.abort();
    this.asking.abort();
  }

  openFile(file: File): void {
    const isForMapPicker = this.mapRequest.hasChildNodes() && MAP_FILE.test(file.name);
    if (isForMapPicker) return;
    void this.attempt(`open ${file.name}`, async () => {
      checkFileSize(file.size);
      await this.watch(readReplay(new Uint8Array(await file.arrayBuffer())));
    });
  }

  /** Shows the list again, after the viewer. */
  private reopen(problem?: string): void {
    const list = new ReplayList(this.shell);
    this.shell.show(list);
    fill(list.problem, problem);
  }

  private async refresh(): Promise<void> {
    const say = (text: string) => fill(this.matches, el('li', 'empty', text));
    try {
      const matches = await (await replayStore()).list();
      if (matches.length > 0) fill(this.matches, ...matches.map((match) => this.rowFor(match)));
      else say('Nothing here yet. Every match that you play records itself.');
    } catch {
      say('This browser does not allow storage, so matches are not kept. You can still open a file.');
    }
  }

  private rowFor(match: StoredMatch): HTMLElement {
    const read = async () => (await replayStore()).read(match.id);
    return matchRow(match, {
      watch: () => this.attempt('open this match', async () => this.watch(readReplay(await read()))),
      download: () =>
        this.attempt('download this match', async () => download(fileNameOf(match), await read())),
      delete: () =>
        this.attempt('delete this match', async () => {
          await (await replayStore()).delete(match.id);
          await this.refresh();
          this.matches.focus();
        }),
    });
  }

  private async watch(replay: Replay, map?: Level): Promise<void> {
    const scene = await sceneFor(replay, map).catch(async (error) => {
      if (error instanceof ReplayError && error.problem === 'needs-map') await this.askForMap(replay);
      throw error;
    });
    if (this.closed.signal.aborted) return;
    this.shell.show(new Viewer(this.shell, scene, (problem) => this.reopen(problem)));
  }

  private async askForMap(replay: Replay): Promise<void> {
    const { createMapPicker } = await import('../maps/index.ts');
    const picker = createMapPicker({
      signal: this.asking.signal,
      prefer: replay.header.level.name,
      importer: importerOf(replay.header),
      onPick: (map) => this.attempt('play on this map', () => this.watch(replay, map)),
    });
    fill(this.mapRequest, el('p', {}, 'Choose that map, and the replay will start.'), picker);
  }

  private async attempt(action: string, work: () => Promise<void>): Promise<void> {
    this.asking.abort();
    this.asking = new AbortController();
    fill(this.mapRequest);
    fill(this.problem);
    fill(this.progress, 'One moment…');
    try {
      await work();
    } catch (error) {
      fill(this.problem, 'Cannot ', userText(action), `: ${messageOf(error).replace(/\.$/, '')}.`);
    }
    fill(this.progress);
  }
}
