import { viewOf } from '../bytes.ts';
import { MAP_LIMITS, MapError } from './limits.ts';
import type { Image } from './scenery.ts';

interface Size {
  width: number;
  height: number;
}

const PNG_START = 0x89504e47;
const JPEG_START = 0xffd8;
/** Markers from 0xc0 to 0xcf begin a frame, except for these tables. */
const JPEG_TABLES = [0xc4, 0xc8, 0xcc];

const TGA_HEADER_BYTES = 18;
const TgaType = { Color: 2, Grey: 3, RunLength: 8 };

const cutShort = () => new MapError('it is cut short');

function jpegSize(view: DataView): Size {
  for (let at = 2; at + 9 <= view.byteLength; ) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && !JPEG_TABLES.includes(marker)) {
      return { height: view.getUint16(at + 5), width: view.getUint16(at + 7) };
    }
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  throw cutShort();
}

function decodeTga(file: Uint8Array, { width, height }: Size): Uint8Array {
  const type = file[2] & ~TgaType.RunLength;
  const depth = file[16] / 8;
  const isKnown = type === TgaType.Color ? depth === 3 || depth === 4 : type === TgaType.Grey && depth === 1;
  if (!isKnown || file[1] !== 0) throw new MapError('it is not a JPEG, a PNG, or a TGA of 8, 24 or 32 bits');
  const pixels = new Uint8Array(width * height * 4);
  const words = viewOf(pixels);
  // Blue, green and red are stored in that order; a grey image has one byte for all three.
  const step = depth === 1 ? 0 : 1;
  let from = TGA_HEADER_BYTES + file[0];
  let left = file[2] & TgaType.RunLength ? 0 : width * height;
  let repeats = false;
  for (let row = 0; row < height; row++) {
    // Quake ignores the flag for rows that run from the top, and maps were made to look right in Quake.
    const start = (height - 1 - row) * width * 4;
    for (let to = start; to < start + width * 4; to += 4) {
      if (left === 0) {
        repeats = file[from] >= 0x80;
        left = (file[from++] & 0x7f) + 1;
      }
      if (from + depth > file.length) throw cutShort();
      const alpha = depth === 4 ? file[from + 3] : 255;
      words.setInt32(
        to,
        (file[from + 2 * step] << 24) | (file[from + step] << 16) | (file[from] << 8) | alpha,
      );
      if (--left === 0 || !repeats) from += depth;
    }
  }
  return pixels;
}

/** Goes by a file's bytes, as its extension may be wrong. Its size is checked before anything is decoded. */
export function readImage(file: Uint8Array, pixelsLeft: number): Image {
  if (file.length < TGA_HEADER_BYTES + 1) throw cutShort();
  const view = viewOf(file);
  const isPng = view.getUint32(0) === PNG_START;
  const isJpeg = view.getUint16(0) === JPEG_START;
  if (isPng && file.length < 24) throw cutShort();
  const size = isPng
    ? { width: view.getUint32(16), height: view.getUint32(20) }
    : isJpeg
      ? jpegSize(view)
      : { width: view.getUint16(12, true), height: view.getUint16(14, true) };
  if (![size.width, size.height].every((side) => side >= 1 && side <= MAP_LIMITS.imageSide)) {
    throw new MapError(`its sides are not from 1 to ${MAP_LIMITS.imageSide} pixels`);
  }
  if (size.width * size.height > pixelsLeft)
    throw new MapError('the images before it used up the limit on pixels');
  if (isPng || isJpeg) return { kind: 'encoded', ...size, bytes: file.slice() };
  return { kind: 'pixels', ...size, bytes: decodeTga(file, size) };
}
