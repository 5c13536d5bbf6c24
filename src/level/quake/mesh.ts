import { clamp, toUnits } from '../../sim/math/fixed.ts';
import { type Bsp, type BspFace, FaceKind, recordsOf, VertexField } from './bsp.ts';
import type { OpenedMap } from './bundle.ts';
import type { Placement } from './conversion.ts';
import { reachOf } from './deforms.ts';
import { atlasPlaces, writeLight } from './light.ts';
import { budget, MAP_LIMITS } from './limits.ts';
import { flattenPatch, gridOf, gridTriangles } from './patch.ts';
import {
  type Face,
  FLARE_REACH,
  LIGHT_SCALES,
  type Material,
  type Mesh,
  type Visibility,
} from './scenery.ts';
import { facingSprites, flareAt, LARGEST_FLOAT, pivotingSprites, type Triangles } from './sprites.ts';

/** In map units. */
const CURVE_TOLERANCE = 1.5;
/** A vertex here is the record's ten floats, then its four bytes of colour. */
const FLOATS = VertexField.color;

interface Piece extends Triangles {
  /** The face in the map. A surface of an .md3 has none, and no baked light. */
  source?: number;
  placement: Placement;
  material: number;
}

function readVertex({ lumps: { vertices } }: Bsp, index: number): number[] {
  const vertex: number[] = [];
  // Lightmap coordinates that are never used may be NaN or huge.
  for (let word = 0; word < FLOATS; word++)
    vertex.push(clamp(vertices.float(index, word) || 0, -LARGEST_FLOAT, LARGEST_FLOAT));
  const color = vertices.int(index, VertexField.color);
  vertex.push(color & 255, (color >> 8) & 255, (color >> 16) & 255, color >>> 24);
  return vertex;
}

function triangulate(bsp: Bsp, face: BspFace): Triangles {
  const vertices = recordsOf(face.vertices).map((index) => readVertex(bsp, index));
  if (face.kind !== FaceKind.Patch) {
    // Quake's fronts are clockwise.
    return {
      vertices,
      indices: recordsOf(face.indices)
        .map((at) => bsp.lumps.indices.int(at))
        .reverse(),
    };
  }
  const grid = flattenPatch(
    gridOf(face.columns, face.rows, (at) => vertices[at]),
    CURVE_TOLERANCE,
    (a, b) => (a + b) / 2,
  );
  return { vertices: grid.flat(), indices: gridTriangles(grid) };
}

function shaped(triangles: Triangles, { sprite }: Material): Triangles {
  if (!sprite || triangles.indices.length === 0) return triangles;
  return sprite === 'facing' ? facingSprites(triangles) : pivotingSprites(triangles);
}

function emptyMesh(pieces: readonly Piece[]): Mesh {
  const count = pieces.reduce((sum, { vertices }) => sum + vertices.length, 0);
  return {
    positions: new Float32Array(count * 3),
    uvs: new Float32Array(count * 2),
    lightmapUvs: new Float32Array(count * 3),
    normals: new Float32Array(count * 3),
    colors: new Uint8Array(count * 4),
    movers: new Float32Array(count),
    indices: new Uint32Array(pieces.reduce((sum, { indices }) => sum + indices.length, 0)),
  };
}

function trianglesOf(bsp: Bsp, source: number, material: Material): Triangles {
  return material.sprite === 'flare'
    ? flareAt(bsp, source)
    : shaped(triangulate(bsp, bsp.faces[source]), material);
}

/** `lightScale` is undefined for what was never lit. */
function writeVertices(
  mesh: Mesh,
  first: number,
  { vertices, placement }: Piece,
  lightmap: number,
  lightScale: number | undefined,
): void {
  vertices.forEach((vertex, index) => {
    const at = first + index;
    for (let axis = 0; axis < 3; axis++) {
      mesh.positions[at * 3 + axis] = vertex[axis] + toUnits(placement.origin[axis]);
      mesh.normals[at * 3 + axis] = vertex[VertexField.normal + axis];
      mesh.lightmapUvs[at * 3 + axis] = axis < 2 ? vertex[VertexField.lightmapUv + axis] : lightmap;
      if (axis < 2) mesh.uvs[at * 2 + axis] = vertex[VertexField.uv + axis];
    }
    if (lightScale)
      writeLight(mesh.colors, at * 4, vertex[FLOATS], vertex[FLOATS + 1], vertex[FLOATS + 2], lightScale);
    else mesh.colors.fill(shadeOf(vertex), at * 4, at * 4 + 3);
    mesh.colors[at * 4 + 3] = vertex[FLOATS + 3];
    mesh.movers[at] = placement.mover + 1;
  });
}

/** Holds the face however it is deformed, spread or turned. */
function boundsOf({ vertices, placement }: Piece, material: Material): number[] {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  const sizeOf = (parts: number[]) => parts.reduce((sum, part) => sum + Math.abs(part), 0);
  const reach = reachOf(material) + (material.sprite === 'flare' ? FLARE_REACH : 0);
  for (const vertex of vertices) {
    const spread = material.sprite ? sizeOf(vertex.slice(VertexField.normal, VertexField.color)) : 0;
    const margin = reach + spread + (placement.turn ? sizeOf(vertex.slice(0, 3)) : 0);
    for (let axis = 0; axis < 3; axis++) {
      const position = placement.turn ? 0 : vertex[axis] + toUnits(placement.origin[axis]);
      bounds[axis] = Math.min(bounds[axis], position - margin);
      bounds[axis + 3] = Math.max(bounds[axis + 3], position + margin);
    }
  }
  return bounds;
}

