// Lets Pixi set uniforms without `new Function`, which the content security policy forbids.
import '@pixi/unsafe-eval';
import { type DisplayObject, ExtensionType, extensions, Renderer, State } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import { WHOLE_SCREEN } from '../frame.ts';
import type { Triple } from '../math/vec3.ts';
import { Governor } from './governor.ts';
import { drawList, Part } from './paint.ts';

// The page has its own input, and every part draws itself. These would take the Tab key, add elements, run a frame loop
// of their own and compile shaders that nothing uses.
extensions.remove({ name: 'events', type: ExtensionType.RendererSystem });
for (const name of Object.keys(Renderer.__plugins))
  extensions.remove({ name, type: ExtensionType.RendererPlugin });

/** Finer than this costs much and shows little. */
const HIGHEST_PIXEL_RATIO = 2;
const SOFTWARE_RENDERER = /swiftshader|llvmpipe|software|basic render/i;
/** Depth is cleared only while it is writable, and blended parts leave it not. */
const RESTING_STATE = new State();

/** Opaque parts come before blended ones. */
const inDrawingOrder = (a: Part, b: Part): number =>
  Number(a.material.state.blend) - Number(b.material.state.blend) || a.renderSortOrder - b.renderSortOrder;

export class WebGlError extends Error {
  constructor() {
    super(
      'Coldsnap needs WebGL 2, which this browser has turned off or does not have. Turn on hardware ' +
        'acceleration in its settings, or try a recent Chrome, Firefox or Safari.',
    );
    this.name = 'WebGlError';
  }
}

/** Smoothing edges is nearly free on a graphics chip, and halves the frame rate without one. */
function hasGraphicsChip(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new WebGlError();
  const about = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return !SOFTWARE_RENDERER.test(name);
}

function createRenderer(canvas: HTMLCanvasElement): Renderer {
  const antialias = hasGraphicsChip();
  try {
    return new Renderer({
      view: canvas,
      antialias,
      powerPreference: 'high-performance',
      width: 1,
      height: 1,
    });
  } catch {
    throw new WebGlError();
  }
}

/** The canvas and its renderer. It fills its host, at as many pixels as the device keeps up with. */
export class Stage {
  readonly canvas = document.createElement('canvas');
  readonly root = new Container3D();
  readonly governor = new Governor();
  /** In CSS pixels. */
  width = 1;
  height = 1;
  drawCalls = 0;
  resolution = 1;
  private readonly renderer = createRenderer(this.canvas);
  private readonly observer: ResizeObserver;

  constructor(host: HTMLElement) {
    this.canvas.className = 'view-canvas';
    host.prepend(this.canvas);
    const measure = () => {
      this.width = Math.max(1, this.canvas.clientWidth);
      this.height = Math.max(1, this.canvas.clientHeight);
    };
    measure();
    this.observer = new ResizeObserver(measure);
    this.observer.observe(this.canvas);
  }

  /** The browser took the context away. Pixi asks for it back, and uploads everything again. */
  get isLost(): boolean {
    return this.renderer.context.isLost;
  }

  /** Readies the shaders and textures of all that is under a node, hidden or not. Yields after each part. */
  *prepare(node: DisplayObject): Generator<void> {
    if (this.isLost || node.destroyed) return;
    if (node instanceof Part) yield node.material.prepare(this.renderer);
    for (const child of [...(node.children ?? [])]) yield* this.prepare(child as DisplayObject);
  }

  /** The box at the top left corner begins a frame. Others are drawn beside it. */
  render(background: Triple, resolutionScale: number, scene = this.root, box = WHOLE_SCREEN): void {
    const { renderer } = this;
    if (this.isLost) return;
    const isFirst = box.left === 0 && box.top === 0;
    if (isFirst) this.fit(resolutionScale);
    if (isFirst) renderer.framebuffer.clear(background[0], background[1], background[2], 1);
    // A fading penguin is drawn twice at the same depth.
    renderer.gl.depthFunc(renderer.gl.LEQUAL);
    // Pixi's own `render` would also update transforms, which no part has, and flush the context before the drawing.
    scene.render(renderer);
    const { width, height } = this.canvas;
    const [left, bottom] = [Math.round(box.left * width), Math.round((1 - box.top - box.height) * height)];
    const [right, top] = [Math.round((box.left + box.width) * width), Math.round((1 - box.top) * height)];
    renderer.framebuffer.setViewport(left, bottom, right - left, top - bottom);
    for (const part of drawList.sort(inDrawingOrder)) part.material.render(part, renderer);
    renderer.state.set(RESTING_STATE);
    this.drawCalls = (isFirst ? 0 : this.drawCalls) + drawList.length;
    drawList.length = 0;
  }

  destroy(): void {
    this.observer.disconnect();
    this.root.destroy();
    this.renderer.destroy(true);
  }

  private fit(resolutionScale: number): void {
    this.resolution = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO) * resolutionScale * this.governor.scale;
    const width = Math.max(1, Math.round(this.width * this.resolution));
    const height = Math.max(1, Math.round(this.height * this.resolution));
    if (width !== this.canvas.width || height !== this.canvas.height) this.renderer.resize(width, height);
  }
}
