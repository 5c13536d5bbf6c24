// An image as a file that an <img> can show.

import { strToU8, zlibSync } from 'fflate';
import { crc32, joinBytes, viewOf } from '../bytes.ts';
import { readImage } from './images.ts';
import { MAP_LIMITS } from './limits.ts';
import type { Image } from './scenery.ts';

export interface Picture {
  type: 'image/jpeg' | 'image/png';
  bytes: Uint8Array;
}

const PNG_SIGNATURE = strToU8('\x89PNG\r\n\x1a\n', true);
/** Eight bits each of red, green and blue, with no interlacing. */
const PNG_FORMAT = [8, 2, 0, 0, 0];
const LONGEST_SIDE = 256;

function pngChunk(type: string, data: Uint8Array): Uint8Array {
  const chunk = new Uint8Array(data.length + 12);
  chunk.set(strToU8(type, true), 4);
  chunk.set(data, 8);
  viewOf(chunk).setUint32(0, data.length);
  viewOf(chunk).setUint32(data.length + 8, crc32(chunk.subarray(4, -4)));
  return chunk;
}

/** Keeps every few pixels of a large image. */
function thumbnail(image: Image): Uint8Array {
  const step = Math.ceil(Math.max(image.width, image.height) / LONGEST_SIDE);
  const [width, height] = [Math.ceil(image.width / step), Math.ceil(image.height / step)];
  const rowBytes = 1 + width * 3;
  const rows = new Uint8Array(height * rowBytes);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width * 3; x++)
      rows[y * rowBytes + 1 + x] = image.bytes[(y * image.width + Math.floor(x / 3)) * step * 4 + (x % 3)];
  }
  const header = Uint8Array.of(0, 0, width >> 8, width, 0, 0, height >> 8, height, ...PNG_FORMAT);
  return joinBytes([
    PNG_SIGNATURE,
    pngChunk('IHDR', header),
    pngChunk('IDAT', zlibSync(rows, { level: 1 })),
    pngChunk('IEND', new Uint8Array()),
  ]);
}

/** Browsers know no TGA, so one becomes a small PNG. */
export function readPicture(file: Uint8Array): Picture {
  const image = readImage(file, MAP_LIMITS.imagePixels);
  const bytes = image.kind === 'encoded' ? image.bytes : thumbnail(image);
  return { type: bytes[0] === PNG_SIGNATURE[0] ? 'image/png' : 'image/jpeg', bytes };
}
