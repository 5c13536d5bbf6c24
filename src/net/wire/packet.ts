import { MalformedMessage } from './bits.ts';
import { pack } from './message-pack.ts';

/** Sequence numbers, span ids and the ticks beside commands all travel as their low 16 bits. */
export const COUNTER_BITS = 16;
export const COUNTER_MASK = (1 << COUNTER_BITS) - 1;
/** Room for one worst-case run after the budget for commands is spent. */
export const MAX_PACKET_BYTES = 4608;

/** What a peer says about itself, ten times a second, and in every packet while there is news. */
export interface Status {
  /** With `revision`, names the sender's room state. 0 if it has none yet. */
  term: number;
  revision: number;
  configId: number;
  /** A bit for each member of that room state to whom the sender has a working link, itself included. */
  heard: number;
  /** Those of them who could take their seat in the match now. */
  ready: number;
  flags: number;
  /** How long ago the sender got the packet that this one acknowledges. */
  heldMs: number;
  /** The time between packets that the sender asks for on this link. */
  paceMs: number;
  /** The sender's match clock, in `CLOCK_STEPS` to a tick. */
  clock: number;
  /** The newest tick that the coordinator is known to have confirmed. */
  sealed: number;
  confirmed: number;
  checksum: number;
}

export function blankStatus(): Status {
  return {
    term: 0,
    revision: 0,
    configId: 0,
    heard: 0,
    ready: 0,
    flags: 0,
    heldMs: 0,
    paceMs: 0,
    clock: 0,
    sealed: 0,
    confirmed: 0,
    checksum: 0,
  };
}

export const CLOCK_STEPS = 4;

export const Flag = {
  /** The sender is running the room state's match, so its clock and checksum mean something. */
  InMatch: 1,
  /** More than half of the peers have the sender's checksum. */
  Majority: 2,
  /** The sender has a working link to the coordinator, or is the coordinator. */
  HearsCoordinator: 4,
} as const;

/** The one message a tick: `[sequence, ack, commands, ...status]`. */
export interface Packet {
  readonly type: 'packet';
  readonly sequence: number;
  /** The newest sequence number that the sender has received, or -1. */
  readonly ack: number;
  readonly commands: Uint8Array;
  readonly status: Status | null;
}

export function encodePacket(
  sequence: number,
  ack: number,
  commands: Uint8Array,
  status: Status | null,
): Uint8Array {
  if (!status) return pack([sequence, ack, commands]);
  const {
    term,
    revision,
    configId,
    heard,
    ready,
    flags,
    heldMs,
    paceMs,
    clock,
    sealed,
    confirmed,
    checksum,
  } = status;
  // biome-ignore format: the order of the wire reads best in rows
  return pack([
    sequence, ack, commands,
    term, revision, configId, heard, ready, flags, heldMs, paceMs, clock, sealed, confirmed, checksum,
  ]);
}

/** A packet is a MessagePack array of fewer than 16 items, and every other message is a map. */
export const isPacket = (bytes: Uint8Array): boolean => bytes[0] >> 4 === 0x9;

const HEAD_LENGTH = 3;
const STATUS_LENGTH = Object.keys(blankStatus()).length;

export function parsePacket(items: readonly unknown[]): Packet {
  const commands = items[2];
  const hasStatus = items.length === HEAD_LENGTH + STATUS_LENGTH;
  if (!(commands instanceof Uint8Array) || (items.length !== HEAD_LENGTH && !hasStatus)) {
    throw new MalformedMessage('not a packet');
  }
  return {
    type: 'packet',
    sequence: whole(items[0], COUNTER_MASK),
    ack: items[1] === -1 ? -1 : whole(items[1], COUNTER_MASK),
    commands,
    status: hasStatus ? parseStatus(items) : null,
  };
}

function parseStatus(items: readonly unknown[]): Status {
  let at = HEAD_LENGTH;
  return {
    term: whole(items[at++]),
    revision: whole(items[at++]),
    configId: whole(items[at++]),
    heard: whole(items[at++]),
    ready: whole(items[at++]),
    flags: whole(items[at++]),
    heldMs: whole(items[at++]),
    paceMs: whole(items[at++]),
    clock: whole(items[at++]),
    sealed: whole(items[at++]),
    confirmed: whole(items[at++]),
    checksum: whole(items[at++]),
  };
}

function whole(value: unknown, max = 0xffff_ffff): number {
  if (typeof value === 'number' && value >>> 0 === value && value <= max) return value;
  throw new MalformedMessage('not a whole number in range');
}
