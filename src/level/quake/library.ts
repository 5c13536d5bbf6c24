import { Assets } from './assets.ts';
import { ASSET_FILE, MAP_FILE } from './file-kinds.ts';
import { MAP_LIMITS, MapError, withFileName } from './limits.ts';
import { firstNameOf, nameMaps } from './map-names.ts';
import { byName, type Contents, openSource, type Pack } from './packs.ts';
import type { Entry, Source } from './pk3.ts';
import { someOf } from './text.ts';
import { type ImporterVersion, importerVersion } from './version.ts';

const NAMES_SHOWN = 12;

/** One version of a map. */
export interface MapFile extends Entry {
  name: string;
  /** What other versions of the importer call it. Replays, caches and scripts may hold either name. */
  alias: string;
  /** What was added to the library. */
  source: Source;
  /** The file that holds it, for messages. */
  holder: string;
}

/** What reading it unpacks. One that is too large is refused unread. */
export const costOf = ({ size }: MapFile): number => (size > MAP_LIMITS.mapBytes ? 0 : size);

function mapsIn({ entries }: Pack): Entry[] {
  return entries.filter(({ path }) => MAP_FILE.test(path));
}

/**
 * Maps, archives and loose files, seen as one tree. Where two hold a path, the last in alphabetical order wins, and
 * of two with one name, the one added last. A loose file is usually being worked on, so it wins over every archive.
 */
export class Library {
  /** The version of the importer that finds and reads its maps. Only a replay asks for an older one. */
  readonly importer: ImporterVersion;
  private readonly sources = new Map<Source, Contents>();
  private readonly refusals = new Map<Source, string>();
  private assetCount = 0;
  private index: { files?: MapFile[]; assets?: Assets } = {};

  constructor(importer?: number) {
    this.importer = importerVersion(importer);
  }

  /** Returns the names of the maps in the file. A file that is refused changes nothing. */
  add(source: Source): string[] {
    this.admit(source);
    if (ASSET_FILE.test(source.name)) return [];
    return [...new Set(this.files.filter((file) => file.source === source).map(({ name }) => name))];
  }

  /** Adds each file on its own, and returns the cause for each that is refused. */
  addAll(sources: Iterable<Source>): Map<Source, string> {
    const refusals = new Map<Source, string>();
    for (const source of sources) {
      try {
        this.admit(source);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        for (const list of [refusals, this.refusals]) list.set(source, error.message);
      }
    }
    return refusals;
  }

  remove(source: Source): void {
    if (this.sources.delete(source) && ASSET_FILE.test(source.name)) this.assetCount--;
    this.refusals.delete(source);
    this.index = {};
  }

  private admit(source: Source): void {
    const isAsset = ASSET_FILE.test(source.name);
    const contents = withFileName(source.name, () => {
      if (isAsset && this.assetCount >= MAP_LIMITS.looseFiles)
        throw new MapError(`at most ${MAP_LIMITS.looseFiles} loose images and scripts can be open`);
      if (!isAsset && this.sources.size - this.assetCount >= MAP_LIMITS.files)
        throw new MapError(`at most ${MAP_LIMITS.files} files can be open`);
      return openSource(source);
    });
    this.remove(source);
    this.sources.set(source, contents);
    if (isAsset) this.assetCount++;
  }

  /** Those that win come last. */
  private get packs(): (Pack & { source: Source })[] {
    return [...this.sources]
      .sort(([a], [b]) => byName(a, b))
      .flatMap(([source, { packs }]) => packs.map((pack) => ({ ...pack, source })))
      .sort((a, b) => Number(a.isLoose) - Number(b.isLoose));
  }

  /** Every version of every map. Those that win come first. */
  get files(): readonly MapFile[] {
    if (this.index.files) return this.index.files;
    const { packs } = this;
    const looseNames = nameMaps(packs.filter(({ isLoose }) => isLoose).flatMap(mapsIn));
    const files = packs.flatMap((pack) => {
      const names = pack.isLoose ? looseNames : nameMaps(mapsIn(pack));
      return mapsIn(pack).map((entry) => {
        const both = [firstNameOf(entry), names.get(entry.path) ?? ''];
        const [name, alias] = this.importer.fullNames ? both.reverse() : both;
        return { ...entry, name, alias, source: pack.source, holder: pack.name };
      });
    });
    this.index.files = files.reverse();
    return files;
  }

  get assets(): Assets {
    this.index.assets ??= new Assets(this.packs.flatMap(({ entries }) => entries));
    return this.index.assets;
  }

  /** The version that wins of each map, by name. */
  get maps(): MapFile[] {
    return [...new Map([...this.files].reverse().map((file) => [file.name, file])).values()].sort(byName);
  }

  get mapNames(): string[] {
    return this.maps.map(({ name }) => name);
  }

  /** Each file that could not be used, with the cause. */
  get leftOut(): string[] {
    const wrapped = [...this.sources.values()].flatMap(({ leftOut }) => leftOut);
    return [...this.refusals.values(), ...wrapped, ...this.assets.leftOut];
  }

  /** The versions of a map, if there are any. */
  named(name: string): MapFile[] {
    const { files } = this;
    const known = files.some((file) => file.name === name)
      ? name
      : files.find(({ alias }) => alias === name)?.name;
    return files.filter((file) => file.name === known);
  }

  /** At least one, and the one that wins first. */
  versions(name: string): MapFile[] {
    const versions = this.named(name);
    if (versions.length > 0) return versions;
    const choice = someOf(this.mapNames, NAMES_SHOWN) || 'no map at all';
    throw new MapError(`${name}: there is no such map; the files hold ${choice}`);
  }

  map(name: string | MapFile): MapFile {
    return typeof name === 'string' ? this.versions(name)[0] : name;
  }

  /** Does the work on each version in turn until one is not refused. It is told why those before were. */
  withWorkingVersion<T>(name: string, work: (file: MapFile, passedOver: string[]) => T): T {
    const refusals: MapError[] = [];
    const passedOver: string[] = [];
    let brokenBytes = 0;
    for (const file of this.versions(name).slice(0, MAP_LIMITS.versions)) {
      try {
        return work(file, passedOver);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        refusals.push(error);
        passedOver.push(file.holder + error.message.slice(file.name.length));
        brokenBytes += costOf(file);
        if (brokenBytes >= MAP_LIMITS.brokenVersionBytes) break;
      }
    }
    throw refusals[0];
  }
}
