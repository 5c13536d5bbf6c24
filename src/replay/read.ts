import { joinBytes } from '../level/bytes.ts';
import type { ChooseCodec } from './builder.ts';
import { SIGNATURE } from './chunk.ts';
import type { Codec } from './codec.ts';
import { type Log, type LogHeader, ReplayError } from './format.ts';
import { BinaryReader, checkBinarySize } from './read-binary.ts';
import { TextReader } from './read-text.ts';
import { SLICE_LENGTH, textDecoder } from './text-decoder.ts';

/** With no more wrong bytes than this in its signature, a file is a damaged replay rather than a foreign file. */
const NEAR_SIGNATURE_BYTES = 4;

interface Form<Header extends LogHeader> {
  push(piece: Uint8Array): void;
  finish(): Log<Header>;
}

function textForm<Header extends LogHeader>(chooseCodec: ChooseCodec<Header>): Form<Header> {
  const reader = new TextReader(chooseCodec);
  const decoder = textDecoder((text) => reader.push(text));
  return {
    push: decoder.push,
    finish() {
      decoder.finish();
      return reader.finish();
    },
  };
}

/**
 * Reads either form from pieces of any size, and keeps none of them. It throws a `ReplayError` as soon as the
 * file is known to be unusable.
 */
export class LogReader<Header extends LogHeader> {
  private start: Uint8Array = new Uint8Array();
  private form?: Form<Header>;

  /** `size` is the whole file's, if that is known. */
  constructor(
    private readonly chooseCodec: ChooseCodec<Header>,
    private readonly size = 0,
  ) {}

  push(piece: Uint8Array): void {
    const wanted = SIGNATURE.length - this.start.length;
    if (wanted > 0) this.start = joinBytes([this.start, piece.subarray(0, wanted)]);
    if (this.start.length < SIGNATURE.length) return;
    this.form ??= this.chooseForm();
    this.form.push(piece.subarray(wanted));
  }

  finish(): Log<Header> {
    return (this.form ?? this.chooseForm()).finish();
  }

  private chooseForm(): Form<Header> {
    const { start, chooseCodec } = this;
    const wrongBytes = start.filter((byte, at) => byte !== SIGNATURE[at]).length;
    if (start.length > 0 && wrongBytes === 0) {
      checkBinarySize(this.size);
      return new BinaryReader(chooseCodec);
    }
    if (start.length === SIGNATURE.length && wrongBytes <= NEAR_SIGNATURE_BYTES)
      throw new ReplayError(
        'damaged',
        'the file is damaged: its first bytes are not quite those of a replay',
      );
    const form = textForm(chooseCodec);
    form.push(start);
    return form;
  }
}

/** Reads either form. Throws a `ReplayError` for a file that cannot be played. */
export function readLog<Header extends LogHeader>(
  codec: Codec<Header>,
  file: Uint8Array | string,
): Log<Header> {
  if (typeof file === 'string') {
    const reader = new TextReader(() => codec);
    for (let at = 0; at < file.length; at += SLICE_LENGTH) reader.push(file.slice(at, at + SLICE_LENGTH));
    return reader.finish();
  }
  const reader = new LogReader(() => codec, file.length);
  reader.push(file);
  return reader.finish();
}
