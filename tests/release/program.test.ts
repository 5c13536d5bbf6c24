// Against the source, as is the type check. tests/package compiles and runs it against the installed package.
import { expect, test, vi } from 'vitest';

test('a program that uses all of release 1 runs', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    await import('./1/program.ts');
    expect(log.mock.calls).toEqual([['Release 1 still works.']]);
  } finally {
    log.mockRestore();
  }
});
