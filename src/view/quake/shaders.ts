// Quake draws a material once for each of its stages. Here all of them run in one shader, which keeps
// what has been drawn so far as `shine + through * behind`, where `behind` is whatever is on the screen.
// Every blend that scripts use keeps that form, so a material is one draw call whatever it is made of.
// Only a material's structure is in the source; its numbers are uniforms, so programs are few and shared.

import type { Factor, Material, Stage } from '../../level/quake/scenery.ts';
import { fogSource } from './fog.ts';

/** Each stage has three vec4s in `u_stages`: two rows of a transform of its uv, and a colour. */
export const STAGE_FLOATS = 12;

export const WIREFRAME_FRAGMENT = 'void main() { fragment = finish(vec3(0.6, 0.95, 1.0), 1.0); }';

const COMMON = `
in vec3 v_world, v_atlasUv;
in vec2 v_uv, v_lightmapUv, v_reflectionUv;
in vec4 v_color;
in float v_glow;
uniform sampler2D u_lightmaps;
// What the atlas is multiplied by.
uniform float u_lightScale;
// How much of the textures, and of the baked light, is shown.
uniform vec2 u_shown;

// Maps were made for monitors with the brightness turned up.
vec3 lifted(vec3 color, float share) {
  return mix(color, sqrt(max(color, 0.0)), share);
}

vec3 lit(vec3 light) {
  return mix(vec3(1.0), lifted(light, 0.55), u_shown.y);
}

// What would pass white keeps its hue instead.
vec3 brightened(vec3 light, float scale) {
  return light * min(scale, 1.0 / max(max(light.r, light.g), max(light.b, 0.001)));
}

vec4 bakedLight() {
  return vec4(lit(v_atlasUv.z < -0.5 ? v_color.rgb : brightened(texture(u_lightmaps, v_atlasUv.xy).rgb, u_lightScale)), 1.0);
}

vec4 shown(vec4 texel) {
  return vec4(mix(vec3(0.8), texel.rgb, u_shown.x), texel.a);
}
`;

const SKY_BOX = `
uniform sampler2D u_sky0, u_sky1, u_sky2, u_sky3, u_sky4, u_sky5;

vec3 skySide(sampler2D side, float right, float up, float ahead) {
  vec2 edge = 0.5 / vec2(textureSize(side, 0));
  return textureLod(side, clamp(0.5 + 0.5 * vec2(right, -up) / ahead, edge, 1.0 - edge), 0.0).rgb;
}

vec3 sky(vec3 to) {
  vec3 size = abs(to);
  if (size.z > max(size.x, size.y)) {
    return to.z > 0.0 ? skySide(u_sky4, -to.y, -to.x, size.z) : skySide(u_sky5, -to.y, to.x, size.z);
  }
  if (size.x > size.y) {
    return to.x > 0.0 ? skySide(u_sky0, -to.y, to.z, size.x) : skySide(u_sky1, to.y, to.z, size.x);
  }
  return to.y > 0.0 ? skySide(u_sky2, to.x, to.z, size.y) : skySide(u_sky3, -to.x, to.z, size.y);
}
`;

const PLAIN_SKY = `
vec3 sky(vec3 to) {
  return mix(vec3(0.62, 0.74, 0.86), vec3(0.2, 0.36, 0.62), sqrt(abs(to.z)));
}
`;

const NO_SKY = 'vec3 sky(vec3 to) { return vec3(0.0); }';

/** Clouds lie on a low dome, mirrored below the horizon for maps that float. */
const BEGIN_SKY = `
  vec3 toward = normalize(v_world - u_eye);
  vec2 surfaceUv = 1.57 - 0.42 * toward.xy / (abs(toward.z) + 0.45);
  vec3 shine = sky(toward), through = vec3(0.0);`;

const BEGIN_SURFACE = `
  vec2 surfaceUv = v_uv;
  vec3 shine = vec3(0.0), through = vec3(1.0);`;

const UVS = { surface: 'surfaceUv', lightmap: 'v_lightmapUv', reflection: 'v_reflectionUv' };
const IS_CUT = { aboveZero: 'own.a < 0.02', upperHalf: 'own.a < 0.5', lowerHalf: 'own.a >= 0.5' };

/** What multiplies the colour beneath. A stage that is itself multiplied by that colour adds to this. */
function keptOf({ own, beneath }: Stage): string {
  const kept = factor(beneath, 'own.rgb');
  return own === 'other' ? `${kept} + own.rgb` : own === 'inverseOther' ? `${kept} - own.rgb` : kept;
}

function factor(name: Factor, other: string): string {
  const factors = {
    zero: '0.0',
    one: '1.0',
    alpha: 'own.a',
    inverseAlpha: '1.0 - own.a',
    other,
    inverseOther: `1.0 - ${other}`,
  };
  return `vec3(${factors[name]})`;
}

