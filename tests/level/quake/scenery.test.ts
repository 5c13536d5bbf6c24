import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { joinArchive } from '../../../src/level/quake/archive.ts';
import { readImage } from '../../../src/level/quake/images.ts';
import { BuiltInImage } from '../../../src/level/quake/scenery.ts';
import {
  box,
  buildBsp,
  buildPk3,
  buildTga,
  FLOOR,
  FOG_CONTENTS,
  flare,
  furnishedMap,
  levelOf,
  loadFiles,
  patch,
  STONE,
  tile,
} from './build-map.ts';

const RED = buildTga();
const BLUE = buildTga({ data: [255, 0, 0] });
const ROOMY = 1 << 30;

function materialOf(script, shader = STONE) {
  const assets = { 'scripts/test.shader': `${shader.name}\n{\n${script}\n}`, 'a.tga': RED, 'b.tga': BLUE };
  return levelOf({ faces: [tile([0, 0, 0], 64, shader)] }, assets).scenery.materials[0];
}

describe('images', () => {
  it.each([
    ['raw, bottom-up', { data: [3, 2, 1, 6, 5, 4] }, [4, 5, 6, 255, 1, 2, 3, 255]],
    [
      'with alpha, and bottom-up as in Quake though it says top-down',
      { bits: 32, flags: 0x28, data: [3, 2, 1, 9, 6, 5, 4, 8] },
      [4, 5, 6, 8, 1, 2, 3, 9],
    ],
    ['a run across rows', { type: 10, data: [0x81, 3, 2, 1] }, [1, 2, 3, 255, 1, 2, 3, 255]],
    ['a literal packet', { type: 10, data: [0x01, 3, 2, 1, 6, 5, 4] }, [4, 5, 6, 255, 1, 2, 3, 255]],
    ['grey', { type: 3, bits: 8, data: [7, 9] }, [9, 9, 9, 255, 7, 7, 7, 255]],
  ])('a TGA is decoded: %s', (_, tga, pixels) => {
    expect([...readImage(buildTga({ height: 2, ...tga }), ROOMY).bytes]).toEqual(pixels);
  });

  it('a JPEG or PNG is measured from its header, and refused if it is huge', () => {
    const jpeg = Buffer.from('ffd8ffe000040000ffc400040000ffc0001108002000400300', 'hex');
    const png = (width) => Buffer.from(`89504e470d0a1a0a0000000d49484452${width}00000020`, 'hex');
    for (const file of [jpeg, png('00000040')])
      expect(readImage(file, ROOMY)).toMatchObject({ kind: 'encoded', width: 64, height: 32 });
    expect(() => readImage(png('00010000'), ROOMY)).toThrow('from 1 to 4096 pixels');
    expect(() => readImage(jpeg, 2047)).toThrow('limit on pixels');
  });

  it('are found with the wrong case or extension, and in the last archive that has them', () => {
    const { level } = loadFiles({
      'test.bsp': buildBsp({ faces: [tile([0, 0, 0], 64, { ...STONE, name: 'Textures\\Test\\STONE.jpg' })] }),
      'pak1.pk3': buildPk3({ 'textures/test/Stone.TGA': BLUE }),
      'pak0.pk3': buildPk3({ 'textures/test/stone.tga': RED }),
    });
    expect([...level.scenery.images[0].bytes]).toEqual([0, 0, 255, 255]);
    expect(level.warnings).toEqual([]);
  });

  it.each([
    [{}, 'Missing images: textures/test/stone'],
    [
      { 'textures/test/stone.tga': RED.slice(0, -1) },
      'Image left out, as it is cut short: textures/test/stone.tga',
    ],
  ])('one that is missing or broken becomes a neutral one, still lit', (assets, warning) => {
    const { scenery, warnings } = levelOf({}, assets);
    expect(scenery.materials[0].stages).toMatchObject([
      { images: [BuiltInImage.Neutral] },
      { images: [], own: 'other' },
    ]);
    expect(warnings).toEqual([warning]);
  });
});

