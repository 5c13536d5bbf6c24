import { MEGABYTE } from '../../level/bytes.ts';
import { MapError } from '../../level/quake/limits.ts';
import type { Source } from '../../level/quake/pk3.ts';

/** Only Workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each read is a round trip to another process, and what a map needs lies close together in an archive. */
const BLOCK_BYTES = MEGABYTE;
const MOST_BLOCKS = 96;

const blocks: { file: File; start: number; bytes: Uint8Array }[] = [];

function readAround(file: File, offset: number, length: number): (typeof blocks)[number] {
  const start = offset - (offset % BLOCK_BYTES);
  const end = Math.ceil((offset + length) / BLOCK_BYTES) * BLOCK_BYTES;
  let bytes: Uint8Array;
  try {
    bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end)));
  } catch {
    throw new MapError('it cannot be read. If it was changed or moved, add it again');
  }
  blocks.unshift({ file, start, bytes });
  blocks.splice(MOST_BLOCKS);
  return blocks[0];
}

export function sourceOfFile(file: File): Source {
  const read = (offset: number, length: number) => {
    const end = Math.min(offset + length, file.size);
    const { start, bytes } =
      blocks.find(
        (block) => block.file === file && block.start <= offset && block.start + block.bytes.length >= end,
      ) ?? readAround(file, offset, length);
    return bytes.subarray(offset - start, end - start);
  };
  return { name: file.name, size: file.size, read };
}
