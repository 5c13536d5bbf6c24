import { Container3D } from 'pixi3d/pixi7';
import type { ArenaScenery } from '../../level/arenas/scenery.ts';
import { inSlices } from '../give-way.ts';
import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Atmosphere, LevelFrame, LevelView } from '../level-view.ts';
import { Vec3 } from '../math/vec3.ts';
import { type ArenaModel, buildModel } from './arena-model.ts';
import { daylight } from './lighting.ts';
import { createPool } from './liquids.ts';
import { createMotes } from './motes.ts';
import { createAurora, createSky } from './sky.ts';
import { SurfaceParts } from './surface-parts.ts';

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
const Order = { Walls: 0, Models: 1, Floors: 2, Sky: 90, Aurora: 1, Water: 2, Motes: 3 } as const;

const models = new WeakMap<ArenaScenery, Promise<ArenaModel>>();

class ArenaView implements LevelView {
  readonly container = new Container3D();
  readonly atmosphere: Atmosphere;
  visibleFaces = 0;
  private readonly chunks: Part[];
  private readonly snowfall: Part;
  private readonly up = new Vec3(0, 0, 1);
  /** The light in the open, which `lightAt` is relative to. */
  private readonly open = new Vec3();

  constructor(
    private readonly model: ArenaModel,
    private readonly surfaces: SurfaceParts,
  ) {
    const { mood, context, sorted } = model;
    this.atmosphere = mood;

    const attributes = {
      a_position: { size: 3, data: context.model.positions.subarray(0, 3 * context.model.vertexCount) },
      a_color: { size: 4, data: new Uint8Array(model.vertexColors.buffer) },
      a_sway: { size: 1, data: context.model.sways.subarray(0, context.model.vertexCount) },
    };
    const props = new Shape(attributes, sorted.indices);
    const paint = new Paint({ vertex: MODEL_VERTEX, fragment: MODEL_FRAGMENT });
    this.chunks = sorted.chunks.map(({ firstIndex, indexCount }) =>
      Object.assign(new Part(props, paint, Order.Models), { firstIndex, indexCount }),
    );
    this.snowfall = createMotes(model.snowflakes, Order.Motes);
    this.container.addChild(
      ...this.surfaces.parts,
      ...model.pools.map((pool) => createPool(pool, pool === model.sea, Order.Water)),
      ...this.chunks,
      createSky(mood, Order.Sky),
      this.snowfall,
    );
    if (context.motes.length > 0) this.container.addChild(createMotes(context.motes, Order.Motes));
    if (mood.night) this.container.addChild(createAurora(Order.Aurora));

    daylight(mood, this.up, 1, this.open);
  }

  update(frame: LevelFrame): void {
    this.snowfall.visible = !frame.reducedMotion;
    this.surfaces.refine();
    this.surfaces.show(frame.debug);
    if (frame.debug.frozenCulling) return;
    const { patches, sorted } = this.model;
    this.visibleFaces = patches.length;
    for (let at = 0; at < this.chunks.length; at++) {
      const { bounds, indexCount } = sorted.chunks[at];
      this.chunks[at].visible = !frame.debug.wireframe && frame.frustum.touchesBox(bounds);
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
    this.surfaces.destroy();
  }
}

function* buildView(model: ArenaModel): Generator<void, LevelView> {
  const surfaces = new SurfaceParts(model);
  for (const pattern of new Set(model.patches.map((patch) => patch.pattern))) {
    surfaces.addLayer(pattern, pattern === 'snow' || pattern === 'stone' ? Order.Floors : Order.Walls);
    yield;
  }
  return new ArenaView(model, surfaces);
}

/** The model is kept for the scenery's next view. */
export async function createArenaView(scenery: ArenaScenery): Promise<LevelView> {
  const model = models.get(scenery) ?? inSlices(buildModel(scenery));
  models.set(scenery, model);
  return inSlices(buildView(await model));
}