describe('scripts', () => {
  it('give the images, blends, cut-outs and sides of a material', () => {
    const script =
      'cull none // a fence\n{\nmap a.jpg\nalphaFunc GE128\n}\n/* { */ {\nanimMap 5 a b\nblendFunc add\ntcMod scroll 1 .5\n}';
    expect(materialOf(script)).toMatchObject({
      doubleSided: true,
      stages: [
        { images: [0], cutout: 'upperHalf', own: 'one', beneath: 'zero' },
        { images: [0, 1], framesPerSecond: 5, beneath: 'one', uvChanges: [{ kind: 'scroll', u: 1, v: 0.5 }] },
      ],
    });
  });

  it.each(['\r', ' '])('may part directives with %j', (gap) => {
    const { stages } = materialOf(`{ map a }{ map $lightmap${gap}blendfunc filter${gap}rgbGen identity }`);
    expect(stages[1]).toMatchObject({ images: [], own: 'other', beneath: 'zero' });
  });

  it('leave undrawn what has no stage, says nodraw, or is a flame with no image', () => {
    expect(materialOf('surfaceparm nonsolid')).toBeUndefined();
    expect(materialOf('surfaceparm nodraw\n{ map a }')).toBeUndefined();
    expect(materialOf('{ map a }', { ...STONE, surface: 0x80 })).toBeUndefined();
    expect(materialOf('{ map gone blendfunc add }', { ...STONE, contents: 0x20000000 })).toBeUndefined();
  });

  it.each(['', 'blendfunc blend'])('never let a lightmap with %j hide the image before it', (blend) => {
    expect(materialOf(`{ map a }{ map $lightmap ${blend} }`).stages[1]).toMatchObject({
      own: 'other',
      beneath: 'zero',
    });
  });

  it('skip a stage that names no image', () => {
    expect(materialOf('{ map a }\n{ // map b\n}').stages).toHaveLength(1);
  });

  it("fall back on the editor's image", () => {
    expect(materialOf('qer_editorimage b.tga\n{ map gone }').stages[0].images).toEqual([0]);
  });

  it('give a sky its box, or a plain sky when that is missing', () => {
    const sides = Object.fromEntries(
      ['rt', 'lf', 'bk', 'ft', 'up', 'dn'].map((side) => [`env/day_${side}.tga`, RED]),
    );
    const script = { 'scripts/sky.shader': `${STONE.name} { skyParms env/day 512 - }` };
    expect(levelOf({}, { ...script, ...sides }).scenery.materials[0].skyBox).toEqual([0, 1, 2, 3, 4, 5]);
    expect(levelOf({}, script).scenery.materials[0].skyBox).toEqual([]);
  });
});

describe('the mesh', () => {
  it('winds polygons and patches counter-clockwise from the front', () => {
    const flat = patch([0, 1, 2].map((y) => [0, 1, 2].map((x) => [x * 50, y * 50, 0])));
    const { positions, indices } = levelOf({ faces: [tile([0, 0, 0], 64), flat] }).scenery.mesh;
    expect(indices).toHaveLength(12);
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [...indices.subarray(at, at + 3)].map((index) => positions.subarray(index * 3));
      expect((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).toBeGreaterThan(0);
    }
  });

  it('lights by vertex where there is no lightmap, drops NaN, and skips flares that have no script', () => {
    const bare = { ...tile([0, 0, 0], 64), kind: 4 };
    const { mesh, faces } = levelOf({ faces: [tile([0, 0, 0], 64, STONE, -3), bare] }).scenery;
    expect(faces).toHaveLength(1);
    expect([...mesh.lightmapUvs.subarray(0, 3), ...mesh.colors.subarray(0, 4)]).toEqual([
      0, 0, -1, 40, 80, 120, 255,
    ]);
  });

  it('puts all lightmaps in one atlas, at full strength', () => {
    const { across, side, pixels } = levelOf({ lightmaps: 3 }).scenery.lightmaps;
    expect([across, pixels[0], pixels[128 * 4], pixels[128 * side * 4]]).toEqual([2, 160, 164, 168]);
  });
});

describe('lightmaps outside the map', () => {
  const faces = [0, 2, 4].map((lightmap) => tile([lightmap * 64, 0, 0], 64, STONE, lightmap));
  const files = {
    'maps/My Pond.bsp': buildBsp({ faces, lightmaps: 0 }),
    [`${STONE.name}.tga`]: RED,
    'maps/My Pond/lm_0000.tga': RED,
    'maps/My Pond/lm_0001.tga': RED,
    'maps/My Pond/lm_0002.tga': BLUE,
  };
  const original = loadFiles({ 'a.pk3': buildPk3(files) }, 'my_pond');

  it.each([
    ['an archive', original],
    ['its bundle', loadFiles({ 'b.pk3': joinArchive(original.bundle) }, 'my_pond')],
  ])('light it from %s, where only those in use are kept and a missing one is named', (_, { level }) => {
    const { lightmaps, images, mesh } = level.scenery;
    expect(lightmaps.images.map((image) => images[image].bytes[2])).toEqual([0, 255]);
    expect([0, 4, 8].map((vertex) => mesh.lightmapUvs[vertex * 3 + 2])).toEqual([0, 1, -1]);
    expect([images.length, level.warnings]).toEqual([3, ['Missing images: maps/my_pond/lm_0004']]);
  });
});

