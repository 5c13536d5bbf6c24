import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { joinArchive, writePk3 } from '../../src/level/quake/archive.ts';
import { loadMap } from '../../src/level/quake/load.ts';
import { bundleWorkload, OTHER_ENGINES } from '../engines/engines.ts';
import { Host, lacks } from '../support/index.ts';
import { lacksMaps, library } from './openarena.ts';

/** Between them: curves, doors, buttons, platforms, pads, teleporters and a fan. */
const NAMES = ['kaos2', 'am_spacecont', 'fan'];

describe.skipIf(lacksMaps)('a level hash is the same', () => {
  let host, script, jobs, hashes;

  beforeAll(async () => {
    host = await Host.open();
    script = await bundleWorkload(new URL('hash-workload.ts', import.meta.url));
    jobs = NAMES.map((name) => ({
      name,
      pk3: Buffer.from(joinArchive(writePk3([library.map(name)]))).toString('latin1'),
    }));
    hashes = NAMES.map((name) => loadMap(library, name).level.physics.hash);
  });
  afterAll(() => host?.close());

  for (const { name, needs, run } of OTHER_ENGINES.filter(({ needs }) => needs.length > 0)) {
    it.skipIf(lacks(...needs))(`in Node and ${name}`, async () =>
      expect(await run(host, script, jobs)).toEqual(hashes),
    );
  }
});
