import { checkBspHeader } from './bsp-lumps.ts';
import { MAP_LIMITS, MapError, naming } from './limits.ts';
import { type Entry, looseEntry, readPk3, type Source, unpack } from './pk3.ts';
import { splitScripts } from './scripts.ts';
import { normalPath, readLatin1, someOf, withoutExtension } from './text.ts';
import { IMPORTER_VERSION } from './version.ts';

const ZIP_START = 'PK';
const MAP_PATH = /^(?:.*\/)?([^/]+)\.bsp$/;
const SCRIPT_PATH = /^scripts\/.*\.shader$/;
const IMAGE_EXTENSIONS = ['.tga', '.jpg', '.jpeg', '.png'];
const NAMES_SHOWN = 12;

/** What a map in this file is called. Names go into URLs and replays, so they are kept plain and short. */
function mapNameOf(path: string): string {
  const stem = withoutExtension(normalPath(path).replace(/.*\//, ''));
  return stem.replace(/[^\w+.-]/g, '_').slice(0, MAP_LIMITS.nameLength) || 'map';
}

/** Maps and archives, seen as one tree of files. Where two hold a path, the last in alphabetical order wins. */
export class Library {
  /** The version of the importer that finds and reads its maps. Only a replay asks for an older one. */
  readonly importer: number;
  private readonly archives = new Map<string, Entry[]>();
  private index: { files: Map<string, Entry>; maps: Map<string, Entry> } | undefined;
  private scripts: Map<string, string> | undefined;

  constructor(importer = IMPORTER_VERSION) {
    this.importer = importer;
  }

  /** Returns the names of the maps in the file. A file that is refused changes nothing. */
  add(source: Source): string[] {
    const entries = naming(source.name, () => {
      if (this.archives.size >= MAP_LIMITS.files)
        throw new MapError(`at most ${MAP_LIMITS.files} files can be open`);
      const start = source.read(0, 8);
      if (readLatin1(start).startsWith(ZIP_START)) return readPk3(source);
      checkBspHeader(start, source.size);
      return [looseEntry(`maps/${mapNameOf(source.name)}.bsp`, source)];
    });
    // A loose map is usually one that is being worked on, so it wins over every archive.
    const rank = source.name.toLowerCase().endsWith('.bsp') ? 1 : 0;
    this.archives.set(`${rank} ${source.name.toLowerCase()}`, entries);
    this.index = this.scripts = undefined;
    return [...new Set(entries.filter(({ path }) => MAP_PATH.test(path)).map(({ path }) => mapNameOf(path)))];
  }

  private get contents() {
    if (this.index) return this.index;
    this.index = { files: new Map(), maps: new Map() };
    for (const archive of [...this.archives.keys()].sort()) {
      for (const entry of this.archives.get(archive) ?? []) {
        // Deleting first keeps the files in the order in which they win.
        this.index.files.delete(entry.path);
        this.index.files.set(entry.path, entry);
        if (MAP_PATH.test(entry.path)) this.index.maps.set(mapNameOf(entry.path), entry);
      }
    }
    return this.index;
  }

  get mapNames(): string[] {
    return [...this.contents.maps.keys()].sort();
  }

  map(name: string): Entry {
    const entry = this.contents.maps.get(name);
    if (entry) return entry;
    const choice = someOf(this.mapNames, NAMES_SHOWN) || 'no map at all';
    throw new MapError(`there is no such map; the files hold ${choice}`);
  }

  /** Scripts name images with the wrong extension, or none. */
  image(name: string): Entry | undefined {
    const path = normalPath(name);
    const own = IMAGE_EXTENSIONS.filter((extension) => path.endsWith(extension));
    const paths = [...own, ...IMAGE_EXTENSIONS].map((extension) => withoutExtension(path) + extension);
    return paths.map((tried) => this.contents.files.get(tried)).find(Boolean);
  }

  /** The text of a shader's script, from its first brace to its last. */
  script(name: string): string | undefined {
    this.scripts ??= this.readScripts();
    return this.scripts.get(name);
  }

  private readScripts(): Map<string, string> {
    const scripts = new Map<string, string>();
    let bytesLeft: number = MAP_LIMITS.scriptBytes;
    // Those that win are read first, so the limit drops the least wanted.
    for (const entry of [...this.contents.files.values()].reverse()) {
      if (!SCRIPT_PATH.test(entry.path) || entry.size > bytesLeft) continue;
      bytesLeft -= entry.size;
      try {
        const found = splitScripts(readLatin1(unpack(entry, MAP_LIMITS.scriptBytes)));
        for (const [name, text] of found) if (!scripts.has(name)) scripts.set(name, text);
      } catch (error) {
        // The shaders in a damaged file are then reported as missing, by the maps that use them.
        if (!(error instanceof MapError)) throw error;
      }
    }
    return scripts;
  }
}
