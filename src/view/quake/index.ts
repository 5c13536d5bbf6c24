import { UniformGroup } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import { LIGHT_SCALES, type QuakeScenery } from '../../level/quake/scenery.ts';
import { LEVEL_LIMITS } from '../../sim/level-data.ts';
import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Atmosphere, LevelFrame, LevelView } from '../level-view.ts';
import type { Vec3 } from '../math/vec3.ts';
import { writeTurn } from './animation.ts';
import { Batch } from './batch.ts';
import { Culling } from './culling.ts';
import { Fogs } from './fog.ts';
import { sampleLight } from './light-grid.ts';
import { WIREFRAME_FRAGMENT } from './shaders.ts';
import { Textures } from './textures.ts';
import { vertexOf } from './vertex-shader.ts';

/** Even light for bodies, which the map's light grid then tints, and no fog. */
const ATMOSPHERE: Atmosphere = {
  sunDirection: [0.36, 0.48, 0.8],
  sunColor: [0.45, 0.43, 0.4],
  skyColor: [0.78, 0.78, 0.82],
  groundColor: [0.55, 0.52, 0.52],
  fogColor: [0.04, 0.05, 0.08],
  fogRange: [4 * LEVEL_LIMITS.reach, 8 * LEVEL_LIMITS.reach],
};

function edgesOf(triangles: Uint32Array): Uint32Array {
  return new Uint32Array(triangles.length * 2).map((_, at) => {
    const corner = at >> 1;
    return triangles[at & 1 ? corner + (corner % 3 === 2 ? -2 : 1) : corner];
  });
}

class QuakeView implements LevelView {
  readonly container = new Container3D();
  readonly atmosphere = ATMOSPHERE;
  private readonly culling: Culling;
  private readonly shape: Shape;
  private readonly batches: Batch[];
  private readonly wireframe: Part;
  /** The first stays zero, for the faces that no mover carries. */
  private readonly moverOffsets = new Float32Array((LEVEL_LIMITS.movers + 1) * 3);
  private readonly moverTurns = new Float32Array((LEVEL_LIMITS.movers + 1) * 4).map((_, at) =>
    Number(at % 4 === 3),
  );
  private readonly fogs: Fogs;
  private readonly shown = new Float32Array(2);
  /** Being static, it is uploaded once a frame to each program, not once for each draw. */
  private readonly frameUniforms: UniformGroup;
  private warmBatches = 0;

  constructor(
    private readonly scenery: QuakeScenery,
    private readonly textures: Textures,
  ) {
    const { mesh, materials, lightmaps } = scenery;
    this.culling = new Culling(scenery);
    this.fogs = new Fogs(scenery.fogs);
    const attributes = {
      a_position: { size: 3, data: mesh.positions },
      a_normal: { size: 3, data: mesh.normals },
      a_uv: { size: 2, data: mesh.uvs },
      a_lightmapUv: { size: 3, data: mesh.lightmapUvs },
      a_color: { size: 4, data: mesh.colors },
      a_mover: { size: 1, data: mesh.movers },
    };
    this.shape = new Shape(attributes, this.culling.indices);
    const values = {
      u_movers: this.moverOffsets,
      u_turns: this.moverTurns,
      u_fogs: this.fogs.numbers,
      u_lightScale: 'images' in lightmaps ? LIGHT_SCALES.outside : 1,
      u_shown: this.shown,
      u_lightmapsAcross: lightmaps.across,
    };
    this.frameUniforms = new UniformGroup(values, true);
    const shared = { map: this.frameUniforms, u_lightmaps: textures.lightmaps };
    this.batches = materials.map(
      (material) => new Batch(material, this.shape, textures, shared, this.fogs.count),
    );
    const lines = new Paint({
      vertex: vertexOf({ deforms: [] }),
      fragment: WIREFRAME_FRAGMENT,
      uniforms: shared,
      lines: true,
    });
    this.wireframe = new Part(this.shape, lines);
    this.wireframe.visible = false;
    this.container.addChild(this.wireframe, ...this.batches.map(({ part }) => part));
  }

  get visibleFaces(): number {
    return this.culling.visibleFaces;
  }

  update({ eye, frustum, seconds, moverOffsets, moverAngles, debug }: LevelFrame): void {
    const { culling, batches, wireframe } = this;
    for (let at = 0; at < moverOffsets.length; at++) {
      moverOffsets[at].writeTo(this.moverOffsets, (at + 1) * 3);
      const turn = this.scenery.turns[at];
      if (turn) writeTurn(this.moverTurns, (at + 1) * 4, turn, moverAngles[at]);
    }
    this.fogs.update(eye, frustum);
    this.shown[0] = debug.textures ? 1 : 0;
    this.shown[1] = debug.lightmaps ? 1 : 0;
    this.frameUniforms.update();
    const hasChanged = !debug.frozenCulling && culling.update(eye, frustum, moverOffsets);
    if (hasChanged || wireframe.visible !== debug.wireframe) this.uploadIndices(debug.wireframe);
    for (let at = 0; at < batches.length; at++) {
      const { part } = batches[at];
      part.firstIndex = culling.starts[at];
      part.indexCount = culling.starts[at + 1] - part.firstIndex;
      part.visible = part.indexCount > 0 && !debug.wireframe;
      if (part.visible) batches[at].animate(seconds);
    }
    this.warmNextBatch();
  }

  /** Drawing one index shows nothing, but compiles a program and uploads its images before a fight needs them. */
  private warmNextBatch(): void {
    const part = this.batches[this.warmBatches]?.part;
    if (!part || this.culling.visibleFaces === 0) return;
    this.warmBatches++;
    if (!part.visible) Object.assign(part, { visible: true, firstIndex: 0, indexCount: 1 });
  }

  private uploadIndices(asLines: boolean): void {
    const { indices, starts } = this.culling;
    const triangles = indices.subarray(0, starts[starts.length - 1]);
    this.shape.setIndices(asLines ? edgesOf(triangles) : triangles);
    this.wireframe.indexCount = triangles.length * 2;
    this.wireframe.visible = asLines;
  }

  lightAt(position: Vec3, tint: Vec3): void {
    if (this.scenery.lightGrid) sampleLight(this.scenery.lightGrid, position, tint);
    else tint.set(1, 1, 1);
  }

  destroy(): void {
    this.container.destroy({ children: true });
    this.shape.destroy();
    this.textures.destroy();
  }
}

export async function createQuakeView(scenery: QuakeScenery): Promise<LevelView> {
  return new QuakeView(scenery, await Textures.load(scenery));
}
