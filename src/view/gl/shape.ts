import { Buffer, Geometry, type IArrayBuffer, TYPES } from 'pixi.js';
import { MeshGeometry3D } from 'pixi3d/pixi7';

interface Attribute {
  /** Numbers for each vertex. */
  size: number;
  /** Bytes reach the shader as 0 to 1. */
  data: Float32Array | Uint8Array;
  /** One value for each instance, not for each vertex. */
  perInstance?: boolean;
}

type Indices = Uint16Array | Uint32Array;

function createBuffer(data: Attribute['data'] | Indices, isIndex: boolean): Buffer {
  return new Buffer(data as unknown as IArrayBuffer, true, isIndex);
}

/** Vertices with any attributes, named as in the shader. Many parts can share one. */
export class Shape extends MeshGeometry3D {
  readonly buffers = new Geometry();

  constructor(attributes: Record<string, Attribute>, indices: Indices) {
    super();
    for (const [name, { size, data, perInstance }] of Object.entries(attributes)) {
      const isBytes = data instanceof Uint8Array;
      const type = isBytes ? TYPES.UNSIGNED_BYTE : TYPES.FLOAT;
      this.buffers.addAttribute(name, createBuffer(data, false), size, isBytes, type, 0, 0, perInstance);
    }
    this.buffers.addIndex(createBuffer(indices, true));
  }

  /** Uploads an attribute's array again, after it was changed in place. */
  refresh(name: string): void {
    this.buffers.getBuffer(name).update();
  }

  /** Uploads these indices, which may be the same array changed in place. */
  setIndices(indices: Indices): void {
    this.buffers.indexBuffer.update(indices as unknown as IArrayBuffer);
  }

  override destroy(): void {
    // Parts that share a shape each ask for this.
    if (this.buffers.indexBuffer) this.buffers.destroy();
  }
}
