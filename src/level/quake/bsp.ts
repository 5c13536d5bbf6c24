// Reads a map's records, and checks every index and position once, so that nothing after this has to.

import { LEVEL_LIMITS } from '../../sim/level-data.ts';
import { MEGABYTE } from '../bytes.ts';
import {
  damaged,
  type Lump,
  type Lumps,
  namingOtherGames,
  type Run,
  readLumps,
  type Triple,
} from './bsp-lumps.ts';
import { readLatin1, readText } from './encodings.ts';
import { budget, MAP_LIMITS, MapError } from './limits.ts';
import { normalPath, withoutExtension } from './text.ts';

export const FaceKind = { Polygon: 1, Patch: 2, Mesh: 3, Flare: 4, Foliage: 5 } as const;
export const QuakeSurface = { NoDamage: 0x1, Slick: 0x2, Sky: 0x4, NoDraw: 0x80 } as const;
export const QuakeContents = {
  Solid: 0x1,
  Lava: 0x8,
  Slime: 0x10,
  Water: 0x20,
  Fog: 0x40,
  PlayerClip: 0x1_0000,
  NoDrop: 0x8000_0000,
} as const;

/** The words of a vertex record. */
export const VertexField = { position: 0, uv: 3, lightmapUv: 5, normal: 7, color: 10 } as const;

export interface BspShader {
  name: string;
  surface: number;
  contents: number;
}

export interface BspPlane {
  normal: Triple;
  distance: number;
}

export interface BspFace {
  shader: number;
  kind: number;
  vertices: Run;
  /** Each counts from the face's first vertex. */
  indices: Run;
  /** Below 0 without one. It may be in an image outside the map, or nowhere. */
  lightmap: number;
  /** A patch's control points. */
  columns: number;
  rows: number;
}

export interface BspModel {
  min: Triple;
  max: Triple;
  faces: Run;
  brushes: Run;
}

export interface Bsp {
  lumps: Lumps;
  entityText: string;
  shaders: BspShader[];
  planes: BspPlane[];
  brushes: { sides: Run; shader: number }[];
  sides: { plane: number; shader: number }[];
  faces: BspFace[];
  /** The first is the world. */
  models: BspModel[];
  /** A child below 0 is the leaf `~child`. */
  nodes: { plane: number; front: number; back: number }[];
  leaves: { cluster: number; faces: Run }[];
  visibility: { clusters: number; rowBytes: number; rows: Uint8Array };
}

const NAME_BYTES = 64;
/** How far the square of a normal's length may be from 1. */
const NORMAL_TOLERANCE = 0.01;
/** Quake 3 allows no more, and a larger patch would take long to subdivide. */
const MOST_PATCH_POINTS = 1024;

export function recordsOf({ first, count }: Run): number[] {
  const records: number[] = [];
  for (let at = 0; at < count; at++) records.push(first + at);
  return records;
}

export function checkReach(values: readonly number[], what: string): void {
  // Written so that NaN fails.
  if (!values.every((value) => Math.abs(value) <= LEVEL_LIMITS.reach)) {
    throw new MapError(`${what} is not within the limit of ${LEVEL_LIMITS.reach} units from the origin`);
  }
}

/** Shaders and fog volumes begin with one. */
export function shaderNameAt(lump: Lump, record: number): string {
  return withoutExtension(normalPath(readText(lump.record(record).subarray(0, NAME_BYTES))));
}

function readShaders({ shaders }: Lumps): BspShader[] {
  budget(MAP_LIMITS.materials, 'shaders')(shaders.count);
  return shaders.map((at) => ({
    name: shaderNameAt(shaders, at),
    surface: shaders.int(at, 16),
    contents: shaders.int(at, 17),
  }));
}

/** Compilers leave unused planes that are not valid, so a plane is checked where it is used. */
function planeIndex(lump: Lump, record: number, { planes }: Lumps): number {
  const index = lump.index(record, 0, planes);
  const [x, y, z] = planes.triple(index, 0);
  const isUnit = Math.abs(x * x + y * y + z * z - 1) < NORMAL_TOLERANCE;
  if (!isUnit || !(Math.abs(planes.float(index, 3)) <= 2 * LEVEL_LIMITS.reach)) {
    throw damaged(`plane ${index} has no direction, or is too far away`);
  }
  return index;
}

function isPatchSide(points: number): boolean {
  return points >= 3 && points % 2 === 1;
}

function readFaces({ faces, shaders, vertices, indices }: Lumps): BspFace[] {
  const spendTriangles = budget(MAP_LIMITS.triangles, 'triangles');
  const spendVertices = budget(MAP_LIMITS.vertices, 'vertices');
  return faces.map((at) => {
    const face = {
      shader: faces.index(at, 0, shaders),
      kind: faces.int(at, 2),
      vertices: faces.run(at, 3, vertices),
      indices: faces.run(at, 5, indices),
      lightmap: faces.int(at, 7),
      columns: faces.int(at, 24),
      rows: faces.int(at, 25),
    };
    if (face.kind < FaceKind.Polygon || face.kind > FaceKind.Foliage)
      throw damaged(`face ${at} is of no known kind`);
    if (face.indices.count % 3 !== 0) throw damaged(`face ${at} ends inside a triangle`);
    spendTriangles(face.indices.count / 3);
    spendVertices(face.vertices.count);
    for (let index = 0; index < face.indices.count; index++) {
      const vertex = indices.int(face.indices.first + index);
      if (vertex < 0 || vertex >= face.vertices.count)
        throw damaged(`an index of face ${at} is out of range`);
    }
    for (let vertex = 0; vertex < face.vertices.count; vertex++)
      checkReach(vertices.triple(face.vertices.first + vertex, VertexField.position), 'a vertex');
    const isGrid =
      isPatchSide(face.columns) &&
      isPatchSide(face.rows) &&
      face.columns * face.rows <= Math.min(face.vertices.count, MOST_PATCH_POINTS);
    if (face.kind === FaceKind.Patch && !isGrid) {
      throw damaged(
        `face ${at} is a patch of ${face.columns} by ${face.rows} points, with ${face.vertices.count} vertices`,
      );
    }
    return face;
  });
}

