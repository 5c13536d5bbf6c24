import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** Text is decoded this much at a time, which keeps its garbage young. */
export const SLICE_LENGTH = 65_536;

/** Decodes UTF-8, or UTF-16 with a byte-order mark, which is what `>` writes in Windows PowerShell. */
export function textDecoder(onText: (text: string) => void) {
  let decoder: TextDecoder | undefined;
  return {
    push(piece: Uint8Array): void {
      decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8');
      for (let at = 0; at < piece.length; at += SLICE_LENGTH)
        onText(decoder.decode(piece.subarray(at, at + SLICE_LENGTH), { stream: true }));
    },
    finish: () => onText(decoder?.decode() ?? ''),
  };
}
