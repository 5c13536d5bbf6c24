// A bundle is a .pk3 with one map, and only the scripts, models and images that it draws. It is what peers
// share, what the server offers and what the cache keeps.

import { strToU8 } from 'fflate';
import { MEGABYTE } from '../bytes.ts';
import { type Archive, writePk3 } from './archive.ts';
import { type Bsp, FaceKind, QuakeContents, readBsp, recordsOf, shaderNameAt } from './bsp.ts';
import { levelShotOf, listedTitle } from './catalogue.ts';
import { type Entity, entitiesInPlay, parseEntities } from './entities.ts';
import { readFogs } from './fog.ts';
import type { Library, MapFile } from './library.ts';
import { type OutsideLightmaps, outsideLightmapNumbers } from './light.ts';
import { MAP_LIMITS, MapError, withFileName } from './limits.ts';
import { readFlare, readMaterial } from './materials.ts';
import { type Entry, looseEntry, sourceOf, unpack, unpackMap } from './pk3.ts';
import type { Fog, Image, Material } from './scenery.ts';
import { parseScript, type Script } from './scripts.ts';
import type { Triangles } from './sprites.ts';
import { fileNameOf, normalPath, withoutExtension } from './text.ts';
import { Warnings } from './warnings.ts';
import { findWornModels } from './worn-models.ts';

/** A map, with all that it needs from a library. */
export interface OpenedMap {
  file: MapFile;
  bsp: Bsp;
  entities: Entity[];
  /** For each of the map's shaders that a face uses. */
  materials: (Material | undefined)[];
  /** The same, for those that a flare uses. */
  flares: (Material | undefined)[];
  /** The surfaces of each .md3 that a brush model wears, by its path. */
  worn: Map<string, (Triangles & { material: Material })[]>;
  fogs: Fog[];
  outsideLightmaps: OutsideLightmaps;
  images: Image[];
  bundle: Archive;
  warnings: Warnings;
}

/** Room for a bundle's own headers. */
const OVERHEAD_BYTES = 2 * MEGABYTE;
/** A larger level shot is not worth a guest's wait. */
const LEVEL_SHOT_BYTES = MEGABYTE;

/** Decodes an image, or throws a MapError. */
type ReadImage = (file: Uint8Array, pixelsLeft: number) => Image;

/** The entry at the path that it was looked for under, wherever it was found. */
function placedAt(name: string, entry: Entry): Entry {
  return {
    ...entry,
    path: withoutExtension(normalPath(name)) + entry.path.slice(entry.path.lastIndexOf('.')),
  };
}

const lightmapFolder = (mapName: string) => `maps/${mapName}/`;

/** Lightmaps lie in a folder named after the map's file, which in a bundle has the map's name. */
function findImage({ assets }: Library, file: MapFile, name: string): Entry | undefined {
  const [own, stem] = [lightmapFolder(file.name), withoutExtension(file.path)];
  const places = name.startsWith(own)
    ? [`${stem}/`, lightmapFolder(fileNameOf(stem))].map((folder) => folder + name.slice(own.length))
    : [name];
  const entry = places.map((place) => assets.image(place, file.path)).find(Boolean);
  return entry && placedAt(name, entry);
}

function textEntry(path: string, text: string): Entry {
  return looseEntry(path, sourceOf(path, strToU8(text)));
}

/** Finds each image once, and leaves out with a warning any that is broken or passes a limit. */
class ImageFinder {
  readonly entries: Entry[] = [];
  readonly images: Image[] = [];
  private readonly indices = new Map<string, number | undefined>();
  private readonly missing = new Set<string>();
  private unpackedBytes = 0;
  private pixelsLeft: number = MAP_LIMITS.imagePixels;

  constructor(
    private readonly lookUp: (name: string) => Entry | undefined,
    private readonly warnings: Warnings,
    private bytesLeft: number,
    private readonly read: ReadImage | undefined,
  ) {}

  find(name: string, ...others: string[]): number | undefined {
    const entry = [name, ...others].map(this.lookUp).find(Boolean);
    if (!entry) {
      if (name && !this.missing.has(name)) this.warnings.add('Missing images', name);
      this.missing.add(name);
      return undefined;
    }
    if (!this.indices.has(entry.path)) this.indices.set(entry.path, this.admit(entry));
    return this.indices.get(entry.path);
  }

  private admit(entry: Entry): number | undefined {
    try {
      if (entry.size <= MAP_LIMITS.imageBytes) this.unpackedBytes += entry.size;
      const isFull =
        this.entries.length >= MAP_LIMITS.images || this.unpackedBytes > MAP_LIMITS.imageFileBytes;
      if (isFull || entry.packedSize > this.bytesLeft) {
        throw new MapError('the images before it used up the limit');
      }
      const image = this.read?.(unpack(entry, MAP_LIMITS.imageBytes), this.pixelsLeft);
      if (image) {
        this.images.push(image);
        this.pixelsLeft -= image.width * image.height;
      }
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      this.warnings.add(`Image left out, as ${error.message}`, entry.path);
      return undefined;
    }
    this.bytesLeft -= entry.packedSize;
    return this.entries.push(entry) - 1;
  }
}

