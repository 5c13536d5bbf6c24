import { MalformedMessage } from './bits.ts';
import { pack } from './message-pack.ts';

/** Sequence numbers, stream ids and the ticks beside commands all travel as their low 16 bits. */
export const COUNTER_BITS = 16;
export const COUNTER_MASK = (1 << COUNTER_BITS) - 1;
/** Room for one worst-case run after the budget for commands is spent. */
export const MAX_PACKET_BYTES = 4608;

/** What a peer says about itself, ten times a second, and in every packet while there is news. */
export interface Status {
  /** With `revision`, names the sender's charter. 0 if it has none yet. */
  reign: number;
  revision: number;
  /** A bit for each member of that charter to whom the sender has a working link, itself included. */
  heard: number;
  /** Those of them who could take their seat in the match now. */
  ready: number;
  flags: number;
  /** How long ago the sender got the packet that this one acknowledges. */
  heldMs: number;
  /** The sender's match clock, in `CLOCK_STEPS` to a tick. */
  clock: number;
  /** The newest tick that the coordinator is known to have confirmed. */
  sealed: number;
  confirmed: number;
  checksum: number;
}

export const CLOCK_STEPS = 4;

export const Flag = {
  /** The sender is running the charter's match, so its clock and checksum mean something. */
  InMatch: 1,
  /** More than half of the peers have the sender's checksum. */
  Majority: 2,
  /** The sender needs nobody to pass the coordinator's charter on. */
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
  const { reign, revision, heard, ready, flags, heldMs, clock, sealed, confirmed, checksum } = status;
  return pack([
    sequence,
    ack,
    commands,
    reign,
    revision,
    heard,
    ready,
    flags,
    heldMs,
    clock,
    sealed,
    confirmed,
    checksum,
  ]);
}

const SHORT_LENGTH = 3;
const FULL_LENGTH = 13;

export function parsePacket(items: readonly unknown[]): Packet {
  const commands = items[2];
  if (!(commands instanceof Uint8Array) || (items.length !== SHORT_LENGTH && items.length !== FULL_LENGTH)) {
    throw new MalformedMessage('not a packet');
  }
  return {
    type: 'packet',
    sequence: whole(items[0], COUNTER_MASK),
    ack: items[1] === -1 ? -1 : whole(items[1], COUNTER_MASK),
    commands,
    status: items.length === SHORT_LENGTH ? null : parseStatus(items),
  };
}

function parseStatus(items: readonly unknown[]): Status {
  return {
    reign: whole(items[3]),
    revision: whole(items[4]),
    heard: whole(items[5]),
    ready: whole(items[6]),
    flags: whole(items[7]),
    heldMs: whole(items[8]),
    clock: whole(items[9]),
    sealed: whole(items[10]),
    confirmed: whole(items[11]),
    checksum: whole(items[12]),
  };
}

function whole(value: unknown, max = 0xffff_ffff): number {
  if (typeof value === 'number' && value >>> 0 === value && value <= max) return value;
  throw new MalformedMessage('not a whole number in range');
}
