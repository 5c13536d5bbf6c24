import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { NATIVE_ZLIB } from '../../../src/cli/files.ts';
import { MEGABYTE } from '../../../src/level/bytes.ts';
import { readImage } from '../../../src/level/quake/images.ts';
import { Library } from '../../../src/level/quake/library.ts';
import { MapError } from '../../../src/level/quake/limits.ts';
import { loadMap } from '../../../src/level/quake/load.ts';
import { sourceOf } from '../../../src/level/quake/pk3.ts';
import {
  box,
  buildBsp,
  buildPk3,
  buildTga,
  furnishedMap,
  LUMP,
  levelOf,
  libraryOf,
  loadFiles,
  STONE,
  spawn,
  tile,
  withWord,
} from './build-map.ts';

const GOOD = furnishedMap();
const header = (word, value) => withWord(GOOD, undefined, word, value);
const withMagic = (magic) => Uint8Array.of(...strToU8(magic), ...GOOD.subarray(4, 200));

function refusalOf(work): string {
  try {
    work();
  } catch (error) {
    if (error instanceof MapError) return error.message;
    throw error;
  }
  return '';
}

/** Changes a field of the first record in an archive's directory. */
function withDirectoryField(pk3, offset, value, type = 'Uint32') {
  const copy = pk3.slice();
  new DataView(copy.buffer)[`set${type}`](Buffer.from(pk3).lastIndexOf('PK\x01\x02') + offset, value, true);
  return copy;
}

describe('a bad map is refused with its cause', () => {
  it.each([
    ['empty', new Uint8Array(), 'test.bsp: the file is empty'],
    ['text', strToU8('Dear diary, today I'), 'neither a Quake 3 map'],
    ['Quake 1', header(0, 29), 'for Quake 1 (BSP 29)'],
    ['Half-Life', header(0, 30), 'for Half-Life'],
    ['Quake 2', header(1, 38), 'for Quake 2 (IBSP 38)'],
    [
      'version 47 with other records',
      withWord(header(1, 47), undefined, 3 + LUMP.planes * 2, 24),
      'may be for Return to Castle Wolfenstein',
    ],
    ['an unknown version', header(1, 99), 'for another game (IBSP 99)'],
    ['Source', withMagic('VBSP'), 'the Source engine'],
    ['cut in its header', GOOD.slice(0, 100), 'cut short, at 100 bytes'],
    ['cut in a lump', GOOD.slice(0, -1), 'cut short'],
    ['a lump before the file', header(2 + LUMP.planes * 2, -16), 'planes lump is out of range'],
    ['half a record', header(3 + LUMP.planes * 2, 24), 'planes lump ends inside a record'],
    ['no model', header(3 + LUMP.models * 2, 0), 'no world model'],
    [
      'a side with no plane',
      withWord(GOOD, LUMP.brushSides, 0, 9999),
      'record 0 of its brush sides is out of the range',
    ],
    ['a brush with too many sides', withWord(GOOD, LUMP.brushes, 1, 0x7fffffff), 'record 0 of its brushes'],
    ['a face with no shader', withWord(GOOD, LUMP.faces, 0, -1), 'record 0 of its faces'],
    ['a triangle with no vertex', withWord(GOOD, LUMP.indices, 0, 4), 'an index of face 0'],
    ['a patch of even width', withWord(GOOD, LUMP.faces, 26 + 24, 2), 'a patch of 2 by 3'],
    ['a leaf with no face', withWord(GOOD, LUMP.leafFaces, 0, 77), 'leaf faces'],
    ['a leaf with no cluster', withWord(GOOD, LUMP.leaves, 0, 2), 'cluster of leaf 0'],
    ['a node with no leaf', withWord(GOOD, LUMP.nodes, 1, -3), 'record 0 of its nodes'],
    ['a tree with a cycle', withWord(GOOD, LUMP.nodes, 1, 0), 'its tree has a cycle'],
    ['too little visibility', withWord(GOOD, LUMP.visibility, 0, 8), 'visibility data'],
    ['a plane of NaN', withWord(GOOD, LUMP.planes, 0, Number.NaN, 'Float32'), 'plane 0 has no direction'],
    ['a far vertex', withWord(GOOD, LUMP.vertices, 0, 1e9, 'Float32'), 'a vertex is not within the limit'],
    ['a far entity', buildBsp({ spawns: [spawn('1e9 0 0')] }), 'is not within the limit'],
    [
      'a missing model',
      buildBsp({ entities: [{ classname: 'func_door', model: '*5' }] }),
      'the model of a func_door',
    ],
    ['words between entities', buildBsp({ world: { a: 'b" } "c' } }), 'damaged: entity'],
    ['no spawn point', buildBsp({ spawns: [] }), 'the map has no spawn point'],
    [
      'only buried spawn points',
      buildBsp({ spawns: [spawn('0 0 -40')] }),
      'no spawn point that is not inside',
    ],
  ])('%s', (_, bytes, cause) => {
    expect(refusalOf(() => loadFiles({ 'test.bsp': bytes }))).toContain(cause);
  });

  it('over 64 MB, from its first bytes alone', () => {
    const huge = { ...sourceOf('huge.bsp', GOOD.subarray(0, 144)), size: 64 * MEGABYTE + 1 };
    expect(refusalOf(() => libraryOf({}).add(huge))).toBe(
      'huge.bsp: the map is larger than the limit of 64 MB',
    );
  });

  it('small, but with faces that all share a long run of triangles', () => {
    const long = { ...tile([0, 0, 0], 8), indices: new Array(30_000).fill(0) };
    let bsp = buildBsp({ faces: [long, ...new Array(110).fill(tile([0, 0, 0], 8))] });
    for (let face = 1; face <= 110; face++)
      bsp = withWord(withWord(bsp, LUMP.faces, face * 26 + 5, 0), LUMP.faces, face * 26 + 6, 30_000);
    expect(refusalOf(() => loadFiles({ 'test.bsp': bsp }))).toContain('more than 1000000 triangles');
  });
});

