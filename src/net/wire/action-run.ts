// The actions that go with a run of commands. A game that has none sends not even the bit that ends the list.

import { type AttachedAction, bytesOfAction, MAX_ACTION_BYTES } from '../rollback/input-queue.ts';
import { type BitReader, type BitWriter, MalformedMessage } from './bits.ts';

const OFFSET_BITS = 7;
const INDEX_BITS = 8;
const LENGTH_BITS = 11;

export function writeActions(writer: BitWriter, actions: readonly AttachedAction[], from: number): void {
  for (const { tick, id, index, payload } of actions) {
    writer.write(1, 1);
    writer.write(tick - from, OFFSET_BITS);
    writer.write(id, 16);
    writer.write(id >>> 16, 16);
    writer.write(index, INDEX_BITS);
    writer.write(payload.length, LENGTH_BITS);
    for (const byte of payload) writer.write(byte, 8);
  }
  writer.write(0, 1);
}

export function readActions(reader: BitReader, from: number, nameCount: number): AttachedAction[] {
  const actions = [];
  for (let room = MAX_ACTION_BYTES; reader.read(1) === 1; ) {
    const tick = from + reader.read(OFFSET_BITS);
    const id = reader.read(16) | (reader.read(16) << 16);
    const index = reader.read(INDEX_BITS);
    const payload = new Uint8Array(reader.read(LENGTH_BITS));
    room -= bytesOfAction({ payload });
    if (index >= nameCount || room < 0) throw new MalformedMessage('the actions do not fit the game');
    for (let at = 0; at < payload.length; at++) payload[at] = reader.read(8);
    actions.push({ tick, id, index, payload });
  }
  return actions;
}
