import { BaseTexture, MIPMAP_MODES, SCALE_MODES, WRAP_MODES } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import type { ArenaScenery } from '../../level/arenas/scenery.ts';
import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Atmosphere, LevelFrame, LevelView } from '../level-view.ts';
import { Vec3 } from '../math/vec3.ts';
import { type ArenaModel, bakeModel, buildModel, fan } from './arena-model.ts';
import { daylight } from './lighting.ts';
import { BRIGHTEST, LIGHTMAP_WIDTH } from './lightmap.ts';
import { createPool } from './liquids.ts';
import { drawPattern, drawSigns } from './patterns.ts';
import { createAurora, createSky } from './sky.ts';
import { createSprites } from './sprites.ts';
import type { Patch } from './surfaces.ts';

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

const MODEL_VERTEX = `
in vec3 a_position;
in vec4 a_color;
in float a_sway;
out vec3 v_color;
void main() {
  float gust = sin(u_seconds * 3.0 - (a_position.x + a_position.y) * 0.035);
  v_color = mix(a_color.rgb * (1.0 + 0.012 * a_sway * gust), u_fogColor, fogAt(a_position) * a_color.a);
  gl_Position = project(a_position + vec3(0.8, -0.5, 0.15) * a_sway * gust);
}`;

const MODEL_FRAGMENT = `
in vec3 v_color;
void main() {
  fragment = finish(v_color, 1.0);
}`;

/** Opaque parts go roughly from near to far, so that few pixels are shaded twice. */
const Order = { Walls: 0, Models: 1, Floors: 2, Sky: 90, Aurora: 1, Water: 2, Sprites: 3 } as const;
/** Building and baking give the page back after this long. */
const SLICE_MS = 12;

const models = new WeakMap<ArenaScenery, Promise<{ model: ArenaModel; baked: Promise<void> }>>();

/** A message comes back at once even in a hidden tab, where a timer would take a second. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

async function inSlices<Result>(work: Generator<void, Result>): Promise<Result> {
  for (;;) {
    await nextTask();
    for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }
}

function surfaceShape(patches: Patch[], lightmapHeight: number): Shape {
  let count = 0;
  const indices = patches.flatMap(({ corners }) => {
    count += corners.length;
    return fan(corners.length, count - corners.length);
  });
  const uvs = patches.flatMap(({ corners, chart, uvs }) =>
    corners.flatMap((corner, at) => {
      const [column, row] = chart.locate(corner);
      return [...uvs[at], column / LIGHTMAP_WIDTH, row / lightmapHeight];
    }),
  );
  const attributes = {
    a_position: { size: 3, data: Float32Array.from(patches.flatMap(({ corners }) => corners.flat())) },
    a_color: { size: 3, data: Float32Array.from(patches.flatMap(({ colors }) => colors.flat())) },
    a_uvs: { size: 4, data: Float32Array.from(uvs) },
  };
  return new Shape(attributes, Uint32Array.from(indices));
}

class ArenaView implements LevelView {
  readonly container = new Container3D();
  readonly atmosphere: Atmosphere;
  visibleFaces = 0;
  private readonly model: ArenaModel;
  private readonly lightmap: BaseTexture;
  private readonly patterns: BaseTexture[] = [];
  private readonly props: Shape;
  private readonly chunks: Part[];
  private readonly snowfall: Part;
  private readonly up = new Vec3(0, 0, 1);
  /** The light in the open, which `lightAt` is relative to. */
  private readonly open = new Vec3();

  constructor(model: ArenaModel, baked: Promise<void>) {
    const { mood, lightmap, patches, stage, sorted } = model;
    this.model = model;
    this.atmosphere = mood;

    this.lightmap = BaseTexture.fromBuffer(
      new Uint8Array(lightmap.pixels.buffer),
      LIGHTMAP_WIDTH,
      lightmap.height,
      {
        scaleMode: SCALE_MODES.LINEAR,
        mipmap: MIPMAP_MODES.OFF,
      },
    );
    const attributes = {
      a_position: { size: 3, data: Float32Array.from(stage.model.positions) },
      a_color: { size: 4, data: new Uint8Array(model.vertexColors.buffer) },
      a_sway: { size: 1, data: Float32Array.from(stage.model.sways) },
    };
    this.props = new Shape(attributes, sorted.indices);
    const paint = new Paint({ vertex: MODEL_VERTEX, fragment: MODEL_FRAGMENT });
    this.chunks = sorted.chunks.map(({ firstIndex, indexCount }) =>
      Object.assign(new Part(this.props, paint, Order.Models), { firstIndex, indexCount }),
    );
    this.snowfall = createSprites(model.snowflakes, Order.Sprites);
    this.container.addChild(
      ...[...new Set(patches.map(({ pattern }) => pattern))].map((pattern) => this.createSurface(pattern)),
      ...model.pools.map((pool) => createPool(pool, pool === model.sea, Order.Water)),
      ...this.chunks,
      createSky(mood, Order.Sky),
      this.snowfall,
    );
    if (stage.sprites.length > 0) this.container.addChild(createSprites(stage.sprites, Order.Sprites));
    if (mood.night) this.container.addChild(createAurora(Order.Aurora));

    daylight(mood, this.up, 1, this.open);
    void baked.then(() => this.showBakedLight());
  }

  private createSurface(pattern: Patch['pattern']): Part {
    const { patches, lightmap, signTexts } = this.model;
    const canvas = pattern === 'signs' ? drawSigns(signTexts) : drawPattern(pattern);
    const texture = new BaseTexture(canvas, { wrapMode: WRAP_MODES.REPEAT, mipmap: MIPMAP_MODES.ON });
    this.patterns.push(texture);
    const uniforms = { u_pattern: texture, u_lightmap: this.lightmap };
    return new Part(
      surfaceShape(
        patches.filter((patch) => patch.pattern === pattern),
        lightmap.height,
      ),
      new Paint({
        vertex: SURFACE_VERTEX,
        fragment: surfaceFragment(pattern === 'glaze' ? SHEEN : ''),
        uniforms,
      }),
      pattern === 'snow' || pattern === 'stone' ? Order.Floors : Order.Walls,
    );
  }

  private showBakedLight(): void {
    if (this.container.destroyed) return;
    this.lightmap.update();
    this.props.refresh('a_color');
  }

  update(frame: LevelFrame): void {
    this.snowfall.visible = !frame.reducedMotion;
    if (frame.debug.frozenCulling) return;
    const { patches, sorted } = this.model;
    this.visibleFaces = patches.length;
    for (let at = 0; at < this.chunks.length; at++) {
      const { bounds, indexCount } = sorted.chunks[at];
      this.chunks[at].visible = frame.frustum.touchesBox(bounds);
      if (this.chunks[at].visible) this.visibleFaces += indexCount / 3;
    }
  }

  lightAt(position: Vec3, tint: Vec3): void {
    const { open } = this;
    this.model.lighting.onModel(position, this.up, 0, tint);
    tint.set(tint.x / open.x, tint.y / open.y, tint.z / open.z);
  }

  destroy(): void {
    this.container.destroy(true);
    for (const texture of [this.lightmap, ...this.patterns]) texture.destroy();
  }
}

/** The view starts in plain daylight, and shadows follow. Both are kept for the next view of this scenery. */
export async function createArenaView(scenery: ArenaScenery): Promise<LevelView> {
  const ready =
    models.get(scenery) ??
    inSlices(buildModel(scenery)).then((model) => ({ model, baked: inSlices(bakeModel(model)) }));
  models.set(scenery, ready);
  const { model, baked } = await ready;
  return new ArenaView(model, baked);
}
