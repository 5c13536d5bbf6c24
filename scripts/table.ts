// Markdown tables, printed a row at a time, as the docs have them.

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(columns: string[]): void {
  printRow(columns);
  printRow(columns.map(() => '---'));
}