describe('a bad archive is refused with its cause', () => {
  const pk3 = buildPk3({ 'maps/test.bsp': GOOD });

  it.each([
    ['cut', pk3.slice(0, -30), 'test.pk3: the archive is cut short'],
    ['with no map', buildPk3({ 'a.tga': buildTga() }), 'no map at all'],
    ['with other maps', buildPk3({ 'maps/other.bsp': GOOD }), 'no such map; the files hold other'],
    [
      'with a map over 64 MB',
      withDirectoryField(pk3, 24, 64 * MEGABYTE + 1),
      'larger than the limit of 64 MB',
    ],
    ['that understates a size', withDirectoryField(pk3, 24, 1000), 'more than its stated size'],
    ['cut inside an entry', withDirectoryField(pk3, 20, 50), 'cannot be unpacked'],
    ['with a wrong checksum', withDirectoryField(pk3, 16, 1), 'its checksum is wrong'],
    ['with a misplaced entry', withDirectoryField(pk3, 42, 5), 'not where the archive says'],
    ['packed by LZMA', withDirectoryField(pk3, 10, 14, 'Uint16'), 'zip method 14'],
    ['encrypted', withDirectoryField(pk3, 8, 1, 'Uint16'), 'encrypted'],
  ])('%s', (_, bytes, cause) => {
    expect(refusalOf(() => loadFiles({ 'test.pk3': bytes }))).toContain(cause);
    const native = new Library();
    const load = () =>
      native.add({ ...sourceOf('test.pk3', bytes), zlib: NATIVE_ZLIB }) && loadMap(native, 'test');
    expect(refusalOf(load)).toContain(cause);
  });

  it('and the files before it stay usable', () => {
    const library = libraryOf({ 'test.pk3': pk3 });
    expect(() => library.add(sourceOf('test.pk3', pk3.slice(0, 99)))).toThrow(MapError);
    expect(library.mapNames).toEqual(['test']);
  });
});

