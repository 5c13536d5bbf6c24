// What scripts may rely on. Taking anything from these lists needs an upgrade step in the changelog.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { furnishedMap } from '../level/quake/build-map.ts';
import { callColdsnap } from './run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-contract-'));
const files = {
  MAP: join(folder, 'yard.bsp'),
  REPLAY: join(folder, 'a.coldsnap'),
  REPORT: join(folder, 'a.json'),
};
const run = (line) => callColdsnap(line.split(' ').map((word) => files[word] ?? word));

beforeAll(async () => {
  const fields = [{ name: 'tick', local: 1, remote: 2 }];
  const peers = { local: 'Ada', remote: null };
  writeFileSync(
    files.REPORT,
    JSON.stringify({ format: 'coldsnap-desync', version: 1, tick: 1, peers, fields }),
  );
  writeFileSync(files.MAP, furnishedMap());
  await run('simulate --seconds 1 --record REPLAY');
});
afterAll(() => rmSync(folder, { recursive: true }));

function flagsOf(command, path = []) {
  if (command.commands.length === 0)
    return [[path.join(' '), command.options.map(({ long }) => long).join(' ')]];
  return command.commands.flatMap((each) => flagsOf(each, [...path, each.name()]));
}

/** Nested keys as `a.b`, and those of a list's first item as `a[].b`. The rules have their own tests. */
function keysOf(value, path = '') {
  if (Array.isArray(value) && typeof value[0] === 'object') return keysOf(value[0], `${path}[]`);
  if (value?.constructor !== Object || path === 'rules') return [path];
  return Object.entries(value).flatMap(([key, inner]) => keysOf(inner, path ? `${path}.${key}` : key));
}

test('the commands and their flags', () => {
  expect(Object.fromEntries(flagsOf(createProgram()))).toEqual({
    serve: '--host --port --site --maps --stun --turn --trust-proxy --no-relay --json',
    simulate: '--map --name --mode --seed --team-size --skill --seconds --record --json',
    'replay info': '--json',
    'replay inspect': '--game --map --name --tick --json',
    'replay verify': '--game --map --name --json',
    'replay diff': '--game --map --name --json',
    'replay export': '--bare',
    stress:
      '--peers --rtt --jitter --loss --uplink --trace --seconds --seed --runs --jobs --faults --game --setup --input --no-claims --map --name --record --report --json',
    'sync-test': '--game --setup --ticks --seed --runs --depth --players --input --json',
    'map check': '--name --json',
    'map trace': '--name --no-curves',
  });
});

const VERDICT =
  'file ok firstTick ticks checksum checksumsCompared repairs cut lastGoodTick firstMismatchTick';
const STRESS = `runs failures stalledTicks needlessSnapshots speed bytesPerSecondPerLink packetsPerSecondPerLink
  rollbackDepth.mean rollbackDepth.p99 wireBytesPerSecondPerLink wirePacketsPerSecondPerLink
  peers[].ignoredShare peers[].botShare peers[].darkShare peers[].deepestRollback peers[].rejoins`;

test.each([
  [
    'simulate --seconds 1',
    `map mode seed ticks checksum rounds wins draws roundSeconds freezes thaws knockouts ticksInSolid
     ticksOutside longestStuckSeconds`,
  ],
  [
    'replay info REPLAY',
    `file bytes simulation level.name level.hash level.embedded seed rules startedAt recordedBy people
     firstTick ticks ticksRecorded checksums segments[].reason segments[].firstTick segments[].lastTick
     repairs cut`,
  ],
  ['replay verify REPLAY', VERDICT],
  ['replay verify REPLAY REPLAY', `ok ${VERDICT.replace(/\w+/g, 'files[].$&')}`],
  ['replay verify MAP REPLAY', 'ok files[].file files[].ok files[].error'],
  ['replay diff REPLAY REPLAY', 'same ticksCompared tick settings commands fields checksums'],
  ['replay diff REPORT', 'same tick peers.local peers.remote fields[].field fields[].left fields[].right'],
  [
    'stress --seconds 0.1 --input duel',
    `${STRESS} failed shots.onTarget shots.confirmed markers.shown markers.undone
    ${[1, 10, 20, 30, 40, 60, 80, 100, 120, 140, 160].map((gap) => `hitsByGap.${gap}`).join(' ')}`,
  ],
  ['stress --seconds 0.1', `${STRESS} failed undone.freezes undone.thaws undone.roundEnds`],
  [
    'stress --game tiny --loss 100',
    `${STRESS} failed[].seed failed[].atSeconds failed[].reason failed[].faults failed[].command
     failed[].desync failed[].commands failed[].neededFaults failed[].files`,
  ],
  [
    'sync-test --game tiny --ticks 1',
    'ok rollbacks seed mismatch differences hazards idleShare unchangedFields',
  ],
  ['map check MAP', 'name title hash brushes patches spawnPoints movers triggers bundleBytes warnings'],
])('the keys of %s --json', async (line, keys) => {
  const { stdout } = await run(`${line} --json`);
  expect(keysOf(JSON.parse(stdout)).sort()).toEqual(keys.split(/\s+/).sort());
});
