import { BaseTexture, DRAW_MODES, MIPMAP_MODES, SCALE_MODES, WRAP_MODES } from 'pixi.js';
import { runFor } from '../give-way.ts';
import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { DebugToggles } from '../level-view.ts';
import { type ArenaModel, fan } from './arena-model.ts';
import { BRIGHTEST, LIGHTMAP_WIDTH } from './lightmap.ts';
import { drawPattern, drawSigns } from './patterns.ts';
import type { Patch } from './surfaces.ts';
import { series } from './triples.ts';

/** Of each frame, so that an arena's light is finished early in the warm-up. */
const REFINE_MS = 5;

const SURFACE_VERTEX = `
in vec3 a_position, a_color;
in vec4 a_uvs;
out vec3 v_world, v_color;
out vec4 v_uvs;
void main() {
  v_world = a_position;
  v_color = a_color * ${BRIGHTEST.toFixed(2)};
  v_uvs = a_uvs;
  gl_Position = project(a_position);
}`;

/** Level ice mirrors the sky at a glance, and the sun head on. */
const SHEEN = `
  vec3 mirrored = normalize(v_world - u_eye) * vec3(1.0, 1.0, -1.0);
  float glance = 1.0 - abs(mirrored.z);
  float glint = pow(max(dot(mirrored, u_sunDirection), 0.0), 24.0);
  color += (1.0 - color) * (glance * glance * glance * 0.6 * u_skyColor + glint * 0.6);`;

const surfaceFragment = (gloss: string) => `
uniform sampler2D u_pattern, u_lightmap;
in vec3 v_world, v_color;
in vec4 v_uvs;
void main() {
  vec3 color = v_color * texture(u_pattern, v_uvs.xy).rgb * texture(u_lightmap, v_uvs.zw).rgb;${gloss}
  fragment = finish(fogged(color, v_world), 1.0);
}`;

function indicesOf(patches: Patch[], asLines: boolean): Uint32Array {
  let end = 0;
  const indices = patches.flatMap(({ corners: { length } }) => {
    const first = end;
    end += length;
    return asLines ? series(2 * length, (at) => first + (((at + 1) >> 1) % length)) : fan(length, first);
  });
  return new Uint32Array(indices);
}

function shapeOf(patches: Patch[], lightmapHeight: number): Shape {
  const [positions, tints, places]: number[][] = [[], [], []];
  for (const { corners, colors, uvs, chart } of patches) {
    corners.forEach((corner, at) => {
      const texel = chart.locate(corner);
      positions.push(...corner);
      tints.push(...colors[at]);
      places.push(uvs[at][0], uvs[at][1], texel[0] / LIGHTMAP_WIDTH, texel[1] / lightmapHeight);
    });
  }
  const attributes = {
    a_position: { size: 3, data: new Float32Array(positions) },
    a_color: { size: 3, data: new Float32Array(tints) },
    a_uvs: { size: 4, data: new Float32Array(places) },
  };
  return new Shape(attributes, indicesOf(patches, false));
}

function flatTexture(brightness: number): BaseTexture {
  return BaseTexture.fromBuffer(new Uint8Array(4).fill(255 * brightness), 1, 1);
}

/** An arena's lightmapped surfaces, in one draw call for each pattern. */
export class SurfaceParts {
  private readonly layers: { patches: Patch[]; texture: BaseTexture; paint: Paint; part: Part }[] = [];
  private readonly lightmap: BaseTexture;
  private readonly noPattern = flatTexture(1);
  private readonly noLight = flatTexture(1 / BRIGHTEST);
  private isWireframe = false;
  private isDraft = true;

  constructor(private readonly model: ArenaModel) {
    const { lightmap } = model;
    const smooth = { scaleMode: SCALE_MODES.LINEAR, mipmap: MIPMAP_MODES.OFF };
    this.lightmap = BaseTexture.fromBuffer(
      new Uint8Array(lightmap.pixels.buffer),
      LIGHTMAP_WIDTH,
      lightmap.height,
      smooth,
    );
  }

  get parts(): Part[] {
    return this.layers.map(({ part }) => part);
  }

  /** Adds all the surfaces that have this pattern. */
  addLayer(pattern: Patch['pattern'], order: number): void {
    const { lightmap, signTexts } = this.model;
    const patches = this.model.patches.filter((patch) => patch.pattern === pattern);
    const canvas = pattern === 'signs' ? drawSigns(signTexts) : drawPattern(pattern);
    const texture = new BaseTexture(canvas, { wrapMode: WRAP_MODES.REPEAT, mipmap: MIPMAP_MODES.ON });
    const paint = new Paint({
      vertex: SURFACE_VERTEX,
      fragment: surfaceFragment(pattern === 'glaze' ? SHEEN : ''),
      uniforms: { u_pattern: texture, u_lightmap: this.lightmap },
    });
    this.layers.push({
      patches,
      texture,
      paint,
      part: new Part(shapeOf(patches, lightmap.height), paint, order),
    });
  }

  /** Bakes a little more of the light, and shows it once it is whole. */
  refine(): void {
    if (!this.isDraft || !runFor(REFINE_MS, this.model.refinement)) return;
    this.isDraft = false;
    this.lightmap.update();
  }

  show({ textures, lightmaps, wireframe }: DebugToggles): void {
    for (const { patches, texture, paint, part } of this.layers) {
      paint.uniforms.u_pattern = textures ? texture : this.noPattern;
      paint.uniforms.u_lightmap = lightmaps ? this.lightmap : this.noLight;
      if (wireframe === this.isWireframe) continue;
      paint.drawMode = wireframe ? DRAW_MODES.LINES : DRAW_MODES.TRIANGLES;
      part.shape.setIndices(indicesOf(patches, wireframe));
    }
    this.isWireframe = wireframe;
  }

  /** Frees the textures. The parts go with their container. */
  destroy(): void {
    for (const texture of [this.lightmap, this.noPattern, this.noLight]) texture.destroy();
    for (const { texture } of this.layers) texture.destroy();
  }
}