describe('fuzzing gives a level or a refusal, never a crash', () => {
  const settings = { seed: 46, numRuns: 400 };
  const awkward = fc.oneof(
    fc.integer({ min: -3, max: 12 }),
    fc.integer(),
    fc.constantFrom(0x7fc00000, 0x7f800000, 0x47800000, -0x80000000),
  );

  it('for maps with words changed', () => {
    const lumps = Object.values(LUMP).filter(
      (lump) => ![LUMP.lightmaps, LUMP.lightGrid, LUMP.fogs].includes(lump),
    );
    const change = fc.tuple(fc.constantFrom(undefined, ...lumps), fc.nat(9999), awkward);
    const wordsIn = (lump) =>
      lump === undefined ? 36 : new DataView(GOOD.buffer).getInt32(12 + lump * 8, true) >> 2;
    const refusals = new Set();
    fc.assert(
      fc.property(change, ([lump, at, value]) => {
        refusals.add(
          refusalOf(() => loadFiles({ 'test.bsp': withWord(GOOD, lump, at % wordsIn(lump), value) })).replace(
            /\d+/g,
            '',
          ),
        );
      }),
      { ...settings, numRuns: 1500 },
    );
    expect(refusals).toContain('');
    expect(refusals.size).toBeGreaterThan(15);
  });

  it('for archives with bytes changed or cut off', () => {
    const pk3 = zipSync(
      { 'maps/test.bsp': GOOD, [`${STONE.name}.tga`]: buildTga() },
      { mtime: '2001-01-01' },
    );
    const { hash } = loadFiles({ 'test.pk3': pk3 }).level.physics;
    fc.assert(
      fc.property(fc.nat(pk3.length - 1), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
        const damaged = isCut ? pk3.slice(0, at) : pk3.with(at, byte);
        refusalOf(() => expect(loadFiles({ 'test.pk3': damaged }).level.physics.hash).toBe(hash));
      }),
      settings,
    );
  });

  it('for entities with any values, linked in any way', () => {
    const kinds =
      'func_rotating func_pendulum func_door_rotating item_health func_door func_plat func_button func_bobbing func_train path_corner trigger_push trigger_teleport trigger_hurt trigger_multiple target_push target_relay target_teleporter';
    const value = fc.constantFrom(
      '0',
      '-1',
      '-2',
      '1',
      '0.00001',
      '45',
      '1e30',
      '-1e30',
      'NaN',
      '',
      '60000 -60000 1',
      '0 0 200',
    );
    const name = fc.constantFrom('a', 'b', '');
    const keys = fc.dictionary(
      fc.constantFrom(...'origin angle angles speed wait lip height dmg phase spawnflags health'.split(' ')),
      value,
    );
    const entity = fc.record({
      classname: fc.constantFrom(...kinds.split(' ')),
      target: name,
      targetname: name,
      team: name,
      keys,
    });
    fc.assert(
      fc.property(fc.array(entity, { maxLength: 6 }), (list) => {
        const entities = list.map(({ keys, ...rest }) => ({
          ...keys,
          ...rest,
          brushes: [box([0, 0, 0], [64, 64, 64])],
        }));
        expect(refusalOf(() => levelOf({ entities }))).toMatch(/^$|not within the limit|the level's/);
      }),
      settings,
    );
  });

  it('for scripts of any words', () => {
    const words =
      '{ } \n map animmap $lightmap a blendfunc add gl_zero rgbgen alphagen wave const tcmod stretch scroll 1e999 -1 skyparms fogparms deformvertexes move bulge autosprite autosprite2 // /* constructor';
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 30, size: 'max' }),
        (script) => {
          const { scenery } = levelOf(
            {},
            { 'scripts/a.shader': `${STONE.name} { { ${script.join(' ')} } }`, 'a.tga': buildTga() },
          );
          expect(JSON.stringify(scenery.materials)).not.toContain('null');
        },
      ),
      settings,
    );
  });

  it('for images of any bytes', () => {
    const start = fc.constantFrom(
      buildTga({ width: 3, height: 3, type: 10, data: [] }),
      [0xff, 0xd8],
      [0x89, 0x50, 0x4e, 0x47],
      [],
    );
    fc.assert(
      fc.property(start, fc.uint8Array({ maxLength: 60, size: 'max' }), (head, rest) => {
        refusalOf(() =>
          expect(readImage(Uint8Array.of(...head, ...rest), 1000).width).toBeLessThanOrEqual(1000),
        );
      }),
      settings,
    );
  });
});