/** A map that was never lit would be all one brightness, so it is shaded by which way it faces. */
function shadeOf(vertex: number[]): number {
  const [x, y, z] = vertex.slice(VertexField.normal);
  return clamp(190 + 30 * x + 15 * y + 55 * z, 0, 255);
}

function readVisibility(bsp: Bsp, faceOfSource: ReadonlyMap<number, number>): Visibility {
  const { clusters, rows, rowBytes } = bsp.visibility;
  const clusterFaces = Array.from({ length: clusters }, () => new Set<number>());
  for (const leaf of bsp.leaves) {
    for (let at = leaf.faces.first, end = at + leaf.faces.count; at < end; at++) {
      const face = faceOfSource.get(bsp.lumps.leafFaces.int(at));
      if (face !== undefined) clusterFaces[leaf.cluster]?.add(face);
    }
  }
  return {
    planes: new Float32Array(
      bsp.nodes.flatMap(({ plane }) => [...bsp.planes[plane].normal, bsp.planes[plane].distance]),
    ),
    children: new Int32Array(bsp.nodes.flatMap(({ front, back }) => [front, back])),
    leafClusters: Int32Array.from(bsp.leaves, ({ cluster }) => (clusters > 0 ? cluster : -1)),
    clusterFaces: clusterFaces.map((faces) => [...faces]),
    rows,
    rowBytes,
  };
}

function isDrawn(material: Material | undefined): material is Material {
  return Boolean(material?.stages.length || material?.skyBox);
}

function readPieces(
  map: OpenedMap,
  placements: readonly Placement[],
  materials: readonly Material[],
): Piece[] {
  const { bsp } = map;
  const spendTriangles = budget(MAP_LIMITS.triangles, 'triangles');
  const spendVertices = budget(MAP_LIMITS.vertices, 'vertices');
  const indexOfName = new Map(materials.map(({ name }, index) => [name, index]));
  const pieceOf = (
    placement: Placement,
    own: Material | undefined,
    read: (material: Material) => Triangles,
  ): Piece[] => {
    if (!isDrawn(own)) return [];
    const material = indexOfName.get(own.name) ?? 0;
    const { vertices, indices } = read(materials[material]);
    spendTriangles(indices.length / 3);
    spendVertices(vertices.length);
    return indices.length > 0 ? [{ placement, material, vertices, indices }] : [];
  };
  return placements.flatMap((placement) => [
    ...recordsOf(placement.model.faces).flatMap((source) => {
      const { kind, shader } = bsp.faces[source];
      if (kind === FaceKind.Foliage) return [];
      const own = (kind === FaceKind.Flare ? map.flares : map.materials)[shader];
      return pieceOf(placement, own, (material) => trianglesOf(bsp, source, material)).map((piece) => ({
        ...piece,
        source,
      }));
    }),
    ...(map.worn.get(placement.worn ?? '') ?? []).flatMap((surface) =>
      pieceOf(placement, surface.material, (material) => shaped(surface, material)),
    ),
  ]);
}

/** One mesh for the world and its brush models, with the faces of each material side by side. */
export function buildMesh(map: OpenedMap, placements: readonly Placement[]) {
  const { bsp, outsideLightmaps } = map;
  // A map lists a shader again for each set of flags that it has.
  const worn = [...map.worn.values()].flat().map(({ material }) => material);
  const drawn = [...worn, ...map.materials, ...map.flares].filter(isDrawn);
  const materials = [...new Map(drawn.map((material) => [material.name, material])).values()];
  const pieces = readPieces(map, placements, materials).sort((a, b) => a.material - b.material);
  const isLit = bsp.lumps.lightmaps.count + bsp.lumps.lightGrid.count + outsideLightmaps.size > 0;
  const lightScale = isLit ? LIGHT_SCALES[outsideLightmaps.size > 0 ? 'outside' : 'inside'] : undefined;
  const placeInAtlas = atlasPlaces(bsp, outsideLightmaps);
  const mesh = emptyMesh(pieces);
  const worldFaces = new Map<number, number>();
  let vertexCount = 0;
  let indexCount = 0;
  const faces = pieces.map((piece, at): Face => {
    const material = materials[piece.material];
    // A flare's colour is not baked light, and a sprite's normal says nothing of which way it faces.
    const isExact = material.sprite === 'flare' || (material.sprite && !isLit);
    const { source } = piece;
    const lightmap = source === undefined ? -1 : placeInAtlas(bsp.faces[source].lightmap);
    const bakedScale = source === undefined ? undefined : lightScale;
    writeVertices(mesh, vertexCount, piece, lightmap, isExact ? 1 : bakedScale);
    const firstIndex = indexCount;
    for (const index of piece.indices) mesh.indices[indexCount++] = vertexCount + index;
    vertexCount += piece.vertices.length;
    if (piece.placement === placements[0] && source !== undefined) worldFaces.set(source, at);
    return {
      material: piece.material,
      firstIndex,
      indexCount: piece.indices.length,
      mover: piece.placement.mover,
      bounds: boundsOf(piece, material),
    };
  });
  return { mesh, faces, materials, visibility: readVisibility(bsp, worldFaces) };
}
