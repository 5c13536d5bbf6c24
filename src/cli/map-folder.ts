import { readdirSync } from 'node:fs';
import { MEGABYTE } from '../level/bytes.ts';
import type { Archive } from '../level/quake/archive.ts';
import { bundleOf } from '../level/quake/bundle.ts';
import { describeMap, type MapDescription, pictureOf } from '../level/quake/catalogue.ts';
import { Library } from '../level/quake/library.ts';
import { MapError } from '../level/quake/limits.ts';
import type { Picture } from '../level/quake/picture.ts';
import type { Entry, Source } from '../level/quake/pk3.ts';
import { rethrow } from '../level/rethrow.ts';
import type { MapFolder } from '../server/map-folder.ts';
import { MAX_OFFERED_MAPS } from '../server/site-config.ts';
import { withFileErrors } from './files.ts';
import { sourcesInFolder } from './map-sources.ts';
import { printProblem, UnusableInput } from './output.ts';

/** Requests may keep the server listing its folder for this share of the time, after a first burst. */
const LISTING = { share: 0.05, burstMs: 1000 };
/** Level shots are kept in memory. One beyond either limit is not shown. */
const LEVEL_SHOTS = { eachBytes: 2 * MEGABYTE, allBytes: 128 * MEGABYTE };

/** The cause of a failed read holds a path on the server, which is no business of a visitor. */
function withoutServerPaths(source: Source): Source {
  const hide = () => new MapError('the server cannot read this file just now');
  return { ...source, read: (offset, length) => rethrow(MapError, hide, () => source.read(offset, length)) };
}

/** Refusals are kept too, so that no request makes the server parse a map twice. */
function memoized<T>(kept: Map<string, T | MapError>, name: string, work: () => T): T | MapError {
  try {
    if (!kept.has(name)) kept.set(name, work());
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    kept.set(name, error);
  }
  return kept.get(name) as T | MapError;
}

/** The maps in a folder, as it is when each member is used. */
class FollowedFolder implements MapFolder {
  /** With those beyond the limit, which are not offered. */
  mapCount = 0;
  private readonly library = new Library();
  /** By name and version. */
  private readonly sources = new Map<string, Source>();
  private readonly bundles = new Map<string, Archive | MapError>();
  private readonly descriptions = new Map<string, MapDescription<Entry> | MapError>();
  private readonly shots = new Map<string, Picture | undefined>();
  private offered: string[] = [];
  private shotBytes = 0;
  private reported: string[] = [];
  private restedAtMs = 0;

  constructor(private readonly folder: string) {
    this.follow();
  }

  get names(): string[] {
    this.follow();
    return this.offered;
  }

  bundle(name: string): Archive | undefined {
    if (!this.names.includes(name)) return undefined;
    const bundle = memoized(this.bundles, name, () => bundleOf(this.library, name));
    if (bundle instanceof MapError) throw bundle;
    return bundle;
  }

  describe(name: string): MapDescription<Entry> | undefined {
    if (!this.offered.includes(name)) return undefined;
    const description = memoized(this.descriptions, name, () => describeMap(this.library, name));
    return description instanceof MapError ? undefined : description;
  }

  levelShot(name: string): Picture | undefined {
    const entry = this.describe(name)?.levelShot;
    if (entry && !this.shots.has(name)) {
      const picture = pictureOf(entry);
      const bytes = picture?.bytes.length ?? 0;
      const fits = bytes <= LEVEL_SHOTS.eachBytes && this.shotBytes + bytes <= LEVEL_SHOTS.allBytes;
      if (fits) this.shotBytes += bytes;
      this.shots.set(name, fits ? picture : undefined);
    }
    return this.shots.get(name);
  }

  /** Lists the folder again, which unlike a watcher also works through links and on a network's disks. */
  private follow(): void {
    const startMs = performance.now();
    if (this.restedAtMs - startMs > LISTING.burstMs / LISTING.share) return;
    const { sources, problems } = sourcesInFolder(this.folder);
    this.restedAtMs = Math.max(this.restedAtMs, startMs) + (performance.now() - startMs) / LISTING.share;
    for (const problem of problems) if (!this.reported.includes(problem)) printProblem(`warning: ${problem}`);
    this.reported = problems;
    this.take(new Map(sources.map((source) => [`${source.version} ${source.name}`, source])));
  }

  private take(found: Map<string, Source>): void {
    const { library, sources } = this;
    const gone = [...sources].filter(([key]) => !found.has(key));
    const added = new Map(
      [...found].flatMap(([key, source]) => (sources.has(key) ? [] : [[key, withoutServerPaths(source)]])),
    );
    if (gone.length + added.size === 0) return;
    for (const [key, source] of gone) {
      library.remove(source);
      sources.delete(key);
    }
    for (const [key, source] of added) sources.set(key, source);
    for (const cause of library.addAll(added.values()).values()) printProblem(`skipped ${cause}`);
    this.bundles.clear();
    this.descriptions.clear();
    this.shots.clear();
    this.shotBytes = 0;
    const names = library.mapNames;
    if (names.length > MAX_OFFERED_MAPS && this.offered.length > 0)
      printProblem(`warning: only the first ${MAX_OFFERED_MAPS} maps in ${this.folder} are offered`);
    this.mapCount = names.length;
    this.offered = names.slice(0, MAX_OFFERED_MAPS);
  }
}

/** Reports and skips a file that cannot be used. */
export function openMapFolder(folder: string): MapFolder {
  withFileErrors(`read the folder ${folder}`, () => readdirSync(folder));
  const maps = new FollowedFolder(folder);
  if (maps.mapCount <= MAX_OFFERED_MAPS) return maps;
  throw new UnusableInput(`${folder} holds more than the limit of ${MAX_OFFERED_MAPS} maps`);
}
