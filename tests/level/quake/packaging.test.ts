// Maps as people really pack them.
import { inflateSync } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { joinArchive } from '../../../src/level/quake/archive.ts';
import { describeMap as describeWords, pictureOf } from '../../../src/level/quake/catalogue.ts';
import { Library } from '../../../src/level/quake/library.ts';
import { MapError } from '../../../src/level/quake/limits.ts';
import { findMap, loadMap, loadWorkingMap } from '../../../src/level/quake/load.ts';
import { sourceOf } from '../../../src/level/quake/pk3.ts';
import {
  buildBsp,
  buildPk3,
  buildPng,
  buildTga,
  LUMP,
  libraryOf,
  loadFiles,
  STONE,
  spawn,
  tile,
  withWord,
} from './build-map.ts';
import { buildZip64 } from './build-zip.ts';

function describeMap(library, name) {
  const words = describeWords(library, name);
  return { ...words, levelShot: pictureOf(words.levelShot) };
}

const POND = buildBsp({ lightmaps: 0 });
const OLD_POND = buildBsp({ spawns: [spawn('0 0 24')] });
const RED = buildTga();
const IMAGE = `${STONE.name}.tga`;
const CLEAN = { 'maps/pond.bsp': POND, [IMAGE]: RED };
const FORK = Uint8Array.of(0, 5, 22, 7, ...new Uint8Array(124));

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [folder + path, bytes]));
const hashOf = (bsp) => loadFiles({ 'test.bsp': bsp }).level.physics.hash;
const bytesOf = (text) => Buffer.from(text, 'latin1');

/** A copy with some bytes in place of each run of as many Zs. */
function respell(file, bytes) {
  return bytesOf(Buffer.from(file).toString('latin1').replaceAll('Z'.repeat(bytes.length), bytes));
}

describe('gives the same map and the same bundle as a clean archive', () => {
  const clean = loadFiles({ 'pond.pk3': buildPk3(CLEAN) }, 'pond');
  const litter = { '__MACOSX/maps/._pond.bsp': FORK, 'maps/._pond.bsp': FORK, '._pond.pk3': FORK };

  it.each([
    ['a top folder', { 'a.pk3': buildPk3(under('Pond v2/', CLEAN)) }],
    ['a top folder called maps', { 'a.pk3': buildPk3(under('maps/', CLEAN)) }],
    ['./ before each path', { 'a.pk3': buildPk3(under('./', CLEAN)) }],
    ['backslashes', { 'a.pk3': buildPk3({ 'maps\\pond.bsp': POND, 'textures\\test\\stone.tga': RED }) }],
    ["Finder's litter", { 'a.pk3': buildPk3({ ...CLEAN, ...litter }), '._a.pk3': FORK }],
    ['a download', { 'a.zip': buildPk3({ 'x/pond.pk3': buildPk3(CLEAN), 'readme.txt': 'Enjoy' }) }],
    [
      'a download that is not compressed',
      { 'a.zip': zipSync({ 'pond.pk3': buildPk3(CLEAN) }, { level: 0 }) },
    ],
    ['a download in a download', { 'a.zip': buildPk3({ 'b.zip': buildPk3({ 'c.pk3': buildPk3(CLEAN) }) }) }],
    [
      'a download with the textures apart',
      { 'a.zip': buildPk3({ 'pond.bsp': POND, 'art.pk3': buildPk3({ [IMAGE]: RED }) }) },
    ],
    ['Zip64', { 'a.pk3': buildZip64(CLEAN).read(0, 9999) }],
    ['a folder', under('pond/', { ...CLEAN, ...litter })],
    ['a map and an image beside it', { 'pond.bsp': POND, 'Stone.TGA': RED }],
    ['the same in an archive', { 'a.zip': buildPk3({ 'x/pond.bsp': POND, 'x/test/stone.tga': RED }) }],
  ])('%s', (_, files) => {
    const library = libraryOf(files);
    const { level, bundle } = loadMap(library, 'pond');
    expect([library.mapNames, level.physics.hash, level.warnings]).toEqual([
      ['pond'],
      clean.level.physics.hash,
      [],
    ]);
    expect(unzipSync(joinArchive(bundle))).toEqual(unzipSync(joinArchive(clean.bundle)));
  });
});

it('an image of the same name for another shader is not taken', () => {
  const { warnings } = loadFiles({
    'a.pk3': buildPk3({ 'maps/test.bsp': POND, 'textures/other/stone.tga': RED }),
  }).level;
  expect(warnings).toEqual([`Missing images: ${STONE.name}`]);
});