/** What a list shows of the map, so that it can show the same of the bundle. */
function labelsOf(library: Library, file: MapFile): Entry[] {
  const title = listedTitle(library, file);
  const shot = levelShotOf(library, file);
  return [
    ...(title ? [textEntry(`maps/${file.name}.mapinfo`, `title "${title.replaceAll('"', "'")}"\n`)] : []),
    ...(shot && isSound(shot) ? [placedAt(`levelshots/${file.name}.jpg`, shot)] : []),
  ];
}

function isSound(shot: Entry): boolean {
  try {
    return shot.packedSize <= LEVEL_SHOT_BYTES && Boolean(unpack(shot, MAP_LIMITS.imageBytes));
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    return false;
  }
}

/** The scripts of these shaders and of the map's fog, parsed and as one file. */
function gatherScripts({ assets }: Library, bsp: Bsp, shaders: string[]) {
  const { fogs } = bsp.lumps;
  const fogNames = recordsOf({ first: 0, count: Math.min(fogs.count, MAP_LIMITS.fogs) }).map((at) =>
    shaderNameAt(fogs, at),
  );
  const scripts = new Map<string, Script>();
  let text = '';
  for (const name of new Set([...shaders, ...fogNames])) {
    const script = assets.script(name);
    if (!script) continue;
    scripts.set(name, parseScript(script));
    text += `${name}\n${script}\n`;
  }
  return { text, scripts };
}

function findLightmaps(
  bsp: Bsp,
  folder: string,
  lookUp: (name: string) => Entry | undefined,
  finder: ImageFinder,
): OutsideLightmaps {
  const numbers = outsideLightmapNumbers(bsp);
  const nameOf = (number: number) => `${folder}lm_${String(number).padStart(4, '0')}`;
  // A map that was compiled without light still numbers its lightmaps, and misses nothing.
  const isLit = bsp.lumps.lightGrid.count > 0 || numbers.some((number) => lookUp(nameOf(number)));
  const images = new Map<number, number>();
  for (const number of isLit ? numbers : []) {
    const image = finder.find(nameOf(number));
    if (image !== undefined) images.set(number, image);
  }
  return images;
}

export function parseMap(file: MapFile): Pick<OpenedMap, 'bsp' | 'entities'> {
  return withFileName(file.name, () => {
    const bsp = readBsp(unpackMap(file));
    return { bsp, entities: parseEntities(bsp.entityText) };
  });
}

/** Without `readImage`, images are found and bundled but never unpacked, which is all that a server needs. */
export function openMap(
  library: Library,
  map: string | MapFile,
  readImage?: ReadImage,
  { bsp, entities } = parseMap(library.map(map)),
): OpenedMap {
  const file = library.map(map);
  return withFileName(file.name, () => {
    const shadersOf = (isWanted: (kind: number) => boolean) =>
      new Set(bsp.faces.filter(({ kind }) => isWanted(kind)).map(({ shader }) => shader));
    const drawn = shadersOf((kind) => kind < FaceKind.Flare);
    const flaring = shadersOf((kind) => kind === FaceKind.Flare);
    const warnings = new Warnings();
    const models = findWornModels(
      entitiesInPlay(entities, library.importer),
      (path) => library.assets.find(path, ['.md3'], file.path),
      warnings,
    );
    const { text, scripts } = gatherScripts(library, bsp, [
      ...[...drawn, ...flaring].map((at) => bsp.shaders[at].name),
      ...[...models.values()].flatMap(({ surfaces }) => surfaces.map(({ shader }) => shader)),
    ]);
    const entries = [
      { ...file, path: `maps/${file.name}.bsp` },
      textEntry('scripts/bundle.shader', text),
      ...labelsOf(library, file),
      ...[...models].map(([path, { entry }]) => placedAt(path, entry)),
    ];
    const bytesLeft = MAP_LIMITS.bundleBytes - OVERHEAD_BYTES - writePk3(entries).bytes;
    const lookUp = (name: string) => findImage(library, file, name);
    const finder = new ImageFinder(lookUp, warnings, bytesLeft, readImage);
    const find = finder.find.bind(finder);
    // Light comes first, as a map is more playable without textures than without it.
    const outsideLightmaps = findLightmaps(bsp, lightmapFolder(file.name), lookUp, finder);
    const skip = (what: string) => warnings.add('Not drawn', what);
    const materials = bsp.shaders.map((shader, at) =>
      drawn.has(at) ? readMaterial(shader, scripts.get(shader.name), find, skip) : undefined,
    );
    const flares = bsp.shaders.map(({ name }, at) =>
      flaring.has(at) ? readFlare(name, scripts.get(name), find) : undefined,
    );
    const materialOf = (name: string) =>
      readMaterial({ name, surface: 0, contents: QuakeContents.Solid }, scripts.get(name), find, skip);
    const worn: OpenedMap['worn'] = new Map();
    for (const [path, { surfaces }] of models)
      worn.set(
        path,
        surfaces.map((surface) => ({ ...surface, material: materialOf(surface.shader) })),
      );
    if (bsp.faces.some(({ kind }) => kind === FaceKind.Foliage)) skip('foliage');
    const fogs = readFogs(bsp, (name) => scripts.get(name), warnings);
    const bundle = writePk3([...entries, ...finder.entries]);
    const { images } = finder;
    return { file, bsp, entities, materials, flares, worn, fogs, outsideLightmaps, images, bundle, warnings };
  });
}

/** The bundle of the first version of a map that can be read. */
export function bundleOf(library: Library, name: string): Archive {
  return library.withWorkingVersion(name, (file) => openMap(library, file).bundle);
}