describe('what moves or faces the camera', () => {
  const levelWith = (script, options) =>
    levelOf(options, {
      'scripts/a.shader': `${STONE.name} {\n${script}\n{ map a blendfunc add } }`,
      'a.tga': RED,
    });
  const triples = (numbers) =>
    Array.from({ length: numbers.length / 3 }, (_, at) =>
      [...numbers.subarray(at * 3, at * 3 + 3)].map((part) => Math.round(part) + 0),
    );

  it('has its waves, and bounds that hold them', () => {
    const script =
      'deformVertexes wave 50 sin 1 3 0 2\ndeformVertexes move 0 0 2 triangle 0 5 0 1\ndeformVertexes text0';
    const { scenery, warnings } = levelWith(script, { faces: [tile([0, 0, 0], 64)] });
    expect(scenery.materials[0].deforms).toMatchObject([
      { kind: 'wave', spread: 0.02, wave: { base: 1, amplitude: 3, hertz: 2 } },
      { kind: 'move', direction: [0, 0, 2], wave: { shape: 'triangle', amplitude: 5 } },
    ]);
    expect(scenery.faces[0].bounds).toEqual([-14, -14, -14, 78, 78, 14]);
    expect(warnings).toEqual(['Not drawn: deformVertexes text0']);
  });

  it('hangs a sprite from its middle', () => {
    const { mesh } = levelWith('deformVertexes autosprite', { faces: [tile([0, 0, 9], 64)] }).scenery;
    expect(triples(mesh.positions)).toEqual(new Array(4).fill([32, 32, 9]));
    expect(triples(mesh.normals)).toEqual([
      [-32, 32, 0],
      [-32, -32, 0],
      [32, -32, 0],
      [32, 32, 0],
    ]);
  });

  it('hangs a long one from its axis, so that from the front it is where it was', () => {
    const points = [
      [0, 0, 0],
      [0, 200, 0],
      [20, 200, 0],
      [20, 0, 0],
    ];
    const { mesh } = levelWith('deformVertexes autosprite2', {
      faces: [{ ...tile([0, 0, 0], 1), points }],
    }).scenery;
    expect(triples(mesh.positions)).toEqual(points.map(([, y]) => [10, y, 0]));
    // Crossed with the way to an eye above, a normal along Y spreads along X.
    expect(triples(mesh.normals)).toEqual(points.map(([x]) => [0, x - 10, 0]));
  });

  it('gives a flare a quad in its own colour', () => {
    const faces = [flare([1, 2, 3], [1, 0.5, 0], [0, 0, -1], STONE), tile([0, 0, 0], 8)];
    const { mesh, materials } = levelWith('', { faces }).scenery;
    expect(materials.map(({ sprite }) => sprite)).toEqual([undefined, 'flare']);
    expect([triples(mesh.positions)[4], triples(mesh.normals)[4], [...mesh.colors.subarray(16, 20)]]).toEqual(
      [
        [1, 2, 3],
        [0, 0, -1],
        [255, 127, 0, 255],
      ],
    );
  });
});

it('fog fills its brush, in a bundle too, and is named if it has no script', () => {
  const brushes = [
    FLOOR,
    box([0, 10, 20], [30, 40, 50], { name: 'mist', surface: 0, contents: FOG_CONTENTS }),
  ];
  const bsp = buildBsp({ brushes });
  const { bundle } = loadFiles({
    'test.bsp': bsp,
    'a.pk3': buildPk3({ 'scripts/a.shader': 'mist { fogparms ( 1 .5 0 ) 300 }' }),
  });
  expect(loadFiles({ 'b.pk3': joinArchive(bundle) }).level.scenery.fogs).toEqual([
    { bounds: [0, 10, 20, 30, 40, 50], color: [1, 0.5, 0], depth: 300 },
  ]);
  expect(levelOf({ brushes }).warnings).toContain('Fog not drawn, having no script or brush: mist');
});

describe('a bundle', () => {
  const original = loadFiles({
    'maps.pk3': buildPk3({
      'maps/test.bsp': furnishedMap(),
      'maps/other.bsp': buildBsp(),
      'sound/a.wav': 'hiss',
    }),
    'art.pk3': buildPk3({
      'a.tga': RED,
      'b.tga': BLUE,
      'scripts/all.shader': `unused { { map b } } ${STONE.name} { { map a } }`,
    }),
  });
  const bytes = joinArchive(original.bundle);

  it('is an ordinary archive of one map and only what it draws', () => {
    const files = unzipSync(bytes);
    expect(Object.keys(files)).toEqual(['maps/test.bsp', 'scripts/bundle.shader', 'a.tga']);
    expect(Buffer.from(files['scripts/bundle.shader']).toString()).toBe(`${STONE.name}\n{ { map a } }\n`);
  });

  it('gives the same level, and bundles to the same bytes', () => {
    const again = loadFiles({ 'bundle.pk3': bytes });
    expect(again.level.title).toBe('Test yard');
    expect(again.level.physics.hash).toBe(original.level.physics.hash);
    expect(again.level.scenery.materials).toEqual(original.level.scenery.materials);
    expect(joinArchive(again.bundle)).toEqual(bytes);
  });
});
