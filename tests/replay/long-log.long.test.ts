import { expect, test } from 'vitest';
import { REPLAY_LIMITS } from '../../src/api/replay.ts';
import { MEGABYTE } from '../../src/level/bytes.ts';
import { freezeTagCodec } from '../../src/replay/freeze-tag/codec.ts';
import { LogReader } from '../../src/replay/read.ts';
import { HEADER, logOf } from './matches.ts';

test('text may be larger than a binary file, as the export of a long match is', () => {
  const reader = new LogReader(() => freezeTagCodec);
  const comment = Buffer.from(`#${'.'.repeat(MEGABYTE)}\n`);
  const ticks = REPLAY_LIMITS.fileBytes / MEGABYTE + 1;
  reader.push(Buffer.from(`${logOf(HEADER)}\n`));
  for (let tick = 1; tick <= ticks; tick++) {
    reader.push(Buffer.from(`{"tick":${tick}}\n`));
    reader.push(comment);
  }
  expect(reader.finish().segments[0].lastTick).toBe(ticks);
});
