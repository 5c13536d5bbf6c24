import {
  ALPHA_MODES,
  BaseTexture,
  FORMATS,
  MIPMAP_MODES,
  SCALE_MODES,
  Texture,
  TYPES,
  WRAP_MODES,
} from 'pixi.js';
import { BuiltInImage, type Image, type QuakeScenery } from '../../level/quake/scenery.ts';

const NEUTRAL_SIDE = 64;
/** Phones can hold no larger texture. */
const LARGEST_ATLAS = 4096;

/** Scripts use colour and alpha apart, so colours are not premultiplied. */
const TILED = {
  alphaMode: ALPHA_MODES.NO_PREMULTIPLIED_ALPHA,
  scaleMode: SCALE_MODES.LINEAR,
  wrapMode: WRAP_MODES.REPEAT,
  mipmap: MIPMAP_MODES.ON,
  anisotropicLevel: 4,
};

function fromPixels(pixels: Uint8Array, width: number, height: number, options = TILED): Texture {
  return Texture.fromBuffer(pixels, width, height, {
    ...options,
    format: FORMATS.RGBA,
    type: TYPES.UNSIGNED_BYTE,
  });
}

/** Faint tiles, since speed and distance cannot be judged against one flat colour. */
function neutralPixels(): Uint8Array {
  const pixels = new Uint8Array(NEUTRAL_SIDE * NEUTRAL_SIDE * 4).fill(255);
  for (let at = 0; at < NEUTRAL_SIDE * NEUTRAL_SIDE; at++) {
    const isJoint = at % NEUTRAL_SIDE === 0 || at < NEUTRAL_SIDE;
    pixels.fill(isJoint ? 165 : 205, at * 4, at * 4 + 3);
  }
  return pixels;
}

/** Nothing, if the browser finds the file broken. */
async function decode({ kind, bytes, width }: Image): Promise<ImageBitmap | undefined> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  // A lightmap's alpha means nothing, and a canvas would darken the light by it.
  const opaque = () => Uint8ClampedArray.from(bytes).map((value, at) => (at % 4 === 3 ? 255 : value));
  const source = kind === 'pixels' ? new ImageData(opaque(), width) : new Blob([bytes as BlobPart]);
  return createImageBitmap(source, options).catch(() => undefined);
}

/** Lightmaps that came as images, which may differ in size. One that is broken gives an even light. */
function drawAtlas(pages: (ImageBitmap | undefined)[], across: number): HTMLCanvasElement {
  const largest = Math.max(...pages.map((page) => Math.max(page?.width ?? 1, page?.height ?? 1)));
  const side = Math.min(largest, Math.floor(LARGEST_ATLAS / across));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: side * across,
    height: side * across,
  });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = '#333';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [at, page] of pages.entries())
    if (page) pen.drawImage(page, (at % across) * side, Math.floor(at / across) * side, side, side);
  return canvas;
}

export class Textures {
  readonly lightmaps: Texture;
  private readonly white = fromPixels(new Uint8Array(4).fill(255), 1, 1);
  private readonly neutral = fromPixels(neutralPixels(), NEUTRAL_SIDE, NEUTRAL_SIDE);
  private readonly images: (Texture | undefined)[];

  static async load(scenery: QuakeScenery): Promise<Textures> {
    const { images, lightmaps } = scenery;
    const pages = 'images' in lightmaps ? lightmaps.images : [];
    const bitmaps = images.map((image, at) =>
      image.kind === 'encoded' || pages.includes(at) ? decode(image) : undefined,
    );
    return new Textures(scenery, await Promise.all(bitmaps));
  }

  private constructor(
    { images, lightmaps }: QuakeScenery,
    private readonly bitmaps: (ImageBitmap | undefined)[],
  ) {
    this.images = images.map(({ kind, bytes, width, height }, at) => {
      if (kind === 'pixels') return fromPixels(bytes, width, height);
      return bitmaps[at] && new Texture(new BaseTexture(bitmaps[at], TILED));
    });
    // Smaller copies of an atlas would bleed one lightmap into the next.
    const sharp = { ...TILED, wrapMode: WRAP_MODES.CLAMP, mipmap: MIPMAP_MODES.OFF, anisotropicLevel: 0 };
    this.lightmaps =
      'images' in lightmaps
        ? new Texture(
            new BaseTexture(
              drawAtlas(
                lightmaps.images.map((image) => bitmaps[image]),
                lightmaps.across,
              ),
              sharp,
            ),
          )
        : fromPixels(lightmaps.pixels, lightmaps.side, lightmaps.side, sharp);
  }

  get(image: number): Texture {
    return image === BuiltInImage.White ? this.white : (this.images[image] ?? this.neutral);
  }

  destroy(): void {
    for (const texture of [this.lightmaps, this.white, this.neutral, ...this.images]) texture?.destroy(true);
    for (const bitmap of this.bitmaps) bitmap?.close();
  }
}
