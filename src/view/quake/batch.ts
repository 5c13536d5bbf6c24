import type { Material } from '../../level/quake/scenery.ts';
import { Paint, Part } from '../gl/paint.ts';
import type { Shape } from '../gl/shape.ts';
import { frameOf, writeDeform, writeStage } from './animation.ts';
import { blendOf, fragmentOf, STAGE_FLOATS } from './shaders.ts';
import type { Textures } from './textures.ts';
import { DEFORM_FLOATS, vertexOf } from './vertex-shader.ts';

/** Blended faces are not sorted by distance, so marks go on their walls first and glows come last. */
function orderOf({ stages, decal, skyBox }: Material): number {
  if (decal) return 0;
  if (skyBox) return 3;
  return stages.every(({ beneath }) => beneath === 'one') ? 2 : 1;
}

/** All the visible faces of one material: one draw call. */
export class Batch {
  readonly part: Part;
  private readonly uniforms: Record<string, unknown>;
  private readonly numbers: Float32Array;
  private readonly deformNumbers: Float32Array;
  private readonly imageNames: string[];

  constructor(
    private readonly material: Material,
    shape: Shape,
    private readonly textures: Textures,
    shared: Record<string, unknown>,
    fogCount: number,
  ) {
    const { stages, skyBox = [], doubleSided, decal } = material;
    this.numbers = new Float32Array(Math.max(1, stages.length) * STAGE_FLOATS);
    this.deformNumbers = new Float32Array(Math.max(1, material.deforms.length) * DEFORM_FLOATS);
    this.imageNames = stages.map((_, index) => `u_image${index}`);
    const skySides = Object.fromEntries(skyBox.map((image, side) => [`u_sky${side}`, textures.get(image)]));
    const blend = blendOf(material);
    const paint = new Paint({
      vertex: vertexOf(material),
      fragment: fragmentOf(material, fogCount),
      uniforms: { ...shared, ...skySides, u_stages: this.numbers, u_deforms: this.deformNumbers },
      blend,
      doubleSided,
      decal,
    });
    this.uniforms = paint.uniforms;
    this.part = new Part(shape, paint, orderOf(material));
    this.animate(0);
  }

  animate(seconds: number): void {
    const { stages, deforms } = this.material;
    for (let index = 0; index < deforms.length; index++)
      writeDeform(this.deformNumbers, index * DEFORM_FLOATS, deforms[index], seconds);
    for (let index = 0; index < stages.length; index++) {
      const stage = stages[index];
      writeStage(this.numbers, index * STAGE_FLOATS, stage, seconds);
      if (stage.images.length > 0)
        this.uniforms[this.imageNames[index]] = this.textures.get(frameOf(stage, seconds));
    }
  }
}
