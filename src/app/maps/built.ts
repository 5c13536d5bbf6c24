// What has been worked out from maps, in IndexedDB: their levels, and the bots' routes. It only saves time, so where
// storage is full or forbidden it acts as if empty. Peers must agree on what it holds, so an entry is given out only
// to the build that made it, and only if its checksum is right.

import { type DBSchema, openDB } from 'idb';
import { crc32, MEGABYTE } from '../../level/bytes.ts';
import { withDatabase } from './database.ts';

/** Beyond either limit, the entries that have gone unused longest are deleted. A map takes up to three. */
export const BUILT_LIMITS = { entries: 36, bytes: 256 * MEGABYTE };

interface Label {
  key: string;
  build: string;
  checksum: number;
  bytes: number;
  usedAtMs: number;
}

interface Schema extends DBSchema {
  labels: { key: string; value: Label };
  values: { key: string; value: unknown };
}

const open = () =>
  openDB<Schema>('coldsnap-built', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('labels', { keyPath: 'key' });
      fresh.createObjectStore('values');
    },
  });

function measure(value: unknown): Pick<Label, 'checksum' | 'bytes'> {
  const buffers = new Set<ArrayBufferLike>();
  const text = JSON.stringify(value, (_, part) => {
    if (!ArrayBuffer.isView(part)) return part;
    buffers.add(part.buffer);
    return crc32(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  });
  const bytes = [...buffers].reduce((sum, { byteLength }) => sum + byteLength, text.length);
  return { checksum: crc32(new TextEncoder().encode(text)), bytes };
}

export class BuiltStore {
  constructor(private readonly build: string) {}

  read<Value>(key: string): Promise<Value | undefined> {
    return withDatabase(open, async (database) => {
      const label = await database.get('labels', key);
      if (label?.build !== this.build) return undefined;
      const touch = database.put('labels', { ...label, usedAtMs: Date.now() });
      const [value] = await Promise.all([database.get('values', key), touch.catch(() => {})]);
      return measure(value).checksum === label.checksum ? (value as Value) : undefined;
    });
  }

  /** It also deletes all that other builds have left. */
  async write(key: string, value: unknown): Promise<void> {
    await withDatabase(open, async (database) => {
      const label = { key, build: this.build, ...measure(value), usedAtMs: Date.now() };
      if (label.bytes > BUILT_LIMITS.bytes) return;
      const transaction = database.transaction(['labels', 'values'], 'readwrite');
      const [labels, values] = [transaction.objectStore('labels'), transaction.objectStore('values')];
      const replace = async () => {
        const others = (await labels.getAll()).filter((other) => other.key !== key);
        let [entries, bytes] = [1, label.bytes];
        for (const other of others.sort((a, b) => b.usedAtMs - a.usedAtMs)) {
          const isCurrent = other.build === this.build;
          if (isCurrent) [entries, bytes] = [entries + 1, bytes + other.bytes];
          if (isCurrent && entries <= BUILT_LIMITS.entries && bytes <= BUILT_LIMITS.bytes) continue;
          await Promise.all([labels.delete(other.key), values.delete(other.key)]);
        }
        await Promise.all([labels.put(label), values.put(value, key)]);
      };
      await Promise.all([replace(), transaction.done]);
    });
  }
}
