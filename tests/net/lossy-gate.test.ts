import { expect, test } from 'vitest';
import { LossyGate } from '../../src/net/lossy-gate.ts';

test('a burst of up to 2 kB passes, and then nothing until the channel has emptied', () => {
  const gate = new LossyGate();
  expect([0, 2048, 2049].map((bytes) => gate.admits(bytes, 100))).toEqual([true, true, false]);
  expect([gate.admits(1, 116), gate.admits(0, 133)]).toEqual([false, true]);
});
