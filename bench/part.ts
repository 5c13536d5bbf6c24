import type { Host } from '../tests/support/index.ts';
import type { Checkout } from './checkout.ts';

export interface Options {
  here: Checkout;
  /** This checkout, and then the one that `--beside` names. */
  checkouts: Checkout[];
  /** For a part that only has to be seen to work. */
  quick: boolean;
  /** Seeds or rounds for each row: what `--runs` says, or 1 with `--quick`, or else this. */
  runs(usual: number): number;
  /** The rows that `--rows` matches. With `--quick` it is only the first of them. */
  pick<Row>(rows: Record<string, Row>): [string, Row][];
  /** Where browsers and servers run. It is opened on the first call, and closed after the part. */
  host(): Promise<Host>;
  mode: string;
  seed?: number;
}

export interface Part<Figures> {
  /** Its heading in docs/figures.md. */
  title: string;
  /** Programs, `namespaces` or `maps`. Without them the part is left out. */
  needs?: string[];
  measure(options: Options): Figures | Promise<Figures>;
  /** The method and the tables, as blocks of Markdown. */
  describe(figures: Figures): string[];
  /** What is wrong with the figures, if anything. The benchmark then exits with 1. */
  problem?(figures: Figures): string | false | undefined;
  /** For `--json`, where the figures are not simply under the part's name. */
  keys?(figures: Figures): object;
}

export const definePart = <Figures>(part: Part<Figures>): Part<Figures> => part;

/** Measures the rows one after another. */
export async function measureRows<Row, Figures>(
  rows: [string, Row][],
  measure: (row: Row, name: string) => Figures | Promise<Figures>,
): Promise<Record<string, Figures>> {
  const figures: Record<string, Figures> = {};
  for (const [name, row] of rows) figures[name] = await measure(row, name);
  return figures;
}

/** Rows that are only names. */
export const named = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, name]));

/** Each row for each checkout, so that they take turns: a machine's speed drifts. */
export function inTurn<Row>(checkouts: Checkout[], rows: [string, Row][]): [string, [Checkout, Row]][] {
  return rows.flatMap(([name, row]) =>
    checkouts.map((checkout): [string, [Checkout, Row]] => [checkout.label(name), [checkout, row]]),
  );
}