/** Whether a stage leaves nothing of what is beneath it, wherever it is not cut out. */
function covers({ own, beneath }: Stage): boolean {
  return beneath === 'zero' && own !== 'other' && own !== 'inverseOther';
}

/** A cut-out that begins a material has hard edges, so it can be drawn with the solid things. */
function isStencil(stage: Stage, index: number): boolean {
  return index === 0 && stage.cutout !== 'all' && (covers(stage) || stage.beneath === 'inverseAlpha');
}

/** How a material meets the screen: not at all if it is opaque. */
export function blendOf({ stages, skyBox }: Material): 'alpha' | 'multiply' | undefined {
  if (
    skyBox ||
    stages.some((stage, index) => isStencil(stage, index) || (covers(stage) && stage.cutout === 'all'))
  )
    return undefined;
  return stages.every(({ own }) => own === 'other' || own === 'zero') ? 'multiply' : 'alpha';
}

function stageSource(stage: Stage, index: number, { skyBox, sprite }: Material): string {
  const [across, down, color] = [0, 1, 2].map((row) => `u_stages[${index * 3 + row}]`);
  const lines = [`own = ${color};`];
  if (stage.images.length === 0) {
    lines.push('own *= bakedLight();');
  } else {
    lines.push(
      `uv = vec3(${UVS[stage.uv]}, 1.0);`,
      `uv.xy = vec2(dot(uv, ${across}.xyz), dot(uv, ${down}.xyz));`,
    );
    if (stage.ripples) lines.push('uv.xy += 0.04 * sin(uv.yx * 6.283 + u_seconds * 1.3);');
    if (stage.clamped) lines.push('uv.xy = clamp(uv.xy, 0.004, 0.996);');
    const texel = `texture(u_image${index}, uv.xy)`;
    // An image that is laid out as a lightmap is one, which q3map2 has put in a script for want of room in the map.
    const isLight = stage.uv === 'lightmap';
    lines.push(isLight ? `own.rgb *= lit(brightened(${texel}.rgb, 2.0));` : `own *= shown(${texel});`);
  }
  if (stage.color === 'vertex') lines.push('own.rgb *= lit(v_color.rgb);');
  if (stage.color === 'inverseVertex') lines.push('own.rgb *= 1.0 - v_color.rgb;');
  if (sprite === 'flare') lines.push('own *= v_glow;');
  if (stage.alpha === 'vertex') lines.push('own.a *= v_color.a;');
  if (stage.alpha === 'inverseVertex') lines.push('own.a *= 1.0 - v_color.a;');
  const isCut = stage.cutout === 'all' ? 'false' : IS_CUT[stage.cutout];
  if (isStencil(stage, index) && !skyBox) {
    lines.push(`if (${isCut}) discard;`, 'shine = own.rgb;', 'through = vec3(0.0);');
  } else {
    const added = `own.rgb * ${factor(stage.own, '0.0')}`;
    lines.push(
      `kept = ${keptOf(stage)};`,
      `if (!(${isCut})) { shine = min(${added} + shine * kept, 1.0); through *= kept; }`,
    );
  }
  return lines.join('\n  ');
}

/** What is behind a blended face has its own fog already, so the face adds fog only as far as it hides that. */
const ENDINGS = {
  opaque: 'fragment = finish(lifted(shine * (1.0 - fog.a) + fog.rgb, 0.3), 1.0);',
  alpha: `float cover = 1.0 - dot(through, vec3(1.0 / 3.0));
  fragment = vec4(finish(shine * (1.0 - fog.a) + fog.rgb * cover, 1.0).rgb, cover);`,
  multiply: 'fragment = vec4(mix(through, vec3(1.0), fog.a), 1.0);',
};

export function fragmentOf(material: Material, fogCount: number): string {
  const { stages, skyBox } = material;
  const sky = !skyBox ? '' : skyBox.length > 0 ? SKY_BOX : stages.some(covers) ? NO_SKY : PLAIN_SKY;
  return `${COMMON}${sky}
${fogSource(fogCount)}
uniform vec4 u_stages[${Math.max(1, stages.length) * 3}];
${stages.map((_, index) => `uniform sampler2D u_image${index};`).join('\n')}

void main() {
  ${skyBox ? BEGIN_SKY : BEGIN_SURFACE}
  vec4 own;
  vec3 uv, kept;
  ${stages.map((stage, index) => stageSource(stage, index, material)).join('\n  ')}
  vec4 fog = fogBefore(v_world);
  ${ENDINGS[blendOf(material) ?? 'opaque']}
}`;
}
