import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { loadLevel } from '../../../src/cli/load-level.ts';
import { UnusableInput } from '../../../src/cli/output.ts';
import { buildBsp, buildPk3, buildTga, furnishedMap, STONE } from '../../level/quake/build-map.ts';
import { spawnColdsnap } from '../run.ts';

const folder = mkdtempSync(join(tmpdir(), 'coldsnap-map-'));
afterAll(() => rmSync(folder, { recursive: true }));

const [bsp, pack, art, cut] = Object.entries({
  'My Yard.bsp': furnishedMap(),
  'pack.pk3': buildPk3({ 'maps/Yard.bsp': furnishedMap(), 'maps/flat.bsp': buildBsp() }),
  'art.pk3': buildPk3({ [`${STONE.name}.tga`]: buildTga() }),
  'cut.bsp': furnishedMap().subarray(0, 500),
}).map(([name, bytes]) => {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
});

const map = (words, input) => spawnColdsnap(['map', ...words], input);

it('check counts a map and lists its warnings, with textures from further files', () => {
  const { status, stdout } = map(['check', pack, art, '--name', 'YARD', '--json']);
  const warnings = ['Not supported: shooter_rocket'];
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { name: 'yard', brushes: 6, patches: 1, spawnPoints: 2, warnings },
  ]);
});

it('trace answers each row, and names a bad line', () => {
  const onArch = '{"start":[100,650,100],"end":[100,650,-100],"hull":"point"}';
  const inFloor = '{"start":[0,0,0],"end":[0,0,1],"hull":"player"}';
  const rowsOf = ({ stdout }) =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  expect(rowsOf(map(['trace', bsp], `${onArch}\r\n\n${inFloor}`))).toMatchObject([
    { fraction: expect.closeTo(0.2, 2) },
    { startSolid: true },
  ]);
  const straight = map(['trace', bsp, '--no-curves'], `${onArch}\n{"start":[0,0]}\n`);
  expect(rowsOf(straight)).toEqual([
    { fraction: expect.closeTo(99.875 / 200, 6), normal: [0, 0, 1], startSolid: false },
  ]);
  expect([straight.status, straight.stderr]).toEqual([
    2,
    expect.stringMatching(/^coldsnap: line 2: "start.*\n$/),
  ]);
});

it('trace skips comments and fences, and takes UTF-16, any line ending and a hull in any letter case', () => {
  const row = '{"start":[0,0,100],"end":[0,0,0],"hull":" Player"}';
  const text = ['\ufeff```json', '# down', row, '// done', '```'].join('\r');
  const { stdout } = map(['trace', bsp], Buffer.from(text, 'utf16le'));
  expect(JSON.parse(stdout).fraction).toBeCloseTo(0.75875, 5);
});

it('a level is a built-in arena, a loose map under any name, or a map in an archive', () => {
  expect(loadLevel('station').scenery.kind).toBe('arena');
  expect(loadLevel(bsp, 'yard')).toMatchObject({
    name: 'my_yard',
    physics: { hash: loadLevel(pack, 'yard').physics.hash },
  });
});

it('a map finds the images in its folder, or beside it, and a bad file there blocks nothing', () => {
  const root = mkdtempSync(join(tmpdir(), 'coldsnap-map-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = {
    'game/maps/лёд.bsp': buildBsp(),
    'game/cut.pk3': 'PK',
    [`game/${STONE.name}.tga`]: buildTga(),
    'flat/pond.bsp': buildBsp(),
    'flat/Stone.TGA': buildTga(),
    'bare/pond.bsp': buildBsp(),
    [`bare/holiday/${STONE.name}.tga`]: buildTga(),
  };
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  const warningsOf = (path, name?) => loadLevel(join(root, path), name).warnings;
  expect(warningsOf('game', 'ЛЁД')).toEqual([expect.stringContaining('cut.pk3: the archive is cut short')]);
  expect([warningsOf('game/maps/лёд.bsp'), warningsOf('flat/pond.bsp')]).toEqual([[], []]);
  expect(warningsOf('bare/pond.bsp')).toEqual([`Missing images: ${STONE.name}`]);
});

it('a level hash picks its map, whatever the name leads to', () => {
  const { hash } = loadLevel(pack, 'flat').physics;
  expect(loadLevel(pack, 'yard', undefined, hash).name).toBe('flat');
});

it.each([
  [['nowhere'], 'neither a built-in arena'],
  [[join(folder, 'gone.bsp')], 'no such file'],
  [['station', 'yard'], 'station is a built-in arena'],
  [[folder], 'holds 3 maps; choose with --name from flat, my_yard, yard'],
  [[cut], 'cut short'],
  [[art], 'holds no map'],
  [[pack], 'holds 2 maps; choose with --name from flat, yard'],
  [[pack, 'attic'], 'has no map called "attic"'],
])('an unusable level is named with its cause (%#)', (flags, cause) => {
  expect(() => loadLevel(...flags)).toThrow(UnusableInput);
  expect(() => loadLevel(...flags)).toThrow(cause);
});
