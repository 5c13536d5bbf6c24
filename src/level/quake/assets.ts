// Finds the images, models, scripts and titles that maps ask for, however the files were packed.

import { readText, readWords } from './encodings.ts';
import { IMAGE_EXTENSIONS } from './file-kinds.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import { type Entry, unpack } from './pk3.ts';
import { splitScripts } from './scripts.ts';
import { fileNameOf, folderOf, normalPath, withoutExtension } from './text.ts';

/** The folder that stands for the game's own, to a map at this path. */
function rootOf(mapPath: string): string {
  return /^(.*\/|)maps\//.exec(mapPath)?.[1] ?? folderOf(mapPath);
}

export class Assets {
  /** Each script or list that could not be read, with the cause. */
  readonly leftOut: string[] = [];
  /** Those that win come first. */
  private readonly entries: Entry[];
  private readonly byFileName = new Map<string, Entry[]>();
  private scripts: Map<string, string> | undefined;
  private titles: Map<string, string> | undefined;

  /** Where two entries have one path, the later wins. */
  constructor(entries: readonly Entry[]) {
    const paths = new Set<string>();
    this.entries = [...entries].reverse().filter(({ path }) => !paths.has(path) && paths.add(path));
    for (const entry of this.entries) {
      const name = fileNameOf(entry.path);
      if (!this.byFileName.get(name)?.push(entry)) this.byFileName.set(name, [entry]);
    }
  }

  /** Scripts name images with the wrong extension, or none. */
  image(name: string, mapPath: string): Entry | undefined {
    const named = IMAGE_EXTENSIONS.filter((own) => normalPath(name).endsWith(own));
    return this.find(name, [...named, ...IMAGE_EXTENSIONS], mapPath);
  }

  /** Looks at the path, then at that path under any top folder, and last beside the map, where its folders may be left out. */
  find(name: string, extensions: readonly string[], mapPath: string): Entry | undefined {
    const stem = withoutExtension(normalPath(name));
    const found = extensions.flatMap((extension) => this.byFileName.get(fileNameOf(stem) + extension) ?? []);
    const [root, folder] = [rootOf(mapPath), folderOf(mapPath)];
    const isBeside = (place: string) =>
      [folder, root, ''].some(
        (top) => place.startsWith(top) && `/${stem}`.endsWith(`/${place.slice(top.length)}`),
      );
    const tests = [
      (place: string) => place === root + stem,
      (place: string) => place === stem,
      (place: string) => stem.includes('/') && place.endsWith(`/${stem}`),
      isBeside,
    ];
    return tests.map((fits) => found.find(({ path }) => fits(withoutExtension(path)))).find(Boolean);
  }

  /** The text of a shader's script, from its first brace to its last. */
  script(name: string): string | undefined {
    this.scripts ??= this.gather(/\.shader$/, (bytes) => splitScripts(readText(bytes)));
    return this.scripts.get(name);
  }

  /** What Quake's `.arena` lists or Nexuiz's `.mapinfo` call the map with this file name. */
  title(stem: string): string | undefined {
    this.titles ??= this.gather(/\.(arena|mapinfo)$/, (bytes, path) => {
      const text = readWords(bytes, 'text');
      const setting = (key: string, within: string) =>
        new RegExp(`(?:^|[\\s{])${key}[ \\t]+(?:"([^"]*)"|(.*))`, 'i').exec(within)?.slice(1).join('') ?? '';
      if (path.endsWith('.mapinfo')) return [[withoutExtension(fileNameOf(path)), setting('title', text)]];
      return text
        .split('}')
        .map((list) => [setting('map', list).trim().toLowerCase(), setting('longname', list)]);
    });
    return this.titles.get(stem);
  }

  /** Those that win are read first, so the limit drops the least wanted. */
  private gather(kind: RegExp, read: (bytes: Uint8Array, path: string) => Iterable<[string, string]>) {
    const texts = new Map<string, string>();
    let bytesLeft: number = MAP_LIMITS.scriptBytes;
    for (const entry of this.entries.filter(({ path }) => kind.test(path))) {
      try {
        if (entry.size > bytesLeft) throw new MapError('the scripts before it used up the limit');
        bytesLeft -= entry.size;
        for (const [name, text] of read(unpack(entry, MAP_LIMITS.scriptBytes), entry.path))
          if (!texts.has(name)) texts.set(name, text);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        this.leftOut.push(`${entry.path}: ${error.message}`);
      }
    }
    return texts;
  }
}