it("each of two top folders gives its map that folder's images", () => {
  const blue = { ...CLEAN, [IMAGE]: buildTga({ data: [255, 0, 0] }) };
  const library = libraryOf({ 'a.zip': buildPk3({ ...under('v1/', CLEAN), ...under('v2/', blue) }) });
  const reds = library.mapNames.map((name) => [
    name,
    loadMap(library, name).level.scenery.images[0].bytes[0],
  ]);
  expect(reds).toEqual([
    ['pond', 255],
    ['v2-pond', 0],
  ]);
});

it('one map is read from an archive of 6 GB, and little else is', () => {
  const source = buildZip64(CLEAN, 6 * 2 ** 30);
  const library = new Library();
  library.add(source);
  expect(loadMap(library, 'pond').level.warnings).toEqual([]);
  expect(source.bytesRead).toBeLessThan(100_000);
});

describe('names', () => {
  it('two maps of one name in two folders are both offered, and the first importer still takes the last', () => {
    const pk3 = buildPk3({ ...CLEAN, 'maps/old/pond.bsp': OLD_POND });
    const library = libraryOf({ 'a.pk3': pk3 });
    const hashes = library.mapNames.map((name) => [name, loadMap(library, name).level.physics.hash]);
    expect(hashes).toEqual([
      ['old-pond', hashOf(OLD_POND)],
      ['pond', hashOf(POND)],
    ]);
    expect(loadMap(libraryOf({ 'a.pk3': pk3 }, 1), 'pond').level.physics.hash).toBe(hashOf(OLD_POND));
  });

  it('may be in any script, loose or packed, and come through a bundle', () => {
    const files = { 'Лёд.bsp': POND, 'дом.bsp': POND, '氷の城.bsp': POND, 'cafe\u0301 2.bsp': POND };
    for (const library of [libraryOf(files), libraryOf({ 'a.pk3': buildPk3(under('maps/', files)) })]) {
      expect(library.mapNames).toEqual(['café_2', 'дом', 'лёд', '氷の城']);
      expect(libraryOf({ 'b.pk3': joinArchive(loadMap(library, 'лёд').bundle) }).mapNames).toEqual(['лёд']);
    }
  });

  it('that differ only in what is dropped stay apart', () => {
    expect(libraryOf({ '🐧.bsp': POND, '🐟.bsp': POND }).mapNames).toEqual(['_', '_-2']);
  });

  it("are read from Russian Windows' archives", () => {
    const pk3 = respell(buildPk3({ 'maps/ZZZ.bsp': POND }), '\xab\xf1\xa4');
    expect(libraryOf({ 'a.zip': pk3 }).mapNames).toEqual(['лёд']);
  });

  it('from either importer lead to the map in the other', () => {
    const files = { 'a.pk3': buildPk3({ 'maps/лёд.bsp': POND, 'maps/pond.bsp': OLD_POND }) };
    expect(libraryOf(files, 1).mapNames).toEqual(['______', 'pond']);
    expect(loadMap(libraryOf(files), '______').level.name).toBe('лёд');
    expect(loadMap(libraryOf(files, 1), 'лёд').level.physics.hash).toBe(hashOf(POND));
  });

  it('of images and shaders may be in any script too', () => {
    const shader = { ...STONE, name: 'текстуры/Лёд' };
    const files = {
      'test.bsp': buildBsp({ faces: [tile([0, 0, 0], 8, shader)] }),
      'a.shader': strToU8('текстуры/лёд { { map снег } }'),
      'Снег.tga': RED,
    };
    const { level } = loadFiles({ 'b.pk3': joinArchive(loadFiles(files).bundle) });
    expect([level.warnings, level.scenery.images.length]).toEqual([[], 1]);
  });
});

