// Writes small maps and archives. It shares no code with the reader, so that each checks the other.
import { crc32, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { Library } from '../../../src/level/quake/library.ts';
import { loadMap } from '../../../src/level/quake/load.ts';
import { sourceOf } from '../../../src/level/quake/pk3.ts';

export const LUMP = {
  entities: 0,
  shaders: 1,
  planes: 2,
  nodes: 3,
  leaves: 4,
  leafFaces: 5,
  models: 7,
  brushes: 8,
  brushSides: 9,
  vertices: 10,
  indices: 11,
  fogs: 12,
  faces: 13,
  lightmaps: 14,
  lightGrid: 15,
  visibility: 16,
};

const ints = (...values) => new Uint8Array(Int32Array.from(values).buffer);
const floats = (...values) => new Uint8Array(Float32Array.from(values).buffer);
const join = (parts) => new Uint8Array(Buffer.concat(parts));

export const FOG_CONTENTS = 0x40;
export const STONE = { name: 'textures/test/stone', surface: 0, contents: 1 };

/** `cuts` are further planes, as [x, y, z, distance]. `top` is the shader of the upper side. */
export const box = (min, max, shader = STONE, { cuts = [], top = shader } = {}) => ({
  min,
  max,
  shader,
  cuts,
  top,
});

/** A square that faces up. */
export function tile([x, y, z], size, shader = STONE, lightmap = 0) {
  const points = [
    [x, y, z],
    [x, y + size, z],
    [x + size, y + size, z],
    [x + size, y, z],
  ];
  return { kind: 1, shader, points, indices: [0, 1, 2, 0, 2, 3], lightmap };
}

/** A lamp's glow. */
export function flare(origin, color, normal, shader) {
  return {
    kind: 4,
    shader,
    points: [],
    indices: [],
    lightmap: -1,
    flare: [...origin, ...color, 0, 0, 0, ...normal],
  };
}

export function patch(rows, shader = STONE) {
  return {
    kind: 2,
    shader,
    points: rows.flat(),
    indices: [],
    lightmap: -1,
    columns: rows[0].length,
    rows: rows.length,
  };
}

export const spawn = (origin, more = {}) => ({ classname: 'info_player_deathmatch', origin, ...more });
export const FLOOR = box([-1024, -1024, -64], [1024, 1024, 0]);

class MapWriter {
  lumps = Array.from({ length: 17 }, () => []);
  shaders = [];

  add(lump, ...parts) {
    return this.lumps[lump].push(join(parts)) - 1;
  }

  shader(shader) {
    if (this.shaders.includes(shader)) return this.shaders.indexOf(shader);
    this.shaders.push(shader);
    return this.add(
      LUMP.shaders,
      Buffer.concat([Buffer.from(shader.name)], 64),
      ints(shader.surface, shader.contents),
    );
  }

  brush({ min, max, shader, cuts, top }) {
    const axial = [0, 1, 2].flatMap((axis) =>
      [-1, 1].map((sign) => [
        ...[0, 1, 2].map((other) => sign * Number(other === axis)),
        sign < 0 ? -min[axis] : max[axis],
      ]),
    );
    const sides = [...axial, ...cuts].map((plane) =>
      this.add(
        LUMP.brushSides,
        ints(this.add(LUMP.planes, floats(...plane)), this.shader(plane[2] > 0 ? top : shader)),
      ),
    );
    this.add(LUMP.brushes, ints(sides[0], sides.length, this.shader(shader)));
  }

  face({ kind, shader, points, indices, lightmap, columns = 0, rows = 0, flare = [] }) {
    const runs = [
      this.lumps[LUMP.vertices].length,
      points.length,
      this.lumps[LUMP.indices].length,
      indices.length,
    ];
    const lightmapUv = lightmap < 0 ? Number.NaN : 0.5;
    for (const point of points) {
      const uv = [point[0] / 128, point[1] / 128];
      this.add(
        LUMP.vertices,
        floats(...point, ...uv, lightmapUv, lightmapUv, 0, 0, 1),
        Uint8Array.of(10, 20, 30, 255),
      );
    }
    for (const index of indices) this.add(LUMP.indices, ints(index));
    this.add(
      LUMP.faces,
      ints(this.shader(shader), -1, kind, ...runs, lightmap),
      new Uint8Array(16),
      Buffer.concat([floats(...flare)], 48),
      ints(columns, rows),
    );
  }

  model({ brushes = [], faces = [] }) {
    const corners = [
      ...brushes.flatMap(({ min, max }) => [min, max]),
      ...faces.flatMap(({ points }) => points),
    ];
    const bounds = [Math.min, Math.max].flatMap((pick) =>
      [0, 1, 2].map((axis) => pick(...corners.map((corner) => corner[axis]))),
    );
    const runs = [
      this.lumps[LUMP.faces].length,
      faces.length,
      this.lumps[LUMP.brushes].length,
      brushes.length,
    ];
    for (const brush of brushes) this.brush(brush);
    for (const face of faces) this.face(face);
    return this.add(LUMP.models, floats(...bounds), ints(...runs));
  }

  /** Splits the world at x = 0. The east, cluster 0, sees both halves, and the west sees only itself. */
  tree(faces) {
    this.add(LUMP.nodes, ints(this.add(LUMP.planes, floats(1, 0, 0, 0)), -1, -2), new Uint8Array(24));
    for (const cluster of [0, 1]) {
      const first = this.lumps[LUMP.leafFaces].length;
      for (const [at, { points }] of faces.entries()) {
        if (points.some(([x]) => (cluster === 0 ? x > 0 : x < 0))) this.add(LUMP.leafFaces, ints(at));
      }
      this.add(
        LUMP.leaves,
        ints(cluster, 0),
        new Uint8Array(24),
        ints(first, this.lumps[LUMP.leafFaces].length - first, 0, 0),
      );
    }
    this.add(LUMP.visibility, ints(2, 1), Uint8Array.of(0b11, 0b10));
  }

  bytes() {
    const lumps = this.lumps.map(join);
    const note = strToU8('Compilers leave a note here.');
    let offset = 8 + 17 * 8 + note.length;
    const directory = lumps.map(({ length }) => {
      offset += length;
      return ints(offset - length, length);
    });
    return join([strToU8('IBSP'), ints(46), ...directory, note, ...lumps]);
  }
}

/** An entity with `brushes` or `faces` gets a model of them. */
export function buildBsp({
  brushes = [FLOOR],
  faces = [tile([-1024, -1024, 0], 2048)],
  spawns = [spawn('-500 -500 24'), spawn('500 -500 24')],
  entities = [],
  world = {},
  lightmaps = 1,
} = {}) {
  const writer = new MapWriter();
  writer.model({ brushes, faces });
  writer.tree(faces);
  for (const [at, { shader }] of brushes.entries()) {
    if (shader.contents & FOG_CONTENTS)
      writer.add(LUMP.fogs, Buffer.concat([Buffer.from(shader.name)], 64), ints(at, -1));
  }
  for (let page = 0; page < lightmaps; page++)
    writer.add(LUMP.lightmaps, new Uint8Array(128 * 128 * 3).fill(40 + page));
  for (const { brushes, faces, ...keys } of [{ classname: 'worldspawn', ...world }, ...spawns, ...entities]) {
    if (brushes || faces) keys.model = `*${writer.model({ brushes, faces })}`;
    const pairs = Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`);
    writer.add(LUMP.entities, strToU8(`{\n${pairs.join('')}}\n`));
  }
  return writer.bytes();
}

/** A copy with one word changed: of a lump, or with `lump` undefined, of the header. */
export function withWord(bsp, lump, word, value, type = 'Int32') {
  const copy = bsp.slice();
  const view = new DataView(copy.buffer);
  view[`set${type}`]((lump === undefined ? 0 : view.getInt32(8 + lump * 8, true)) + word * 4, value, true);
  return copy;
}

export function buildPk3(files) {
  const entries = Object.entries(files).map(([path, contents]) => [
    path,
    typeof contents === 'string' ? strToU8(contents) : contents,
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: '2001-01-01' });
}

export function buildTga({ width = 1, height = 1, type = 2, bits = 24, flags = 0, data = [0, 0, 255] } = {}) {
  const size = [width & 255, width >> 8, height & 255, height >> 8];
  return join([
    Uint8Array.of(0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, ...size, bits, flags),
    Uint8Array.from(data),
  ]);
}

/** Three bytes a pixel, and one row of them. */
export function buildPng(pixels) {
  const word = (value) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
  const chunk = (type, ...data) => {
    const body = join([Buffer.from(type), ...data]);
    return join([word(body.length - 4), body, word(crc32(body))]);
  };
  return join([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', word(pixels.length / 3), word(1), Uint8Array.of(8, 2, 0, 0, 0)),
    chunk('IDAT', deflateSync(Uint8Array.of(0, ...pixels))),
    chunk('IEND'),
  ]);
}

export function libraryOf(files, importer?) {
  const library = new Library(importer);
  for (const [name, bytes] of Object.entries(files)) library.add(sourceOf(name, bytes));
  return library;
}

export function loadFiles(files, name = 'test') {
  return loadMap(libraryOf(files), name);
}

export function levelOf(options = {}, assets = {}) {
  return loadFiles({ 'test.bsp': buildBsp(options), 'assets.pk3': buildPk3(assets) }).level;
}

/** One of most things, for tests that damage a map or play on it. */
export function furnishedMap() {
  const arch = [0, 1, 2].map((row) =>
    [
      [0, 600, 0],
      [100, 600, 120],
      [200, 600, 0],
    ].map(([x, y, z]) => [x, y + row * 50, z]),
  );
  return buildBsp({
    world: { message: '^1Test ^7yard' },
    brushes: [FLOOR, box([300, 600, 0], [400, 700, 100], STONE, { cuts: [[0.6, 0, 0.8, 260]] })],
    faces: [tile([-1024, -1024, 0], 2048), patch(arch)],
    entities: [
      {
        classname: 'func_door',
        angle: -1,
        brushes: [box([-600, 600, 0], [-500, 616, 100])],
        faces: [tile([-600, 600, 100], 16)],
      },
      { classname: 'func_plat', height: 100, brushes: [box([700, 700, 90], [828, 828, 108])] },
      { classname: 'trigger_push', target: 'top', brushes: [box([-900, 800, 0], [-840, 860, 8])] },
      { classname: 'target_position', targetname: 'top', origin: '-700 830 200' },
      { classname: 'shooter_rocket' },
      { classname: 'func_rotating', origin: '900 0 300', brushes: [box([-8, -8, -8], [8, 8, 8])] },
    ],
  });
}
