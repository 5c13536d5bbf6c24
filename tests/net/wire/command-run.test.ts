import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitField } from '../../../src/net/command-fields.ts';
import { InputQueue } from '../../../src/net/rollback/input-queue.ts';
import { BitReader, BitWriter } from '../../../src/net/wire/bits.ts';
import { MAX_RUN_TICKS, readRun, writeRun } from '../../../src/net/wire/command-run.ts';
import { COMMAND_FIELDS } from '../../../src/sim/command.ts';

function encode(fields, commands) {
  const queue = new InputQueue(fields, 0);
  for (const command of commands) queue.push(command);
  const writer = new BitWriter(4096);
  writeRun(writer, queue, 0, commands.length);
  return writer.finish();
}

const field = fc.record({
  name: fc.constant('field'),
  kind: fc.constantFrom('axis', 'buttons', 'angle'),
  bits: fc.integer({ min: 1, max: 16 }),
});
const word = fc.oneof(fc.constant(0), fc.integer(), fc.constantFrom(-32768, 32767, -1));
const commands = fc.array(fc.array(word, { minLength: 16, maxLength: 16 }), { maxLength: MAX_RUN_TICKS });

test('any commands of any table survive the wire, cut to their fields', () => {
  const property = fc.property(fc.array(field, { minLength: 1, maxLength: 16 }), commands, (fields, sent) => {
    const deltas = new Int32Array(sent.length * fields.length);
    readRun(new BitReader(encode(fields, sent)), fields, sent.length, deltas);
    let last = fields.map(() => 0);
    for (const [tick, command] of sent.entries()) {
      last = fields.map((each, at) => fitField(each, last[at] + deltas[tick * fields.length + at]));
      expect(last).toEqual(fields.map((each, at) => fitField(each, command[at])));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a field that does not change costs one bit for the whole run', () => {
  expect(encode(COMMAND_FIELDS, Array(90).fill([]))).toHaveLength(Math.ceil(COMMAND_FIELDS.length / 8));
});

test('an angle that wraps is still a short step', () => {
  const yaw = [{ name: 'yaw', kind: 'angle', bits: 16 }];
  const queue = new InputQueue(yaw, 0, [32_760]);
  for (let tick = 1; tick <= 8; tick++) queue.push([32_760 + 3 * tick]);
  const writer = new BitWriter(64);
  writeRun(writer, queue, 0, 8);
  expect(writer.finish()).toHaveLength(4);
});