describe('a list of maps', () => {
  const titled = (message) => buildBsp({ world: { message } });

  it.each([
    ['UTF-8', titled('^1Лёд ^xF80и 氷\u202e'), 'Лёд и 氷'],
    ['Cyrillic Windows', respell(titled('ZZZ 2'), '\xcb\xb8\xe4'), 'Лёд 2'],
    ['Western Windows', respell(titled('ChZZZau'), '\xe2t\xe9'), 'Châtéau'],
    ['too long, with no half of a character left', titled(`x${'🐧'.repeat(40)}`), `x${'🐧'.repeat(31)}`],
  ])('has the title: %s', (_, bsp, title) => {
    expect(describeMap(libraryOf({ 'pond.bsp': bsp }), 'pond').title).toBe(title);
  });

  it.each([
    { 'scripts/a.arena': '{\nmap "dm1"\nlongname "No"\n}\n{\nmap "Pond"\nlongname "The Pond"\n}' },
    { 'maps/pond.mapinfo': 'title The Pond\r\nauthor Pip' },
  ])('takes a title from %j and a level shot, and so does the bundle', (labels) => {
    const shot = buildPng([1, 2, 3]);
    const library = libraryOf({ 'a.pk3': buildPk3({ ...CLEAN, ...labels, 'levelshots/pond.png': shot }) });
    const expected = {
      name: 'pond',
      title: 'The Pond',
      players: 2,
      levelShot: { type: 'image/png', bytes: shot },
    };
    expect(describeMap(library, 'pond')).toEqual(expected);
    expect(describeMap(libraryOf({ 'b.pk3': joinArchive(loadMap(library, 'pond').bundle) }), 'pond')).toEqual(
      expected,
    );
  });

  it('makes a PNG of a TGA, and does without one that is broken', () => {
    const shotOf = (tga) =>
      describeMap(libraryOf({ 'pond.bsp': POND, 'levelshots/pond.tga': tga }), 'pond').levelShot;
    const { bytes } = shotOf(RED);
    expect(bytes.subarray(0, 33)).toEqual(buildPng([255, 0, 0]).subarray(0, 33));
    expect([...inflateSync(bytes.subarray(41, -16))]).toEqual([0, 255, 0, 0]);
    expect(shotOf(RED.slice(0, -1))).toBeUndefined();
  });

  it('counts a heap of spawn points as room for one player', () => {
    const playersAt = (gap) => {
      const spawns = Array.from({ length: 7 }, (_, at) => spawn(`${at * gap} 0 24`));
      return describeMap(libraryOf({ 'pond.bsp': buildBsp({ spawns }) }), 'pond').players;
    };
    expect([playersAt(40), playersAt(600)]).toEqual([2, 8]);
  });
});

describe('one file never blocks another', () => {
  const pk3 = buildPk3(CLEAN);

  it('one that is cut, gone or of another kind is refused alone, and named', () => {
    const gone = {
      name: 'gone.pk3',
      size: 99,
      read: () => {
        throw new MapError('it was moved');
      },
    };
    const bad = [sourceOf('pond.bsp', POND.subarray(0, 500)), gone, sourceOf('a.rar', strToU8('Rar!....'))];
    const library = new Library();
    expect([...library.addAll([...bad, sourceOf('a.pk3', pk3)]).keys()]).toEqual(bad);
    expect(loadMap(library, 'pond').level.warnings.join()).toMatch(
      /^Files that cannot be used: pond.bsp: the file is cut short.*gone.pk3: it was moved, a.rar: this is a RAR archive/,
    );
    for (const source of bad) library.remove(source);
    expect(loadMap(library, 'pond').level.warnings).toEqual([]);
  });

  it('a version that is damaged within gives way to the next', () => {
    const library = libraryOf({ 'a.pk3': pk3, 'pond.bsp': withWord(POND, LUMP.faces, 0, -1) });
    expect(() => loadMap(library, 'pond')).toThrow('damaged');
    expect(loadWorkingMap(library, 'pond').level.warnings).toEqual([
      expect.stringContaining('Files that cannot be used: pond.bsp: the map is damaged'),
    ]);
  });

  it('a broken archive in a download is named, and refused if it is all there is', () => {
    const cut = { 'cut.pk3': pk3.slice(0, -30) };
    const { warnings } = loadFiles({ 'a.zip': buildPk3({ ...cut, 'pond.pk3': pk3 }) }, 'pond').level;
    expect(warnings).toEqual([expect.stringContaining('a.zip/cut.pk3: the archive is cut short')]);
    expect(() => libraryOf({ 'a.zip': buildPk3(cut) })).toThrow('a.zip: cut.pk3: the archive is cut short');
  });

  it('archives too deep in one another are refused', () => {
    const deep = [1, 2, 3, 4].reduce((inner) => buildPk3({ 'in.zip': inner }), pk3);
    expect(() => libraryOf({ 'a.zip': deep })).toThrow('archives may lie 3 deep');
  });

  it('an older version is named, and found by its hash even under one file name or another map name', () => {
    const library = libraryOf({ 'a.pk3': buildPk3({ 'maps/pond.bsp': OLD_POND }) });
    library.add(sourceOf('a.pk3', pk3));
    expect(loadMap(library, 'pond').level.warnings).toEqual(['Other versions of this map, not used: a.pk3']);
    for (const name of ['pond', 'renamed']) {
      const hash = hashOf(OLD_POND);
      expect(loadMap(library, findMap(library, { name, hash })).level.physics.hash).toBe(hash);
    }
    expect(findMap(library, { name: 'pond', hash: '0'.repeat(16) })).toBeUndefined();
  });
});
