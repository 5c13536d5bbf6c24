import { MAP_LIMITS } from '../../../level/quake/limits.ts';
import { readPk3, type Source, unpack } from '../../../level/quake/pk3.ts';
import { normalPath } from '../../../level/quake/text.ts';
import { readPiece } from '../read-file.ts';

class NotLoaded {
  constructor(
    readonly offset: number,
    readonly length: number,
  ) {}
}

/**
 * Reads a zip file's directory, and unpacks its files one by one. The reader of archives cannot
 * wait, and the page cannot read without waiting. So it is run again once each range that it asks for is loaded.
 */
export async function openArchive(file: File, mostFiles: number) {
  const loaded = new Map<string, Uint8Array>();
  const source: Source = {
    name: file.name,
    size: file.size,
    read(offset, length) {
      const bytes = loaded.get(`${offset} ${length}`);
      if (!bytes) throw new NotLoaded(offset, length);
      return bytes;
    },
  };
  async function loading<T>(work: () => T): Promise<T> {
    for (loaded.clear(); ; ) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        loaded.set(`${error.offset} ${error.length}`, await readPiece(file, error.offset, error.length));
      }
    }
  }
  const entries = await loading(() => readPk3(source, mostFiles));
  const find = (path: string) => entries.find((each) => each.path === normalPath(path));
  const unpackOne = async (path: string, maxBytes: number): Promise<Uint8Array> => {
    const entry = find(path);
    if (!entry) throw new Error(`${path} is missing from it`);
    // All that it holds is compressed already, or small.
    if (entry.size > MAP_LIMITS.freeGrowthBytes + MAP_LIMITS.wrappedGrowth * entry.packedSize)
      throw new Error(`${path} unpacks to more than the limit of ${MAP_LIMITS.wrappedGrowth} times its size`);
    return loading(() => unpack(entry, maxBytes));
  };
  return { has: (path: string) => find(path) !== undefined, unpack: unpackOne };
}
