import { signal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import { MAP_LIMITS } from '../../level/quake/limits.ts';
import { someOf } from '../../level/quake/text.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Share } from '../ui/progress.tsx';
import { cachedMaps, type MapId } from './cache.ts';
import { surveyFiles } from './importer.ts';
import type { ImportedMap } from './jobs.ts';
import { offeredMaps } from './server-maps.ts';
import { fromCache, fromFiles, fromServer, idOf, type Loading } from './shelf.ts';

export interface ChooserOptions {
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

type Group = readonly [heading: string, offers: Offer[]];

/** The maps on offer from dropped files, the server and the cache, and the work of loading one. */
export class MapChooser {
  readonly groups = signal<readonly Group[]>([]);
  /** An index into all of the groups' offers. */
  readonly selected = signal(0);
  readonly progress = signal<Share>(undefined);
  readonly status = signal(HINT);
  readonly problems = signal<readonly string[]>([]);
  private elsewhere: Group[] = [];
  /** The last map asked for from the player's files, which more textures may improve. */
  private ownMap: string | undefined;
  private working = new AbortController();

  constructor(private readonly options: ChooserOptions) {
    this.showOffers();
    void this.findOtherMaps();
  }

  get offers(): Offer[] {
    return this.groups.peek().flatMap(([, offers]) => offers);
  }

  stop(): void {
    this.working.abort();
  }

  private async findOtherMaps(): Promise<void> {
    const [offered, cached] = await Promise.all([offeredMaps(), cachedMaps()]);
    const newest = cached.filter(({ name }, at) => cached.findIndex((other) => other.name === name) === at);
    this.elsewhere = [
      ['Played before', newest.map(cachedOffer)],
      ['On this server', offered.map((name) => ({ name, load: (loading) => fromServer(name, loading) }))],
    ];
    this.showOffers(this.offers[this.selected.value]?.name);
  }

  private showOffers(selected = this.options.prefer): void {
    const own = [...new Set([...ownFiles.values()].flatMap(({ maps }) => maps))].sort().map(ownOffer);
    const groups = [['Your files', own] as const, ...this.elsewhere];
    this.groups.value = groups.filter(([, offers]) => offers.length > 0);
    this.selected.value = Math.max(
      0,
      this.offers.findIndex(({ name }) => name === selected),
    );
  }

  /** Runs one piece of work at a time. It returns what to say when it is done. */
  private async attempt(doing: string, work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    this.working.abort();
    this.working = new AbortController();
    const { signal } = this.working;
    this.problems.value = [];
    this.status.value = doing;
    this.progress.value = Number.NaN;
    const outcome = await work(signal).catch((error) => {
      if (!signal.aborted) this.complain(messageOf(error));
      return HINT;
    });
    if (signal.aborted) return;
    this.status.value = outcome;
    this.progress.value = undefined;
  }

  private complain(problem: string): void {
    this.problems.value = [...this.problems.value, `Cannot use ${problem}.`].slice(0, PROBLEMS_SHOWN);
  }

  loadSelected(): void {
    const offer = this.offers[this.selected.value];
    this.ownMap = [...ownFiles.values()].flatMap(({ maps }) => maps).find((name) => name === offer.name);
    void this.attempt(`Loading ${offer.name}…`, (signal) => this.load(offer, signal));
  }

  private async load(offer: Offer, signal: AbortSignal): Promise<string> {
    const onProgress = (share: number) => {
      this.progress.value = share;
    };
    const map = await offer.load({ signal, onProgress, importer: this.options.importer });
    signal.throwIfAborted();
    this.options.onPick(map.level, idOf(map));
    return `Loaded ${offer.name}.`;
  }

  add(files: File[]): void {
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
