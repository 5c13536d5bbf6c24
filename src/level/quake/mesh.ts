import { clamp, toUnits } from '../../sim/math/fixed.ts';
import { type Bsp, type BspFace, FaceKind, recordsOf, VertexField } from './bsp.ts';
import type { Placement } from './conversion.ts';
import { writeLight } from './light.ts';
import { budget, MAP_LIMITS } from './limits.ts';
import { flattenPatch, gridOf, gridTriangles } from './patch.ts';
import type { Face, Material, Mesh, Visibility } from './scenery.ts';

/** In map units. */
const CURVE_TOLERANCE = 1.5;
/** A vertex here is the record's ten floats, then its four bytes of colour. */
const FLOATS = VertexField.color;
const LARGEST_FLOAT = 1e6;

interface Piece {
  source: number;
  placement: Placement;
  vertices: number[][];
  indices: number[];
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

function triangulate(bsp: Bsp, face: BspFace): Pick<Piece, 'vertices' | 'indices'> {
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

/** Returns the bounds of the vertices. */
function writeVertices(
  mesh: Mesh,
  first: number,
  { vertices, placement }: Piece,
  lightmap: number,
  isLit: boolean,
): number[] {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  vertices.forEach((vertex, index) => {
    const at = first + index;
    for (let axis = 0; axis < 3; axis++) {
      const position = vertex[axis] + toUnits(placement.origin[axis]);
      mesh.positions[at * 3 + axis] = position;
      mesh.normals[at * 3 + axis] = vertex[VertexField.normal + axis];
      mesh.lightmapUvs[at * 3 + axis] = axis < 2 ? vertex[VertexField.lightmapUv + axis] : lightmap;
      if (axis < 2) mesh.uvs[at * 2 + axis] = vertex[VertexField.uv + axis];
      bounds[axis] = Math.min(bounds[axis], position);
      bounds[axis + 3] = Math.max(bounds[axis + 3], position);
    }
    if (isLit) writeLight(mesh.colors, at * 4, vertex[FLOATS], vertex[FLOATS + 1], vertex[FLOATS + 2]);
    else mesh.colors.fill(shadeOf(vertex), at * 4, at * 4 + 3);
    mesh.colors[at * 4 + 3] = vertex[FLOATS + 3];
    mesh.movers[at] = placement.mover + 1;
  });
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
    for (const at of recordsOf(leaf.faces)) {
      const face = faceOfSource.get(bsp.lumps.leafFaces.int(at));
      if (face !== undefined) clusterFaces[leaf.cluster]?.add(face);
    }
  }
  return {
    planes: Float32Array.from(
      bsp.nodes.flatMap(({ plane }) => [...bsp.planes[plane].normal, bsp.planes[plane].distance]),
    ),
    children: Int32Array.from(bsp.nodes.flatMap(({ front, back }) => [front, back])),
    leafClusters: Int32Array.from(bsp.leaves, ({ cluster }) => (clusters > 0 ? cluster : -1)),
    clusterFaces: clusterFaces.map((faces) => [...faces]),
    rows,
    rowBytes,
  };
}

function readPieces(
  bsp: Bsp,
  placements: readonly Placement[],
  materialOfShader: readonly number[],
): Piece[] {
  const spendTriangles = budget(MAP_LIMITS.triangles, 'triangles');
  const spendVertices = budget(MAP_LIMITS.vertices, 'vertices');
  return placements.flatMap((placement) =>
    recordsOf(placement.model.faces).flatMap((source) => {
      const face = bsp.faces[source];
      if (face.kind >= FaceKind.Flare || materialOfShader[face.shader] < 0) return [];
      const { vertices, indices } = triangulate(bsp, face);
      spendTriangles(indices.length / 3);
      spendVertices(vertices.length);
      return indices.length > 0 ? { source, placement, vertices, indices } : [];
    }),
  );
}

/** One mesh for the world and its brush models, with the faces of each material side by side. */
export function buildMesh(
  bsp: Bsp,
  placements: readonly Placement[],
  shaderMaterials: readonly (Material | undefined)[],
) {
  // A map lists a shader again for each set of flags that it has.
  const isDrawn = (material?: Material): material is Material =>
    Boolean(material?.stages.length || material?.skyBox);
  const materials = [
    ...new Map(shaderMaterials.filter(isDrawn).map((material) => [material.name, material])).values(),
  ];
  const materialOfShader = shaderMaterials.map((own) =>
    isDrawn(own) ? materials.findIndex(({ name }) => name === own.name) : -1,
  );
  const materialOf = ({ source }: Piece) => materialOfShader[bsp.faces[source].shader];
  const pieces = readPieces(bsp, placements, materialOfShader).sort((a, b) => materialOf(a) - materialOf(b));
  const isLit = bsp.lumps.lightmaps.count + bsp.lumps.lightGrid.count > 0;
  const mesh = emptyMesh(pieces);
  const worldFaces = new Map<number, number>();
  let vertexCount = 0;
  let indexCount = 0;
  const faces = pieces.map((piece, at): Face => {
    const bounds = writeVertices(mesh, vertexCount, piece, bsp.faces[piece.source].lightmap, isLit);
    const firstIndex = indexCount;
    for (const index of piece.indices) mesh.indices[indexCount++] = vertexCount + index;
    vertexCount += piece.vertices.length;
    if (piece.placement === placements[0]) worldFaces.set(piece.source, at);
    return {
      material: materialOf(piece),
      firstIndex,
      indexCount: piece.indices.length,
      mover: piece.placement.mover,
      bounds,
    };
  });
  return { mesh, faces, materials, visibility: readVisibility(bsp, worldFaces) };
}
