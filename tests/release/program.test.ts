// Against the source, as is the type check. tests/package compiles and runs them against the installed package.
import { expect, test, vi } from 'vitest';
import * as net from '../../src/api/net.ts';
import * as replay from '../../src/api/replay.ts';
import * as sim from '../../src/api/sim.ts';
import { RELEASES } from './files.ts';

/** An export is kept for good once it is released, so a new one has to be named here first. */
const UNRELEASED = {
  net: [
    'fromWord',
    'toWord',
    'EffectFilter',
    'runRoom',
    'SeatKeeper',
    'MAX_CHAT_LENGTH',
    'MAX_LOCAL_PLAYERS',
    'MAX_NAME_LENGTH',
    'MAX_SPECTATORS',
  ],
  fixed: [],
  sim: [],
  replay: [],
};
/** The changelog gives the upgrade step for each. */
const REMOVED = { net: ['MAX_SEATS', 'TICKS_PER_SECOND'] };

test.each(RELEASES)('a program that uses all that release $number brought runs', async ({ number }) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    await import(`./${number}/program.ts`);
    expect(log.mock.calls).toEqual([[`Release ${number} still works.`]]);
  } finally {
    log.mockRestore();
  }
});

test.each(Object.entries({ net, fixed: net.fixed, sim, replay }))(
  '%s exports what was released, and nothing by accident',
  (name, module) => {
    const released = RELEASES.at(-1)
      .expected.exports[name].split(' ')
      .filter((key) => !REMOVED[name]?.includes(key));
    expect(Object.keys(module).sort()).toEqual([...released, ...UNRELEASED[name]].sort());
  },
);
