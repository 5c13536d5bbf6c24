// Decides how each of a map's shaders is drawn, with whatever scripts and images there are.

import { hashText } from '../../sim/math/hash.ts';
import { type BspShader, QuakeContents, QuakeSurface } from './bsp.ts';
import type { Triple } from './bsp-lumps.ts';
import { readDeforms } from './deforms.ts';
import { BuiltInImage, type Material, type Stage } from './scenery.ts';
import { argumentsOf, type Script } from './scripts.ts';
import { plainStage, readStage } from './stages.ts';

/** Gives the index of the first of these images that exists. If none does, the first is noted as missing. */
type FindImage = (...names: string[]) => number | undefined;

/** With a sky's six images and the lightmaps, this stays within the 16 textures that WebGL promises. */
const MOST_STAGES = 8;
/** In the order of `Material.skyBox`. */
const SKY_SUFFIXES = ['rt', 'lf', 'bk', 'ft', 'up', 'dn'];
const TRANSLUCENT = 0x2000_0000;

const LIGHT = plainStage({ own: 'other' });
const SEE_THROUGH = { own: 'alpha', beneath: 'inverseAlpha' } as const;

/** Pale, but not all alike, so that a floor still differs from its walls. */
function neutralStage(name: string): Stage {
  const hash = hashText(name);
  const shade = 0.7 + (hash & 15) / 60;
  const warmth = (((hash >> 4) & 15) - 9) / 120;
  return plainStage({ images: [BuiltInImage.Neutral], color: [shade + warmth, shade, shade - warmth] });
}

/** For a shader with no image, what the map itself says of it is still a good guide. */
function standInStages({ name, contents }: BspShader): Stage[] {
  const tinted = (color: Triple, rest: Partial<Stage>) => [{ ...neutralStage(name), color, ...rest }];
  if (contents & QuakeContents.Lava) return tinted([1, 0.45, 0.1], { ripples: true });
  if (contents & QuakeContents.Slime)
    return tinted([0.35, 0.7, 0.15], { ...SEE_THROUGH, alpha: 0.8, ripples: true });
  if (contents & QuakeContents.Water)
    return tinted([0.2, 0.45, 0.7], { ...SEE_THROUGH, alpha: 0.55, ripples: true });
  if (contents & QuakeContents.Fog) return [];
  // Flames, beams and leaves would be opaque sheets that players walk through.
  if (contents & TRANSLUCENT && !(contents & QuakeContents.Solid)) return [];
  return [neutralStage(name), LIGHT];
}

function imageStages(shader: BspShader, image: number | undefined): Stage[] {
  return image === undefined ? standInStages(shader) : [plainStage({ images: [image] }), LIGHT];
}

/** Nexuiz's engine multiplies by a lightmap whatever its script says, so many scripts would have it hide the image. */
function hides({ own, beneath, alpha }: Stage): boolean {
  return (
    (own === 'one' && beneath === 'zero') || (own === 'alpha' && beneath === 'inverseAlpha' && alpha === 1)
  );
}

/** The stages that can be drawn. `isBare` if the script names images and none of them was found. */
function scriptStages(name: string, script: Script, find: FindImage): { stages: Stage[]; isBare: boolean } {
  const stages: Stage[] = [];
  let missing = 0;
  let found = 0;
  for (const { stage, imageNames } of script.stages.slice(0, MOST_STAGES).map(readStage)) {
    const [first] = imageNames;
    if (first === undefined) continue;
    if (first === '$lightmap') stages.push(stages.length > 0 && hides(stage) ? LIGHT : stage);
    else if (/^[$*]/.test(first)) stages.push({ ...stage, images: [BuiltInImage.White] });
    else {
      const images = imageNames.flatMap((imageName) => find(imageName) ?? []);
      if (images.length > 0) {
        found++;
        stages.push({ ...stage, images });
      } else {
        missing++;
        const isBase = stage.beneath === 'zero' && stages.length === 0;
        if (isBase) stages.push(neutralStage(name));
      }
    }
  }
  return { stages, isBare: missing > 0 && found === 0 };
}

function skyMaterial(material: Material, script: Script | undefined, find: FindImage): Material {
  if (!script) return { ...material, skyBox: [] };
  const [box = '-'] = argumentsOf(script.directives, 'skyparms') ?? [];
  const sides =
    box === '-' || box === 'full' ? [] : SKY_SUFFIXES.flatMap((side) => find(`${box}_${side}`) ?? []);
  const clouds = scriptStages(material.name, script, find).stages.filter(({ images }) => images[0] >= 0);
  return { ...material, stages: clouds, skyBox: sides.length === SKY_SUFFIXES.length ? sides : [] };
}

/** A flare is light added to the picture, so one with no script or no image is not drawn. */
export function readFlare(name: string, script: Script | undefined, find: FindImage): Material | undefined {
  const all = script ? scriptStages(name, script, find).stages : [];
  const stages = all.filter(({ images, beneath }) => images[0] >= 0 && beneath !== 'zero');
  return (
    script && {
      name: `${name} as a flare`,
      stages,
      deforms: [],
      sprite: 'flare',
      doubleSided: true,
      decal: false,
    }
  );
}

/** A material with no stage and no sky is not drawn. */
export function readMaterial(
  shader: BspShader,
  script: Script | undefined,
  find: FindImage,
  skip: (what: string) => void,
): Material {
  const { name } = shader;
  const directives = script?.directives ?? [];
  const read = (keyword: string) => argumentsOf(directives, keyword);
  const isLiquid = shader.contents & (QuakeContents.Water | QuakeContents.Slime | QuakeContents.Lava);
  const [cull = script || !isLiquid ? 'front' : 'none'] = read('cull') ?? [];
  const shape = readDeforms(directives, skip);
  if (read('portal')) skip('mirrors and portals');
  if ((script?.stages.length ?? 0) > MOST_STAGES) skip(`stages after the first ${MOST_STAGES}`);
  const material = {
    name,
    stages: [],
    ...shape,
    doubleSided: cull !== 'front' || shape.sprite !== undefined,
    decal: read('polygonoffset') !== undefined,
  };
  const isUndrawn = directives.some(([keyword, value]) => keyword === 'surfaceparm' && value === 'nodraw');
  if (shader.surface & QuakeSurface.NoDraw || isUndrawn) return material;
  if (shader.surface & QuakeSurface.Sky || read('skyparms')) return skyMaterial(material, script, find);
  if (!script) return { ...material, stages: imageStages(shader, find(name)) };
  const { stages, isBare } = scriptStages(name, script, find);
  if (!isBare) return { ...material, stages };
  return { ...material, stages: imageStages(shader, find('', name, ...(read('qer_editorimage') ?? []))) };
}
