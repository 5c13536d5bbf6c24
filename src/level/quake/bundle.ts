// A bundle is a .pk3 with one map, and only the scripts and images that it draws. It is what peers
// share, what the server offers and what the cache keeps.

import { strToU8 } from 'fflate';
import { MEGABYTE } from '../bytes.ts';
import { type Archive, writePk3 } from './archive.ts';
import { type Bsp, FaceKind, readBsp } from './bsp.ts';
import type { Library } from './library.ts';
import { MAP_LIMITS, MapError, naming } from './limits.ts';
import { readMaterial } from './materials.ts';
import { type Entry, looseEntry, sourceOf, unpack } from './pk3.ts';
import type { Image, Material } from './scenery.ts';
import { parseScript } from './scripts.ts';
import { Warnings } from './warnings.ts';

/** A map, with all that it needs from a library. */
interface OpenedMap {
  name: string;
  bsp: Bsp;
  /** For each of the map's shaders that a face uses. */
  materials: (Material | undefined)[];
  images: Image[];
  bundle: Archive;
  warnings: Warnings;
}

/** Room for a bundle's own headers. */
const OVERHEAD_BYTES = 2 * MEGABYTE;

/** Decodes an image, or throws a MapError. */
type ReadImage = (file: Uint8Array, pixelsLeft: number) => Image;

/** Finds each image once, and leaves out with a warning any that is broken or passes a limit. */
class ImageFinder {
  readonly entries: Entry[] = [];
  readonly images: Image[] = [];
  private readonly indices = new Map<Entry, number | undefined>();
  private readonly missing = new Set<string>();
  private readonly library: Library;
  private readonly warnings: Warnings;
  private readonly read: ReadImage | undefined;
  private bytesLeft: number;
  private pixelsLeft: number = MAP_LIMITS.imagePixels;

  constructor(library: Library, warnings: Warnings, bytesLeft: number, read: ReadImage | undefined) {
    this.library = library;
    this.warnings = warnings;
    this.bytesLeft = bytesLeft;
    this.read = read;
  }

  find(name: string, ...others: string[]): number | undefined {
    const entry = [name, ...others].map((tried) => this.library.image(tried)).find(Boolean);
    if (!entry) {
      if (name && !this.missing.has(name)) this.warnings.add('Missing images', name);
      this.missing.add(name);
      return undefined;
    }
    if (!this.indices.has(entry)) this.indices.set(entry, this.admit(entry));
    return this.indices.get(entry);
  }

  private admit(entry: Entry): number | undefined {
    try {
      if (entry.packedSize > this.bytesLeft || this.entries.length >= MAP_LIMITS.images) {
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

/** Without `readImage`, images are found and bundled but never unpacked, which is all that a server needs. */
export function openMap(library: Library, name: string, readImage?: ReadImage): OpenedMap {
  return naming(name, () => {
    const entry = library.map(name);
    const bsp = readBsp(unpack(entry, MAP_LIMITS.mapBytes));
    const drawn = new Set(
      bsp.faces.filter(({ kind }) => kind !== FaceKind.Flare).map(({ shader }) => shader),
    );
    const scripts = new Map(
      [...drawn].map((at) => [bsp.shaders[at].name, library.script(bsp.shaders[at].name)]),
    );
    const scriptText = [...scripts].map(([shader, text]) => (text ? `${shader}\n${text}\n` : '')).join('');
    const script = looseEntry('scripts/bundle.shader', sourceOf('', strToU8(scriptText, true)));
    const warnings = new Warnings();
    const bytesLeft = MAP_LIMITS.bundleBytes - OVERHEAD_BYTES - entry.packedSize - script.size;
    const finder = new ImageFinder(library, warnings, bytesLeft, readImage);
    const materials = bsp.shaders.map((shader, at) => {
      if (!drawn.has(at)) return undefined;
      const text = scripts.get(shader.name);
      return readMaterial(shader, text ? parseScript(text) : undefined, (first, ...rest) =>
        finder.find(first, ...rest),
      );
    });
    const bundle = writePk3([{ ...entry, path: `maps/${name}.bsp` }, script, ...finder.entries]);
    return { name, bsp, materials, images: finder.images, bundle, warnings };
  });
}
