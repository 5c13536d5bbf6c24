// Against the source, as is the type check. tests/package compiles and runs them against the installed package.
import { expect, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import * as devtools from '../../src/api/devtools.ts';
import * as net from '../../src/api/net.ts';
import * as replay from '../../src/api/replay.ts';
import * as server from '../../src/api/server.ts';
import * as sim from '../../src/api/sim.ts';
import { RELEASES } from './files.ts';

/** An export is kept for good once it is released, so a new one has to be named here first. */
const UNRELEASED = { net: [], fixed: [], sim: [], replay: [], devtools: [], server: [] };

test.each(RELEASES)('a program that uses all that release $number brought runs', async ({ number }) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    await import(`./${number}/program.ts`);
    expect(log.mock.calls).toEqual([[`Release ${number} still works.`]]);
  } finally {
    log.mockRestore();
  }
});

test.each(Object.entries({ net, fixed: net.fixed, sim, replay, devtools, server }))(
  '%s exports what was released, and nothing by accident',
  (name, module) => {
    const released = RELEASES.at(-1).expected.exports[name].split(' ');
    expect(Object.keys(module).sort()).toEqual([...released, ...UNRELEASED[name]].sort());
  },
);

test('the entry points are those that were released', () => {
  expect(Object.keys(manifest.exports)).toEqual(RELEASES.at(-1).expected.entryPoints);
});
