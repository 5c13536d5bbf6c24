// Replays of freeze tag and of other games share one container. A dialect is what differs inside it.

import type { ExtrasChange, SeatNames, Segment, SnapshotReason } from './format.ts';
import type { RowLayout } from './versions.ts';

/** Every line but the header, in either form. */
export interface Line extends Pick<Segment, 'snapshot' | 'state'> {
  tick: number;
  segment?: SnapshotReason;
  names?: SeatNames;
  checksum?: number;
  /** By seat, the fields that change. In another game's log, `null` empties the seat. */
  commands?: Record<string, Record<string, number | undefined> | null>;
  /** @internal */
  extras?: ExtrasChange;
  end?: boolean;
}

/** Made from a file's header. */
export interface Dialect<Header> {
  readonly header: Header;
  readonly names: SeatNames;
  readonly needsEnd: boolean;
  readonly layout: RowLayout;
  parseLine(value: unknown): Line;
  /** Writes one seat's changes into a row. It may return a warning. */
  setCommand(
    row: Int32Array,
    seat: number,
    changes: Record<string, number | undefined> | null,
  ): string | undefined;
}

export type OpenDialect<Header> = (firstLine: unknown) => Dialect<Header>;
