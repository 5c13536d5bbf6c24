import { Inflate, inflateSync, strFromU8 } from 'fflate';
import { joinBytes, MEGABYTE } from '../level/bytes.ts';
import { checkBlock } from './block.ts';
import { type ChooseCodec, ReplayBuilder } from './builder.ts';
import { type Chunk, ChunkKind, ChunkSplitter, readTicksBody } from './chunk.ts';
import { withPlace } from './errors.ts';
import { type Log, type LogHeader, REPLAY_LIMITS, ReplayError } from './format.ts';
import { tryJson } from './json.ts';

/** Of anything that is inflated. */
const MOST_GROWTH = 1032;
/** One slice can pass the limit by only half a megabyte. */
const INFLATE_SLICE_BYTES = 512;

/** Inflates a file's JSON chunks, which share one limit. */
class JsonInflater {
  private bytesLeft: number = REPLAY_LIMITS.jsonBytes;
  private readonly scratch = new Uint8Array(MOST_GROWTH * INFLATE_SLICE_BYTES);

  read(body: Uint8Array): unknown {
    const parts: Uint8Array[] = [];
    const keep = (part: Uint8Array) => {
      parts.push(part);
      this.bytesLeft -= part.length;
    };
    try {
      // New buffers would cost more than all of a small chunk.
      if (body.length <= INFLATE_SLICE_BYTES) keep(inflateSync(body, { out: this.scratch }));
      else this.inflateInSlices(body, new Inflate(keep));
    } catch {
      throw new ReplayError('invalid', 'it does not inflate');
    }
    if (this.bytesLeft < 0) {
      const limit = `${REPLAY_LIMITS.jsonBytes / MEGABYTE} MB`;
      throw new ReplayError('too-large', `its header and snapshots inflate past the limit of ${limit}`);
    }
    const value = tryJson(strFromU8(joinBytes(parts)));
    if (value === undefined) throw new ReplayError('invalid', 'it is not JSON');
    return value;
  }

  private inflateInSlices(body: Uint8Array, stream: Inflate): void {
    for (let at = 0; at < body.length && this.bytesLeft >= 0; at += INFLATE_SLICE_BYTES) {
      const end = at + INFLATE_SLICE_BYTES;
      stream.push(body.subarray(at, end), end >= body.length);
    }
  }
}

function expectTick(builder: ReplayBuilder, tick: number): void {
  const { lastTick } = builder.segment;
  if (tick !== lastTick) throw new ReplayError('invalid', `it is for tick ${tick}, where ${lastTick} is due`);
}

function addTicks(builder: ReplayBuilder, body: Uint8Array): void {
  const { block, checksums } = readTicksBody(body, builder.layout);
  expectTick(builder, block.firstTick);
  if (block.tickCount < 1 || block.tickCount > REPLAY_LIMITS.ticksPerBlock) {
    throw new ReplayError('invalid', `it must hold 1 to ${REPLAY_LIMITS.ticksPerBlock} ticks`);
  }
  // So that a replay that was read can be played to its end.
  checkBlock(block);
  builder.addBlock(block);
  for (const [tick, checksum] of checksums) {
    if (tick > builder.segment.lastTick)
      throw new ReplayError('invalid', 'it has a checksum beyond its ticks');
    builder.addLine({ tick, checksum });
  }
}

function addJson(builder: ReplayBuilder, value: unknown): void {
  const line = builder.parseLine(value);
  if (line.commands) throw new ReplayError('invalid', 'commands belong in a chunk of ticks');
  if (!line.segment) expectTick(builder, line.tick);
  builder.addLine(line);
}

export function checkBinarySize(bytes: number): void {
  if (bytes <= REPLAY_LIMITS.fileBytes) return;
  throw new ReplayError(
    'too-large',
    `it is larger than the limit of ${REPLAY_LIMITS.fileBytes / MEGABYTE} MB`,
  );
}

/** Reads what follows the signature. Every CRC is checked before any tick is unpacked, so damage is found quickly. */
export class BinaryReader<Header extends LogHeader> {
  private readonly json = new JsonInflater();
  private readonly splitter = new ChunkSplitter((chunk) => this.keep(chunk));
  private readonly chunks: Chunk[] = [];
  private builder?: ReplayBuilder<Header>;

  constructor(private readonly chooseCodec: ChooseCodec<Header>) {}

  push(piece: Uint8Array): void {
    this.splitter.push(piece);
  }

  finish(): Log<Header> {
    const { builder, splitter } = this;
    if (!builder)
      throw new ReplayError('damaged', 'the file is cut short inside its header, so nothing can be played');
    const refuseAfterEnd = (at: number) => {
      if (builder.hasEnded)
        throw new ReplayError('damaged', `the file is damaged: it goes on after its end, at byte ${at}`);
    };
    const mapParts: Uint8Array[] = [];
    for (const { kind, body, at } of this.chunks) {
      refuseAfterEnd(at);
      withPlace(`the chunk at byte ${at}`, () => {
        if (kind === ChunkKind.Ticks) addTicks(builder, body);
        else if (kind === ChunkKind.Json) addJson(builder, this.json.read(body));
        else if (kind === ChunkKind.Map) mapParts.push(body);
        else throw new ReplayError('invalid', `its kind, ${kind}, is not known`);
      });
    }
    if (splitter.isInsideChunk) refuseAfterEnd(splitter.at);
    return { ...builder.finish(true), ...(mapParts.length > 0 && { mapFile: joinBytes(mapParts) }) };
  }

  private keep(chunk: Chunk): void {
    checkBinarySize(chunk.at + chunk.body.length);
    if (!this.builder) {
      const open = () => new ReplayBuilder(this.json.read(chunk.body), this.chooseCodec);
      this.builder = withPlace('its header', open);
    } else if (this.chunks.push(chunk) === REPLAY_LIMITS.chunks) {
      throw new ReplayError('too-large', `it has more than the limit of ${REPLAY_LIMITS.chunks} chunks`);
    }
  }
}
