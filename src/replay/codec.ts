// Every game's replays share one container, and one way to read, play, verify, compare and export them.
// A codec is what differs: the header, and what a row of commands means.

import type { ExtrasChange, LogHeader, RowLayout, SeatNames, Snapshot, SnapshotReason } from './format.ts';

export interface Difference<Value = number | string | string[]> {
  field: string;
  left: Value;
  right: Value;
}

/** The fields of one seat's command that change. In another game's log than freeze tag's, `null` empties the seat. */
export type CommandChange = Record<string, number | string[] | undefined> | null;

/** Every line but the header, in either form. */
export interface Line extends ExtrasChange {
  tick: number;
  segment?: SnapshotReason;
  snapshot?: Snapshot;
  names?: SeatNames;
  checksum?: number;
  /** By seat. */
  commands?: Record<string, CommandChange>;
  end?: boolean;
}

/** `Value` is what a difference between two logs holds. */
export interface Codec<Header extends LogHeader, Value = unknown> {
  /** Throws a `ReplayError` for another game's header, or a faulty one. */
  parseHeader(json: Record<string, unknown>): Header;
  /** `bare` leaves out what makes a header hard to read. */
  headerToJson(header: Header, bare: boolean): object;
  /** `isComparable` is false if they differ so much that no tick can be compared. */
  compareHeaders(left: Header, right: Header): { settings: Difference<Value>[]; isComparable: boolean };
  layoutOf(header: Header): RowLayout;
  lineParser(header: Header): (json: unknown) => Line;
  /** Writes one seat's change into a row. It may return a warning. */
  applyChange(header: Header, row: Int32Array, seat: number, change: CommandChange): string | undefined;
  /** By seat, the changes that turn one row into the next, if there are any. */
  changesBetween(header: Header, before: Int32Array, row: Int32Array): Line['commands'];
}
