import type { Spread } from './timing.ts';

/** To three significant digits. */
export function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });
}

export const spread = ({ mean, p99 }: Spread): string => `${figure(mean)} (${figure(p99)})`;

export const percent = (share: number, decimals = 1): string => `${Number((100 * share).toFixed(decimals))}%`;

/** A number in a cell is written as a `figure`. */
export function table<Row>(
  corner: string,
  rows: Record<string, Row>,
  columns: Record<string, (row: Row) => string | number>,
): string {
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`;
  const cells = Object.values(columns);
  return [
    line([corner, ...Object.keys(columns)]),
    `|---${'|---'.repeat(cells.length)}|`,
    ...Object.entries(rows).map(([name, row]) => line([name, ...cells.map((cell) => cell(row))])),
  ].join('\n');
}

/** Paragraphs are wrapped afresh, so that their source can be indented. */
export function section(title: string, blocks: string[]): string {
  const wrap = (text: string) =>
    text
      .replace(/\s+/g, ' ')
      .replace(/(.{1,130})(?: |$)/g, '$1\n')
      .trim();
  return `## ${title}\n\n${blocks.map((block) => (block.startsWith('|') ? block : wrap(block))).join('\n\n')}\n\n`;
}

/** Replaces the section that has the same heading. A new one goes before the last, which no part writes. */
export function withSection(page: string, written: string): string {
  const sections = page.split(/^(?=## )/m);
  const heading = written.slice(0, written.indexOf('\n') + 1);
  const at = sections.findIndex((each) => each.startsWith(heading));
  sections.splice(at, at < 0 ? 0 : 1, written);
  return sections.join('');
}
