// Writes a .pk3. Entries are copied as they are packed, which makes a bundle almost free to build.

import { strToU8 } from 'fflate';
import { collectBytes, viewOf } from '../bytes.ts';
import { CENTRAL, chunksIn, END, type Entry, LOCAL } from './pk3.ts';

/** An archive whose size is known before any of it is read. */
export interface Archive {
  bytes: number;
  chunks(): Iterable<Uint8Array>;
}

const ZIP_VERSION = 20;
/** 1 January 1980, so that the same entries always give the same bytes. */
const FIXED_DATE = 0x21;
const NAME_IS_UTF8 = 0x800;

/** The two kinds of header share a run of fields, which begins at `shared`. */
function header(kind: typeof LOCAL, shared: number, entry: Entry): Uint8Array {
  const name = strToU8(entry.path);
  const bytes = new Uint8Array(kind.size + name.length);
  const view = viewOf(bytes);
  view.setUint32(0, kind.signature, true);
  view.setUint16(shared, ZIP_VERSION, true);
  view.setUint16(shared + 2, name.length > entry.path.length ? NAME_IS_UTF8 : 0, true);
  view.setUint16(shared + 4, entry.method, true);
  view.setUint16(shared + 8, FIXED_DATE, true);
  view.setUint32(shared + 10, entry.crc(), true);
  view.setUint32(shared + 14, entry.packedSize, true);
  view.setUint32(shared + 18, entry.size, true);
  view.setUint16(shared + 22, name.length, true);
  bytes.set(name, kind.size);
  return bytes;
}

function* chunksOf(entries: readonly Entry[]): Iterable<Uint8Array> {
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const entry of entries) {
    const record = header(CENTRAL, 6, entry);
    viewOf(record).setUint32(42, offset, true);
    directory.push(record);
    const local = header(LOCAL, 4, entry);
    offset += local.length + entry.packedSize;
    yield local;
    yield* chunksIn(entry.open());
  }
  yield* directory;
  const end = new Uint8Array(END.size);
  const view = viewOf(end);
  view.setUint32(0, END.signature, true);
  view.setUint16(8, entries.length, true);
  view.setUint16(10, entries.length, true);
  view.setUint32(
    12,
    directory.reduce((sum, record) => sum + record.length, 0),
    true,
  );
  view.setUint32(16, offset, true);
  yield end;
}

export function writePk3(entries: readonly Entry[]): Archive {
  const sizeOf = (entry: Entry) =>
    LOCAL.size + CENTRAL.size + 2 * strToU8(entry.path).length + entry.packedSize;
  return {
    bytes: entries.reduce((sum, entry) => sum + sizeOf(entry), END.size),
    chunks: () => chunksOf(entries),
  };
}

export function joinArchive(archive: Archive): Uint8Array {
  return collectBytes(archive.bytes, archive.chunks());
}
