import { MEGABYTE } from '../level/bytes.ts';
import { ChunkKind, firstChunkEnd, frameChunk } from './chunk.ts';

const PART_BYTES = 8 * MEGABYTE;

/** The parts of a binary replay that carries its map. The map follows the header, so a cut file still has it. */
export function withMapFile(file: Uint8Array, mapFile: Uint8Array): Uint8Array[] {
  const headerEnd = firstChunkEnd(file);
  const parts = [file.subarray(0, headerEnd)];
  for (let at = 0; at < mapFile.length; at += PART_BYTES)
    parts.push(frameChunk(ChunkKind.Map, mapFile.subarray(at, at + PART_BYTES)));
  return [...parts, file.subarray(headerEnd)];
}
