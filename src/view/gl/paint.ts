import { BaseTexture, BLEND_MODES, DRAW_MODES, Program, type Renderer, Texture } from 'pixi.js';
import { Material, Mesh3D, MeshShader } from 'pixi3d/pixi7';
import { FRAGMENT_PRELUDE, sceneUniforms, VERTEX_PRELUDE } from './scene-uniforms.ts';
import type { Shape } from './shape.ts';

const BLENDS = { alpha: BLEND_MODES.NORMAL, add: BLEND_MODES.ADD, multiply: BLEND_MODES.MULTIPLY } as const;

interface PaintOptions {
  /** GLSL ES 3.00, after the preludes in scene-uniforms.ts. */
  vertex: string;
  fragment: string;
  /** Numbers, Float32Arrays and textures. */
  uniforms?: Record<string, unknown>;
  /** Opaque without it. Blended parts are drawn after opaque ones, and write no depth. */
  blend?: keyof typeof BLENDS;
  doubleSided?: boolean;
  /** Pulls the surface toward the camera, for marks that lie on another. */
  decal?: boolean;
  /** Takes the indices in pairs, as lines. */
  lines?: boolean;
}

/** The visible parts, as Pixi's walk of a scene meets them. The stage sorts, draws and clears it. */
export const drawList: Part[] = [];

/** A small custom material: several times faster than pixi3d's standard one, and it survives a lost context. */
export class Paint extends Material {
  /** Change these in place, or assign to them. */
  readonly uniforms: Record<string, unknown>;
  private readonly shader: MeshShader;

  constructor(options: PaintOptions) {
    super();
    const program = Program.from(VERTEX_PRELUDE + options.vertex, FRAGMENT_PRELUDE + options.fragment);
    this.shader = new MeshShader(program, { scene: sceneUniforms, ...options.uniforms });
    this.uniforms = this.shader.uniforms;
    this.doubleSided = options.doubleSided ?? false;
    this.drawMode = options.lines ? DRAW_MODES.LINES : DRAW_MODES.TRIANGLES;
    this.state.blendMode = BLENDS[options.blend ?? 'alpha'];
    this.state.blend = options.blend !== undefined;
    this.depthMask = options.blend === undefined;
    this.state.offsets = options.decal ?? false;
  }

  /** Otherwise it is compiled and its textures uploaded when it is first drawn, which would stop a frame. */
  prepare(renderer: Renderer): void {
    renderer.shader.bind(this.shader, true);
    for (const value of Object.values(this.uniforms))
      if (value instanceof Texture || value instanceof BaseTexture) renderer.texture.bind(value);
  }

  override render(mesh: Mesh3D, renderer: Renderer): void {
    const { shape, firstIndex, indexCount, instanceCount } = mesh as Part;
    // Binding with a sync would leave a note of every paint there ever was on the program, which outlives levels.
    renderer.shader.syncUniforms(
      this.shader.uniformGroup,
      renderer.shader.bind(this.shader, true),
      undefined,
    );
    renderer.state.set(this.state);
    // Pixi's own offset pushes a slanted surface away.
    if (this.state.offsets) renderer.gl.polygonOffset(-1, -2);
    renderer.geometry.bind(shape.buffers, this.shader);
    renderer.geometry.draw(this.drawMode, indexCount, firstIndex, instanceCount);
  }
}

/** One draw call: a run of a shape's indices in one paint, whose shader places it. `destroy(true)` frees the shape too. */
export class Part extends Mesh3D {
  declare material: Paint;
  shape: Shape;
  firstIndex = 0;
  /** All of them, unless set. */
  indexCount: number | undefined;
  /** For a shape with attributes for each instance. */
  instanceCount: number | undefined;

  /** Among the opaque parts, and among the blended ones, a lower `order` is drawn first. */
  constructor(shape: Shape, paint: Paint, order = 0) {
    super(shape, paint);
    this.shape = shape;
    this.renderSortOrder = order;
  }

  override _render(): void {
    if (this.indexCount !== 0 && this.instanceCount !== 0) drawList.push(this);
  }
}
