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
async function decode({ bytes }: Image): Promise<ImageBitmap | undefined> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  return createImageBitmap(new Blob([bytes as BlobPart]), options).catch(() => undefined);
}

export class Textures {
  readonly lightmaps: Texture;
  private readonly white = fromPixels(new Uint8Array(4).fill(255), 1, 1);
  private readonly neutral = fromPixels(neutralPixels(), NEUTRAL_SIDE, NEUTRAL_SIDE);
  private readonly images: (Texture | undefined)[];
  private readonly bitmaps: (ImageBitmap | undefined)[];

  static async load(scenery: QuakeScenery): Promise<Textures> {
    return new Textures(
      scenery,
      await Promise.all(
        scenery.images.map((image) => (image.kind === 'encoded' ? decode(image) : undefined)),
      ),
    );
  }

  private constructor({ images, lightmaps }: QuakeScenery, bitmaps: (ImageBitmap | undefined)[]) {
    this.bitmaps = bitmaps;
    this.images = images.map(({ kind, bytes, width, height }, at) => {
      if (kind === 'pixels') return fromPixels(bytes, width, height);
      return bitmaps[at] && new Texture(new BaseTexture(bitmaps[at], TILED));
    });
    // Smaller copies of an atlas would bleed one lightmap into the next.
    const sharp = { ...TILED, wrapMode: WRAP_MODES.CLAMP, mipmap: MIPMAP_MODES.OFF, anisotropicLevel: 0 };
    this.lightmaps = fromPixels(lightmaps.pixels, lightmaps.side, lightmaps.side, sharp);
  }

  get(image: number): Texture {
    return image === BuiltInImage.White ? this.white : (this.images[image] ?? this.neutral);
  }

  destroy(): void {
    for (const texture of [this.lightmaps, this.white, this.neutral, ...this.images]) texture?.destroy(true);
    for (const bitmap of this.bitmaps) bitmap?.close();
  }
}
