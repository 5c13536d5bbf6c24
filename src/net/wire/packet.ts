import { NOTHING, type Report } from '../consensus/consensus.ts';
import { MalformedMessage } from './bits.ts';
import { pack } from './message-pack.ts';

/** Sequence numbers, span ids and the ticks beside commands all travel as their low 16 bits. */
export const COUNTER_BITS = 16;
export const COUNTER_MASK = (1 << COUNTER_BITS) - 1;
/** Between timings, `held` travels as its low bits, in one byte. */
export const HELD_MASK = 0x7f;
/** Room for one worst-case run and its actions after the budget for commands is spent. */
export const MAX_PACKET_BYTES = 5632;
export const CLOCK_STEPS = 4;

/** What a peer says about itself. After a change to anything but `held`, it is in every packet until one arrives. */
export interface Status extends Report {
  /** With the stamp, names the sender's room state. 0 if it has none yet. */
  readonly branch: number;
  readonly configId: number;
  readonly flags: number;
  /** A bit for each member of that room state to whom the sender has a working link, itself included. */
  readonly heard: number;
  /** Those of them who could vote, and take their seat in the match, now. */
  readonly ready: number;
  /** A bit for each seat whose commands the sender has long been waiting for. From bit 16 up, for ended spans. */
  readonly late: number;
  held: number;
}

export const Flag = {
  /** The sender is running the room state's match, so its clock and checksum mean something. */
  InMatch: 1,
  /** More than half of the peers have the sender's checksum. */
  Majority: 2,
  /** The sender has a working link to the leader, or is the leader. */
  HearsLeader: 4,
} as const;

/** Sent ten times a second, and with each status. */
export interface Timing {
  /** How long ago the sender got the packet that this one acknowledges. */
  ackDelayMs: number;
  /** The time between packets that the sender asks for on this link. */
  paceMs: number;
  /** The sender's match clock, in `CLOCK_STEPS` to a tick. */
  clock: number;
  confirmed: number;
  checksum: number;
}

/** The one message a tick: `[sequence, ack, commands, held, ...timing, status]`, which may end early. */
export interface Packet {
  readonly type: 'packet';
  readonly sequence: number;
  /** The newest sequence number that the sender has received, or -1. */
  readonly ack: number;
  readonly commands: Uint8Array;
  /** Whole if there is a timing, and otherwise its low bits. */
  readonly held: number | null;
  readonly timing: Timing | null;
  readonly status: Status | null;
}

export function encodePacket({
  sequence,
  ack,
  commands,
  held,
  timing,
  status,
}: Omit<Packet, 'type'>): Uint8Array {
  const items: unknown[] = [sequence, ack, commands];
  if (timing)
    items.push(held, timing.ackDelayMs, timing.paceMs, timing.clock, timing.confirmed, timing.checksum);
  else if (held !== null && held !== NOTHING) items.push(held & HELD_MASK);
  if (timing && status) items.push(listStatus(status));
  return pack(items);
}

export function listStatus(status: Status): number[] {
  const { branch, revisionTerm, revision, configId, term, vote, needsLeader, flags, heard, ready, late } =
    status;
  return [
    branch,
    revisionTerm,
    revision,
    configId,
    term,
    vote,
    Number(needsLeader),
    flags,
    heard,
    ready,
    late,
  ];
}

/** A packet is a MessagePack array of fewer than 16 items, and every other message is a map. */
export const isPacket = (bytes: Uint8Array): boolean => bytes[0] >> 4 === 0x9;

const LENGTHS = [3, 4, 9, 10];
const STATUS_LENGTH = 11;

export function parsePacket(items: readonly unknown[]): Packet {
  const commands = items[2];
  if (!(commands instanceof Uint8Array) || !LENGTHS.includes(items.length))
    throw new MalformedMessage('not a packet');
  const held = items.length > 3 ? wholeOrNone(items[3]) : null;
  return {
    type: 'packet',
    sequence: whole(items[0], COUNTER_MASK),
    ack: wholeOrNone(items[1], COUNTER_MASK),
    commands,
    held,
    timing: items.length > 4 ? parseTiming(items) : null,
    status: items.length > 9 ? parseStatus(items[9], held as number) : null,
  };
}

function parseTiming(items: readonly unknown[]): Timing {
  return {
    ackDelayMs: whole(items[4]),
    paceMs: whole(items[5]),
    clock: whole(items[6]),
    confirmed: whole(items[7]),
    checksum: whole(items[8]),
  };
}

function parseStatus(items: unknown, held: number): Status {
  if (!Array.isArray(items) || items.length !== STATUS_LENGTH) throw new MalformedMessage('not a status');
  const [branch, revisionTerm, revision, configId, term, vote, needs, flags, heard, ready, late] = items.map(
    (item) => whole(item),
  );
  const needsLeader = needs !== 0;
  return {
    branch,
    revisionTerm,
    revision,
    configId,
    term,
    vote,
    needsLeader,
    flags,
    heard,
    ready,
    late,
    held,
  };
}

function wholeOrNone(value: unknown, max?: number): number {
  return value === -1 ? -1 : whole(value, max);
}

function whole(value: unknown, max = 0xffff_ffff): number {
  if (typeof value === 'number' && value >>> 0 === value && value <= max) return value;
  throw new MalformedMessage('not a whole number in range');
}
