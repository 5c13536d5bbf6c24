import type { Face, Mesh, Visibility } from '../../level/quake/scenery.ts';
import type { Frustum } from '../math/frustum.ts';
import type { Vec3 } from '../math/vec3.ts';

const OUTSIDE = -1;

/** Chooses the faces to draw: those that the map says can be seen from here, and that the camera faces. */
export class Culling {
  /** The chosen faces' triangles, one material after another. */
  readonly indices: Uint32Array;
  /** Where each material's run of `indices` begins, and then where the last one ends. */
  readonly starts: Uint32Array;
  visibleFaces = 0;
  private readonly faces: readonly Face[];
  private readonly allIndices: Uint32Array;
  private readonly visibility: Visibility;
  private readonly bounds: Float32Array;
  private readonly moved = new Float32Array(6);
  private readonly inNoCluster: Uint8Array;
  private readonly inSight: Uint8Array;
  private readonly chosen: Uint8Array;
  private cluster: number | undefined;

  constructor(scenery: { mesh: Mesh; faces: Face[]; visibility: Visibility; materials: unknown[] }) {
    const { mesh, faces, visibility, materials } = scenery;
    this.faces = faces;
    this.allIndices = mesh.indices;
    this.visibility = visibility;
    this.indices = new Uint32Array(mesh.indices.length);
    this.starts = new Uint32Array(materials.length + 1);
    this.bounds = new Float32Array(faces.length * 6);
    for (const [at, face] of faces.entries()) this.bounds.set(face.bounds, at * 6);
    this.inSight = new Uint8Array(faces.length);
    this.chosen = new Uint8Array(faces.length);
    this.inNoCluster = new Uint8Array(faces.length).fill(1);
    for (const cluster of visibility.clusterFaces) for (const face of cluster) this.inNoCluster[face] = 0;
  }

  /** Returns whether `indices` changed. */
  update(eye: Vec3, frustum: Frustum, moverOffsets: readonly Vec3[]): boolean {
    this.lookFrom(this.clusterAt(eye));
    const { faces, bounds, inSight, chosen } = this;
    let hasChanged = false;
    for (let at = 0; at < faces.length; at++) {
      let isChosen = inSight[at] === 1;
      if (isChosen) {
        const offset = faces[at].mover < 0 ? undefined : moverOffsets[faces[at].mover];
        isChosen = offset
          ? frustum.touchesBox(this.boundsMovedBy(at, offset))
          : frustum.touchesBox(bounds, at * 6);
      }
      hasChanged ||= isChosen !== (chosen[at] === 1);
      chosen[at] = isChosen ? 1 : 0;
    }
    if (hasChanged) this.gatherIndices();
    return hasChanged;
  }

  private boundsMovedBy(face: number, offset: Vec3): Float32Array {
    const { moved, bounds } = this;
    offset.writeTo(moved);
    offset.writeTo(moved, 3);
    for (let part = 0; part < 6; part++) moved[part] += bounds[face * 6 + part];
    return moved;
  }

  private clusterAt({ x, y, z }: Vec3): number {
    const { planes, children, leafClusters } = this.visibility;
    if (children.length === 0) return OUTSIDE;
    let node = 0;
    while (node >= 0) {
      const height =
        planes[node * 4] * x + planes[node * 4 + 1] * y + planes[node * 4 + 2] * z - planes[node * 4 + 3];
      node = children[node * 2 + (height > 0 ? 0 : 1)];
    }
    return leafClusters[~node];
  }

  private lookFrom(cluster: number): void {
    if (cluster === this.cluster) return;
    this.cluster = cluster;
    const { inSight } = this;
    // A ghost inside a wall is in no cluster, and may see anything.
    if (cluster < 0) {
      inSight.fill(1);
      return;
    }
    const { clusterFaces, rows, rowBytes } = this.visibility;
    inSight.set(this.inNoCluster);
    for (let other = 0; other < clusterFaces.length; other++) {
      if (!(rows[cluster * rowBytes + (other >> 3)] & (1 << (other & 7)))) continue;
      const faces = clusterFaces[other];
      for (let at = 0; at < faces.length; at++) inSight[faces[at]] = 1;
    }
  }

  private gatherIndices(): void {
    const { faces, chosen, indices, allIndices, starts } = this;
    let count = 0;
    let material = 0;
    this.visibleFaces = 0;
    for (let at = 0; at < faces.length; at++) {
      if (!chosen[at]) continue;
      const face = faces[at];
      while (material <= face.material) starts[material++] = count;
      for (let index = 0; index < face.indexCount; index++)
        indices[count++] = allIndices[face.firstIndex + index];
      this.visibleFaces++;
    }
    starts.fill(count, material);
  }
}
