import { Paint, Part } from '../gl/paint.ts';
import { Shape } from '../gl/shape.ts';
import type { Triple, Vec3 } from '../math/vec3.ts';

/** All but the last five face the camera. */
export const Look = {
  Puff: 0,
  Ball: 1,
  Star: 2,
  Shard: 3,
  Ring: 4,
  Glow: 5,
  /** These run from their position along their axis. A streak has a white core, and a tail tapers. */
  Streak: 6,
  Dash: 7,
  Tail: 8,
  /** These lie flat, across their axis. */
  Blot: 9,
  Ripple: 10,
} as const;
export type Look = (typeof Look)[keyof typeof Look];

const VERTEX = `
in vec2 a_corner;
in vec4 a_place, a_axis, a_color;
out vec2 v_corner;
out vec4 v_color;
out float v_turn, v_look;

void main() {
  int look = int(a_axis.w);
  v_look = a_axis.w;
  v_corner = a_corner;
  v_turn = a_axis.x;
  vec3 world = a_place.xyz;
  float nearness = 1.0;
  if (look >= ${Look.Streak} && look < ${Look.Blot}) {
    world += a_axis.xyz * (a_corner.y * 0.5 + 0.5);
    // Never thinner than a pixel or two far off, and never a wall across the screen close by.
    float range = distance(world, u_eye);
    float width = a_place.w * max(min(1.0, range / 130.0), range / 900.0);
    world += normalize(cross(a_axis.xyz, u_eye - world) + 1e-6) * a_corner.x * width;
  } else if (look >= ${Look.Blot}) {
    vec3 across = normalize(cross(a_axis.xyz, vec3(0.6, 0.8, 0.01)) + 1e-6);
    world += (across * a_corner.x + cross(a_axis.xyz, across) * a_corner.y) * a_place.w;
  } else {
    vec3 right = normalize(transpose(mat3(u_viewProjection))[0]);
    vec3 up = normalize(transpose(mat3(u_viewProjection))[1]);
    vec2 turned = mat2(cos(a_axis.x), sin(a_axis.x), -sin(a_axis.x), cos(a_axis.x)) * a_corner;
    nearness = smoothstep(4.0, 9.0, distance(world, u_eye) / max(a_place.w, 9.0));
    if (look <= ${Look.Ball}) v_corner = turned;
    world += (right * turned.x + up * turned.y) * a_place.w;
  }
  v_color = vec4(a_color.rgb, a_color.a * nearness * (1.0 - fogAt(a_place.xyz) * 0.7));
  gl_Position = project(world);
}`;

const FRAGMENT = `
in vec2 v_corner;
in vec4 v_color;
in float v_turn, v_look;

void main() {
  int look = int(v_look + 0.5);
  vec2 side = abs(v_corner);
  float radius = length(v_corner);
  if (look == ${Look.Puff}) radius *= 1.24 - 0.24 * abs(sin(angleOf(v_corner.xy) * 2.5 + v_turn * 0.4));
  float pixel = fwidth(radius) * 1.5;
  float alpha = falloff(1.0, 1.0 - pixel, radius);
  vec3 color = v_color.rgb;
  if (look <= ${Look.Ball}) {
    // Snow is shaded blue underneath, or it would not show against snow.
    float shade = smoothstep(0.88, 0.96, distance(v_corner, vec2(-0.2, 0.3)));
    color *= mix(vec3(1.0), look == ${Look.Ball} ? vec3(0.62, 0.76, 0.97) : vec3(0.8, 0.88, 1.0), shade);
  } else if (look == ${Look.Star}) {
    alpha = falloff(1.0, 0.85, pow(abs(v_corner.x), 0.6) + pow(abs(v_corner.y), 0.6));
    color = mix(color, vec3(1.0), falloff(0.4, 0.0, radius));
  } else if (look == ${Look.Shard}) {
    alpha = falloff(1.0, 1.0 - pixel, side.x * 1.7 + abs(v_corner.y + 0.25) * (v_corner.y > -0.25 ? 0.8 : 1.4));
    color = mix(color, vec3(1.0), step(0.0, v_corner.x) * 0.65);
  } else if (look == ${Look.Ring} || look == ${Look.Ripple}) {
    alpha *= smoothstep(0.82, 0.9, radius);
  } else if (look == ${Look.Glow}) {
    alpha = pow(max(1.0 - radius, 0.0), 1.5);
    color = mix(color, vec3(1.0), alpha);
  } else if (look == ${Look.Streak}) {
    alpha = falloff(1.0, 0.6, side.x);
    color = mix(color, vec3(1.0), falloff(0.5, 0.2, side.x));
  } else if (look == ${Look.Tail}) {
    float left = 0.5 - v_corner.y * 0.5;
    alpha = falloff(left, left * 0.7, side.x) * left;
  } else if (look == ${Look.Dash}) {
    alpha = falloff(1.0, 0.75, side.x);
  } else {
    alpha = falloff(1.0, 0.55, radius);
  }
  fragment = finish(color, alpha * v_color.a);
}`;

const ATTRIBUTES = ['a_place', 'a_axis', 'a_color'] as const;

/** Flat shapes drawn by the shader, all in one call. It is filled anew for each frame. */
export class Sprites {
  readonly part: Part;
  private readonly places: Float32Array;
  private readonly axes: Float32Array;
  private readonly colors: Float32Array;
  private count = 0;

  constructor(
    private readonly capacity: number,
    order: number,
  ) {
    [this.places, this.axes, this.colors] = ATTRIBUTES.map(() => new Float32Array(capacity * 4));
    const attributes = {
      a_corner: { size: 2, data: new Float32Array([-1, -1, 1, -1, 1, 1, -1, 1]) },
      a_place: { size: 4, data: this.places, perInstance: true },
      a_axis: { size: 4, data: this.axes, perInstance: true },
      a_color: { size: 4, data: this.colors, perInstance: true },
    };
    const paint = new Paint({
      vertex: VERTEX,
      fragment: FRAGMENT,
      blend: 'alpha',
      doubleSided: true,
      decal: true,
    });
    this.part = new Part(new Shape(attributes, new Uint16Array([0, 1, 2, 0, 2, 3])), paint, order);
  }

  /** `size` is a radius. A sprite that faces the camera is turned by `axis.x`, in radians. */
  add(look: Look, position: Vec3, axis: Vec3, size: number, color: Triple, alpha: number): void {
    if (this.count === this.capacity) return;
    const { places, axes, colors } = this;
    const at = this.count++ * 4;
    position.writeTo(places, at);
    places[at + 3] = size;
    axis.writeTo(axes, at);
    axes[at + 3] = look;
    for (let channel = 0; channel < 3; channel++) colors[at + channel] = color[channel];
    colors[at + 3] = alpha;
  }

  /** Hands over what was added, and starts the next frame empty. */
  flush(): void {
    this.part.instanceCount = this.count;
    if (this.count > 0) for (const name of ATTRIBUTES) this.part.shape.refresh(name);
    this.count = 0;
  }
}
