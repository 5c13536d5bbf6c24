// What travels between the two ends of an association. Only sizes and sequence numbers matter to the model.

/** Chromium's limit on an SCTP packet, and the unit of its congestion window. */
export const MTU_BYTES = 1191;
/** What is left of it for chunks, which come in multiples of 4. */
export const PACKET_ROOM_BYTES = 1176;
export const FORWARD_TSN_BYTES = 8;

export interface Message {
  readonly deliver: () => void;
  /** Its place among the reliable messages, or null for a lossy one. */
  readonly order: number | null;
  /** Not yet cut into chunks. */
  unsentBytes: number;
  /** Not yet received. */
  missingBytes: number;
}

/** A message, or a piece of one, under a transmission sequence number (TSN). */
export interface Chunk {
  readonly tsn: number;
  readonly message: Message;
  readonly payloadBytes: number;
  /** With its header and padding. */
  readonly size: number;
}

/** A selective acknowledgement. */
export interface Sack {
  /** Everything up to this TSN has arrived or been skipped. */
  readonly cumulativeTsn: number;
  /** The first and last TSN of each later run that has arrived, one after another. */
  readonly blocks: readonly number[];
}

export interface Packet {
  readonly sack: Sack | null;
  /** Tells the receiver to stop waiting for anything up to this TSN. */
  readonly forwardTsn: number | null;
  readonly chunks: readonly Chunk[];
  /** The I bit of RFC 7053. */
  readonly wantsSackNow: boolean;
}

export function sizeOfSack(sack: Sack | null): number {
  return sack ? 16 + 2 * sack.blocks.length : 0;
}
