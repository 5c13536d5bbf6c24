// Quake's files and zip's names are older than UTF-8, and seldom say how they are encoded.

import { createSinglebyteDecoder } from '@exodus/bytes/single-byte.js';
import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { strFromU8 } from 'fflate';

const NOT_UTF8 = '\ufffd';
/** Western words have an accent here and there. A Cyrillic one has no byte below 128. */
const CYRILLIC_WORD = /(^|[^a-z\x80-\xff])[\x80-\xff]{3,}(?![a-z\x80-\xff])/i;

/** The code pages that Windows used: for text in editors, and for names in zip files. */
const CODE_PAGES = {
  text: { cyrillic: 'windows-1251', western: 'windows-1252' },
  zip: { cyrillic: 'ibm866', western: 'iso-8859-1' },
};

function untilZero(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** Each byte is a character, and a zero ends the text. */
export function readLatin1(bytes: Uint8Array): string {
  return strFromU8(untilZero(bytes), true);
}

function readUtf8(bytes: Uint8Array): string | undefined {
  const text = utf8toStringLoose(untilZero(bytes));
  // macOS stores an accent apart from its letter.
  return text.includes(NOT_UTF8) ? undefined : text.normalize().replace(/^\ufeff/, '');
}

/** For paths and scripts, where it only matters that the same bytes give the same text. */
export function readText(bytes: Uint8Array): string {
  return readUtf8(bytes) ?? readLatin1(bytes);
}

/** For what people read. Where it is not UTF-8, the code page is a guess. */
export function readWords(bytes: Uint8Array, origin: keyof typeof CODE_PAGES): string {
  const script = CYRILLIC_WORD.test(readLatin1(bytes)) ? 'cyrillic' : 'western';
  return readUtf8(bytes) ?? createSinglebyteDecoder(CODE_PAGES[origin][script], true)(untilZero(bytes));
}
