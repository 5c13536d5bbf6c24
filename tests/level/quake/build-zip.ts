import { crc32 } from 'node:zlib';

/** Little-endian fields, each as [bytes, value]. */
function fields(...all) {
  return Buffer.concat(
    all.map(([size, value]) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, size)),
  );
}

const OVERFLOW = [4, 0xffffffff];

/** A Zip64 archive, as a source that counts what is read. It begins with a film of `filmBytes` zeros, which takes no memory. */
export function buildZip64(files, filmBytes = 0) {
  const pieces = [];
  const directory = [];
  let size = 0;
  const add = (bytes) => {
    pieces.push({ start: size, bytes });
    size += bytes.length;
  };
  for (const [path, bytes] of [['intro.roq'], ...Object.entries(files)]) {
    const name = Buffer.from(path);
    const length = bytes?.length ?? filmBytes;
    const shared = fields([2, 45], [8, 0], [4, crc32(bytes ?? '')], OVERFLOW, OVERFLOW, [2, name.length]);
    const wide = fields([2, 1], [2, 24], [8, length], [8, length], [8, size]);
    directory.push(
      fields([4, 0x02014b50], [2, 45]),
      shared,
      fields([2, wide.length], [8, 0], [2, 0], OVERFLOW),
      name,
      wide,
    );
    add(Buffer.concat([fields([4, 0x04034b50]), shared, fields([2, wide.length]), name, wide]));
    if (bytes) add(bytes);
    else size += filmBytes;
  }
  const [start, count] = [size, Object.keys(files).length + 1];
  add(Buffer.concat(directory));
  const end = size;
  add(
    fields([4, 0x06064b50], [8, 44], [4, 45], [8, 0], [8, count], [8, count], [8, end - start], [8, start]),
  );
  add(fields([4, 0x07064b50], [4, 0], [8, end], [4, 1]));
  add(fields([4, 0x06054b50], [4, 0], OVERFLOW, OVERFLOW, OVERFLOW, [2, 0]));
  const source = {
    name: 'large.pk3',
    size,
    bytesRead: 0,
    read(offset, length) {
      const read = new Uint8Array(Math.min(length, size - offset));
      source.bytesRead += read.length;
      for (const { start, bytes } of pieces) {
        const part = bytes.subarray(Math.max(0, offset - start), Math.max(0, offset + read.length - start));
        if (part.length > 0) read.set(part, Math.max(0, start - offset));
      }
      return read;
    },
  };
  return source;
}
