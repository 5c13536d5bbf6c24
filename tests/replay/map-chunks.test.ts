import { expect, test } from 'vitest';
import { readReplay } from '../../src/api/replay.ts';
import { joinBytes, MEGABYTE } from '../../src/level/bytes.ts';
import { withMapFile } from '../../src/replay/map-chunks.ts';
import { startPeer } from './matches.ts';

test('a replay carries a map of several chunks, even once it is cut, and is otherwise the same', () => {
  const file = startPeer().play(200).bytes();
  const map = new Uint8Array(9 * MEGABYTE).fill(7, -5);
  const whole = joinBytes(withMapFile(file, map));
  const { mapFile, ...rest } = readReplay(whole.subarray(0, -1));
  expect(Buffer.compare(mapFile, map)).toBe(0);
  expect(rest).toEqual(readReplay(file.subarray(0, -1)));
});
