import { type CompiledLevel, compileLevel } from '../../sim/collision/compile.ts';
import type { Level } from '../level.ts';
import { rethrow } from '../rethrow.ts';
import type { Archive } from './archive.ts';
import { type Bsp, FaceKind, readBsp } from './bsp.ts';
import { openMap, parseMap } from './bundle.ts';
import { titleOf } from './catalogue.ts';
import type { Entity } from './entities.ts';
import { readImage } from './images.ts';
import { costOf, type Library, type MapFile } from './library.ts';
import { readLightGrid, readLightmaps } from './light.ts';
import { MAP_LIMITS, MapError, withFileName } from './limits.ts';
import { buildMesh } from './mesh.ts';
import { readPhysics } from './physics.ts';
import { unpackMap } from './pk3.ts';
import type { QuakeScenery } from './scenery.ts';
import { SolidReader, solidLevel } from './solids.ts';
import type { ImporterVersion } from './version.ts';
import { Warnings } from './warnings.ts';

interface LoadedMap {
  level: Level & { scenery: QuakeScenery };
  bundle: Archive;
  /** The level's own lines name only the first few things of each kind. */
  warnings: Warnings;
  /** As in the file, whether or not they are solid. */
  brushes: number;
  patches: number;
}

/** Is given a map's collision data before its images are read. The last that it is given is the level's. */
export type OnPhysics = (physics: CompiledLevel) => void;

const FEW_MAPS = 8;

/** The simulation has limits of its own, and the last word on what it can run. */
const withinSimulationLimits = <T>(work: () => T): T =>
  rethrow(RangeError, ({ message }) => new MapError(message), work);

function compileMap(bsp: Bsp, entities: readonly Entity[], warnings: Warnings, importer: ImporterVersion) {
  return withinSimulationLimits(() => {
    const { data, placements } = readPhysics(bsp, entities, warnings, importer);
    return { physics: compileLevel(data), placements };
  });
}

function warnOfFiles(
  library: Library,
  file: MapFile,
  passedOver: readonly string[],
  warnings: Warnings,
): void {
  for (const cause of [...passedOver, ...library.leftOut]) warnings.add('Files that cannot be used', cause);
  const versions = library.versions(file.name);
  for (const other of versions.slice(versions.indexOf(file) + 1)) {
    if (other.size !== file.size) warnings.add('Other versions of this map, not used', other.holder);
  }
}

/** Throws a MapError that names the map and the cause. */
export function loadMap(library: Library, map: string | MapFile, onPhysics?: OnPhysics): LoadedMap {
  return loadVersion(library, library.map(map), [], onPhysics);
}

/** As `loadMap`, but a broken version gives way to the next, with a warning. */
export function loadWorkingMap(library: Library, name: string, onPhysics?: OnPhysics): LoadedMap {
  return library.withWorkingVersion(name, (file, passedOver) =>
    loadVersion(library, file, passedOver, onPhysics),
  );
}

function loadVersion(
  library: Library,
  file: MapFile,
  passedOver: readonly string[],
  onPhysics?: OnPhysics,
): LoadedMap {
  const { importer } = library;
  const { name } = file;
  const parsed = parseMap(file);
  const { bsp, entities } = parsed;
  const unsupported = new Warnings();
  const { physics, placements } = withFileName(name, () => compileMap(bsp, entities, unsupported, importer));
  onPhysics?.(physics);
  const opened = openMap(library, file, readImage, parsed);
  const { images, fogs, outsideLightmaps, bundle, warnings } = opened;
  warnings.addAll(unsupported);
  return withFileName(name, () => {
    const world = entities.find(({ kind }) => kind === 'worldspawn');
    const scenery: QuakeScenery = {
      kind: 'quake',
      ...buildMesh(opened, placements),
      images,
      fogs,
      turns: physics.data.movers.map(({ turn }) => turn),
      lightmaps: readLightmaps(bsp, outsideLightmaps),
      lightGrid: readLightGrid(bsp, world),
    };
    const title = titleOf(library, file, entities);
    warnOfFiles(library, file, passedOver, warnings);
    return {
      level: { name, title, physics, importer: importer.number, scenery, warnings: warnings.lines() },
      bundle,
      warnings,
      brushes: bsp.brushes.length,
      patches: bsp.faces.filter(({ kind }) => kind === FaceKind.Patch).length,
    };
  });
}

function hashOf(file: MapFile, importer: ImporterVersion): string | undefined {
  try {
    const { bsp, entities } = parseMap(file);
    return compileMap(bsp, entities, new Warnings(), importer).physics.hash;
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    return undefined;
  }
}

/** The map with this level hash. Those with the name are tried first, then the others, as it may have been renamed. */
export function findMap(
  library: Library,
  { name, hash }: { name: string; hash: string },
): MapFile | undefined {
  const distanceOf = (file: MapFile) => {
    if (file.name === name || file.alias === name) return 0;
    return file.name.includes(name) || name.includes(file.name) ? 1 : 2;
  };
  const likeliest = [0, 1, 2].map((distance) =>
    library.files.filter((file) => distanceOf(file) === distance),
  );
  // Reading every map of a whole game would take a minute, only to say no.
  const tried = likeliest.flatMap((files, distance) =>
    distance > 0 && files.length > FEW_MAPS ? [] : files,
  );
  let brokenBytes = 0;
  for (const file of tried.slice(0, MAP_LIMITS.versions)) {
    const found = hashOf(file, library.importer);
    if (found === hash) return file;
    if (!found) brokenBytes += costOf(file);
    if (brokenBytes >= MAP_LIMITS.brokenVersionBytes) break;
  }
  return undefined;
}

/** A map's collision without its entities, which is what Quake's own traces of "the world" see. */
export function loadWorldModel(library: Library, map: string | MapFile, curves: boolean): CompiledLevel {
  const file = library.map(map);
  return withFileName(file.name, () => {
    const bsp = readBsp(unpackMap(file));
    const { brushes, facets } = new SolidReader(bsp).solidsOf(bsp.models[0]);
    return withinSimulationLimits(() => solidLevel({ brushes, facets: curves ? facets : [] }));
  });
}
