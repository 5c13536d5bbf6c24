import './maps.css';
import type { Level } from '../../level/level.ts';
import { MAP_LIMITS } from '../../level/quake/limits.ts';
import { someOf } from '../../level/quake/text.ts';
import { button, el, fill, messageOf, onFilesDropped } from '../ui/dom.ts';
import { cachedMaps, type MapId } from './cache.ts';
import { surveyFiles } from './importer.ts';
import type { ImportedMap } from './jobs.ts';
import { offeredMaps } from './server-maps.ts';
import { fromCache, fromFiles, fromServer, idOf, type Loading } from './shelf.ts';

interface PickerOptions {
  signal: AbortSignal;
  onPick(level: Level, id: MapId): void;
  /** The map to load without asking, when files with several are added. */
  prefer?: string;
  /** The version of the importer to read maps with, if they are for a replay. */
  importer?: number;
}

interface Offer {
  name: string;
  load(loading: Loading): Promise<ImportedMap>;
}

const HINT = 'Quake 3 .bsp or .pk3';
const PROBLEMS_SHOWN = 3;

/** By file name. They outlast a lobby, so that the next one has them too. */
const ownFiles = new Map<string, { file: File; maps: string[] }>();

function ownOffer(name: string): Offer {
  return {
    name,
    load: (loading) =>
      fromFiles(
        [...ownFiles.values()].map(({ file }) => file),
        name,
        loading,
      ),
  };
}

function cachedOffer(id: MapId): Offer {
  const load = async (loading: Loading) => {
    const map = await fromCache(id, loading);
    if (!map) throw new Error(`${id.name}: this browser no longer has it`);
    return map;
  };
  return { name: id.name, load };
}

class Picker {
  readonly element: HTMLElement;
  private readonly options: PickerOptions;
  private readonly list = el('select', { className: 'grow', 'aria-label': 'Quake 3 map' });
  private readonly listRow = el(
    'div',
    'row',
    this.list,
    button('Load map', () => this.loadListed(), 'small'),
  );
  private readonly progress = el('progress', { hidden: true, 'aria-label': 'Loading the map' });
  private readonly status = el('p', { className: 'muted grow', role: 'status' }, HINT);
  private readonly problems = el('div', { className: 'error', role: 'alert' });
  /** In the order of the list's options. */
  private offers: Offer[] = [];
  private elsewhere: [heading: string, offers: Offer[]][] = [];
  /** The last map asked for from the player's files, which more textures may improve. */
  private ownMap: string | undefined;
  private working = new AbortController();

  constructor(options: PickerOptions) {
    this.options = options;
    const input = el('input', { type: 'file', multiple: true, accept: '.bsp,.pk3', hidden: true });
    input.onchange = () => {
      this.add([...(input.files ?? [])]);
      input.value = '';
    };
    const adding = el(
      'div',
      'row',
      button('Add map files', () => input.click(), 'small'),
      this.status,
      input,
    );
    this.element = el('div', 'stack map-picker', this.listRow, adding, this.progress, this.problems);
    onFilesDropped(options.signal, (files) => this.element.closest('[hidden]') || this.add(files));
    options.signal.addEventListener('abort', () => this.working.abort());
    this.showOffers();
    void this.findOtherMaps();
  }

  private async findOtherMaps(): Promise<void> {
    const [offered, cached] = await Promise.all([offeredMaps(), cachedMaps()]);
    const newest = cached.filter(({ name }, at) => cached.findIndex((other) => other.name === name) === at);
    this.elsewhere = [
      ['Played before', newest.map(cachedOffer)],
      ['On this server', offered.map((name) => ({ name, load: (loading) => fromServer(name, loading) }))],
    ];
    this.showOffers(this.offers[this.list.selectedIndex]?.name);
  }

  private showOffers(selected = this.options.prefer): void {
    const own = [...new Set([...ownFiles.values()].flatMap(({ maps }) => maps))].sort().map(ownOffer);
    const groups = [['Your files', own] as const, ...this.elsewhere].filter(
      ([, offers]) => offers.length > 0,
    );
    this.offers = groups.flatMap(([, offers]) => offers);
    fill(
      this.list,
      ...groups.map(([label, offers]) =>
        el('optgroup', { label }, ...offers.map(({ name }) => el('option', {}, name))),
      ),
    );
    this.list.selectedIndex = Math.max(
      0,
      this.offers.findIndex(({ name }) => name === selected),
    );
    this.listRow.hidden = groups.length === 0;
  }

  /** Runs one piece of work at a time. It returns what to say when it is done. */
  private async attempt(doing: string, work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    this.working.abort();
    this.working = new AbortController();
    const { signal } = this.working;
    fill(this.problems);
    fill(this.status, doing);
    this.progress.removeAttribute('value');
    this.progress.hidden = false;
    const outcome = await work(signal).catch((error) => {
      if (!signal.aborted) this.complain(messageOf(error));
      return HINT;
    });
    if (signal.aborted) return;
    fill(this.status, outcome);
    this.progress.hidden = true;
  }

  private complain(problem: string): void {
    if (this.problems.childElementCount < PROBLEMS_SHOWN)
      this.problems.append(el('p', {}, `Cannot use ${problem}.`));
  }

  private loadListed(): void {
    const offer = this.offers[this.list.selectedIndex];
    this.ownMap = [...ownFiles.values()].flatMap(({ maps }) => maps).find((name) => name === offer.name);
    void this.attempt(`Loading ${offer.name}…`, (signal) => this.load(offer, signal));
  }

  private async load(offer: Offer, signal: AbortSignal): Promise<string> {
    const onProgress = (value: number) => Object.assign(this.progress, { value });
    const map = await offer.load({ signal, onProgress, importer: this.options.importer });
    signal.throwIfAborted();
    this.options.onPick(map.level, idOf(map));
    return `Loaded ${offer.name}.`;
  }

  private add(files: File[]): void {
    if (files.length === 0) return;
    void this.attempt('Reading…', async (signal) => {
      if (ownFiles.size + files.length > MAP_LIMITS.files)
        throw new Error(`more than ${MAP_LIMITS.files} files`);
      const surveys = await surveyFiles(files, signal, this.options.importer);
      const accepted = surveys.flatMap((survey, at) => {
        if ('maps' in survey) return { file: files[at], maps: survey.maps };
        this.complain(survey.problem);
        return [];
      });
      if (accepted.length === 0) return HINT;
      for (const own of accepted) ownFiles.set(own.file.name, own);
      const maps = [...new Set(accepted.flatMap((own) => own.maps))].sort();
      const obvious =
        maps.length > 1 ? maps.find((name) => name === this.options.prefer) : (maps[0] ?? this.ownMap);
      this.ownMap = obvious;
      this.showOffers(obvious ?? maps[0]);
      if (obvious) return this.load(ownOffer(obvious), signal);
      if (maps.length > 0) return `Found ${maps.length} maps. Choose one, and press Load map.`;
      return `There is no map in ${someOf(accepted.map(({ file }) => file.name))}. Any textures will be used by the maps that you add.`;
    });
  }
}

/** Lets the player choose a map from dropped files, from the server or from the cache. */
export function createMapPicker(options: PickerOptions): HTMLElement {
  return new Picker(options).element;
}