/** Removes nodes that have no parent until none is left. What cannot be removed lies on a cycle. */
function checkNoCycle(nodes: Bsp['nodes']): void {
  const parents = new Int32Array(nodes.length);
  const childrenOf = (node: number) => [nodes[node].front, nodes[node].back].filter((child) => child >= 0);
  for (const node of nodes.keys()) for (const child of childrenOf(node)) parents[child]++;
  const removed = [...nodes.keys()].filter((node) => parents[node] === 0);
  for (const node of removed) {
    for (const child of childrenOf(node)) if (--parents[child] === 0) removed.push(child);
  }
  if (removed.length < nodes.length) throw damaged('its tree has a cycle');
}

function readNodes(lumps: Lumps): Bsp['nodes'] {
  const child = (node: number, word: number) => {
    const index = lumps.nodes.int(node, word);
    const into = index < 0 ? lumps.leaves : lumps.nodes;
    if ((index < 0 ? ~index : index) >= into.count) throw lumps.nodes.outOfRange(node, into);
    return index;
  };
  const nodes = lumps.nodes.map((at) => ({
    plane: planeIndex(lumps.nodes, at, lumps),
    front: child(at, 1),
    back: child(at, 2),
  }));
  checkNoCycle(nodes);
  return nodes;
}

function readVisibility({ visibility }: Lumps): Bsp['visibility'] {
  const rows = visibility.bytes.slice(8);
  if (visibility.count === 0) return { clusters: 0, rowBytes: 0, rows };
  const [clusters, rowBytes] = visibility.count < 8 ? [-1, 0] : [visibility.int(0, 0), visibility.int(0, 1)];
  if (clusters < 0 || rowBytes * 8 < clusters || clusters * rowBytes > rows.length) {
    throw damaged('its visibility data is out of range');
  }
  return { clusters, rowBytes, rows };
}

function readLeaves(
  { leaves, leafFaces, leafBrushes, faces, brushes }: Lumps,
  clusters: number,
): Bsp['leaves'] {
  for (let at = 0; at < leafFaces.count; at++) leafFaces.index(at, 0, faces);
  for (let at = 0; at < leafBrushes.count; at++) leafBrushes.index(at, 0, brushes);
  const spend = budget(MAP_LIMITS.leafFaces, 'faces in leaves');
  return leaves.map((at) => {
    const leaf = { cluster: leaves.int(at, 0), faces: leaves.run(at, 8, leafFaces) };
    leaves.run(at, 10, leafBrushes);
    if (clusters > 0 && leaf.cluster >= clusters) throw damaged(`the cluster of leaf ${at} is out of range`);
    spend(leaf.faces.count);
    return leaf;
  });
}

function readModels({ models, faces, brushes }: Lumps): BspModel[] {
  if (models.count === 0) throw damaged('it has no world model');
  return models.map((at) => ({
    min: models.triple(at, 0),
    max: models.triple(at, 3),
    faces: models.run(at, 6, faces),
    brushes: models.run(at, 8, brushes),
  }));
}

export function readEntityText({ entities }: Lumps): string {
  if (entities.count > MAP_LIMITS.entityBytes) {
    throw new MapError(`the map has more than ${MAP_LIMITS.entityBytes / MEGABYTE} MB of entities`);
  }
  return readLatin1(entities.bytes);
}

export function readBsp(bytes: Uint8Array): Bsp {
  return namingOtherGames(bytes, () => readRecords(readLumps(bytes)));
}

function readRecords(lumps: Lumps): Bsp {
  const { planes, brushes, brushSides, shaders } = lumps;
  budget(MAP_LIMITS.lightmaps, 'lightmaps')(lumps.lightmaps.count);
  for (const lump of [planes, brushes, brushSides]) budget(MAP_LIMITS.brushSides, lump.name)(lump.count);
  for (const lump of [lumps.models, lumps.nodes, lumps.leaves])
    budget(MAP_LIMITS.treeRecords, lump.name)(lump.count);
  const visibility = readVisibility(lumps);
  return {
    lumps,
    entityText: readEntityText(lumps),
    shaders: readShaders(lumps),
    planes: planes.map((at) => ({ normal: planes.triple(at, 0), distance: planes.float(at, 3) })),
    brushes: brushes.map((at) => ({
      sides: brushes.run(at, 0, brushSides),
      shader: brushes.index(at, 2, shaders),
    })),
    sides: brushSides.map((at) => ({
      plane: planeIndex(brushSides, at, lumps),
      shader: brushSides.index(at, 1, shaders),
    })),
    faces: readFaces(lumps),
    models: readModels(lumps),
    nodes: readNodes(lumps),
    leaves: readLeaves(lumps, visibility.clusters),
    visibility,
  };
}
