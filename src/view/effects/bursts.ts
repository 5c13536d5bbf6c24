import { EventKind } from '../../sim/events.ts';
import { Contents } from '../../sim/level-data.ts';
import { NONE } from '../../sim/seats.ts';
import type { Figure } from '../bodies/figure.ts';
import { type Triple, Vec3 } from '../math/vec3.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import type { Particles } from './particles.ts';
import { COLORS, SPRAYS, TEAM_COLORS } from './sprays.ts';

const UP = new Vec3(0, 0, 1);
const CENTRE_TO_FEET = -22;
const FROST_SPACING = 26;
const MOST_FROST = 48;
/** A landing slower than this raises no snow. */
const DUSTY_FALL_SPEED = 240;

const point = new Vec3();
const muzzle = new Vec3();
const line = new Vec3();

/** Shows what an event looks like: its particles, and the jolt that it gives the penguin. */
export function showCue(cue: Cue, particles: Particles, { gait, pose }: Figure, side: number): void {
  const { position } = cue;
  const team = TEAM_COLORS[side];
  const feet = point.set(position.x, position.y, position.z + CENTRE_TO_FEET);
  switch (cue.kind) {
    case EventKind.Jump:
      gait.bounce(-5);
      break;
    case EventKind.Land:
      gait.bounce(Math.min(11, cue.value / 55));
      if (cue.value > DUSTY_FALL_SPEED) particles.emit(SPRAYS.dust, feet, COLORS.snow);
      break;
    case EventKind.Slide:
      particles.emit(SPRAYS.dust, feet, COLORS.snow);
      break;
    case EventKind.Splash:
      particles.emit(SPRAYS.drops, feet, liquidColor(cue.value));
      particles.emit(SPRAYS.ripple, feet, liquidColor(cue.value), UP);
      break;
    case EventKind.Pad:
      gait.bounce(-8);
      particles.emit(SPRAYS.ripple, feet, COLORS.warm, UP);
      particles.emit(SPRAYS.glitter, position, COLORS.warm);
      break;
    case EventKind.Teleport:
      particles.emit(SPRAYS.glitter, position, COLORS.portal);
      particles.emit(SPRAYS.glitter, cue.end, COLORS.portal);
      break;
    case EventKind.Beam:
      gait.recoil = 1;
      showBeam(particles, pose.findMuzzle(muzzle), cue.end, team);
      break;
    case EventKind.Throw:
      gait.recoil = 0.7;
      particles.emit(SPRAYS.flash, pose.findMuzzle(muzzle), COLORS.snow);
      break;
    case EventKind.Burst:
      showBurst(particles, cue, team);
      break;
    case EventKind.Tag:
      gait.swing = 1;
      particles.emit(SPRAYS.pop, pose.findMuzzle(muzzle), team);
      break;
    case EventKind.Hurt:
      gait.flinch = 1;
      gait.bounce(5);
      break;
    case EventKind.Freeze:
      particles.emit(SPRAYS.blast, position, COLORS.ice);
      particles.emit(SPRAYS.glitter, position, COLORS.ice);
      break;
    case EventKind.Knockout:
      particles.emit(SPRAYS.cloud, position, COLORS.snow);
      particles.emit(SPRAYS.sparks, position, team);
      break;
    case EventKind.Thaw:
      gait.bounce(-8);
      particles.emit(SPRAYS.shards, position, COLORS.ice);
      particles.emit(SPRAYS.glitter, position, COLORS.warm);
      break;
    case EventKind.SlideThaw:
      gait.flinch = 1;
      particles.emit(SPRAYS.blast, position, COLORS.warm);
      particles.emit(SPRAYS.sparks, position, COLORS.warm);
      for (let chips = 0; chips < 8; chips++) particles.emit(SPRAYS.chips, position, COLORS.ice);
      break;
    case EventKind.Cocoa:
    case EventKind.FishTaken:
      gait.bounce(-6);
      particles.emit(SPRAYS.glitter, position, COLORS.warm);
      particles.emit(SPRAYS.ripple, feet, cue.kind === EventKind.Cocoa ? COLORS.cocoa : team, UP);
      break;
    case EventKind.FishDropped:
      particles.emit(SPRAYS.drops, position, COLORS.water);
      break;
    case EventKind.Spawn:
    case EventKind.Swap:
      gait.bounce(7);
      particles.emit(SPRAYS.ripple, feet, team, UP);
      break;
  }
}

function showBeam(particles: Particles, from: Vec3, to: Vec3, color: Triple): void {
  const length = line.copy(to).subtract(from).length();
  particles.emit(SPRAYS.beam, from, color, line);
  particles.emit(SPRAYS.flash, from, COLORS.ice);
  particles.emit(SPRAYS.sparks, to, COLORS.ice);
  particles.emit(SPRAYS.pop, to, color);
  const flakes = Math.min(MOST_FROST, length / FROST_SPACING) * particles.density;
  for (let flake = 1; flake < flakes; flake++) {
    particles.emit(SPRAYS.beamFrost, point.copy(from).mix(to, flake / flakes), COLORS.ice);
  }
}

function showBurst(particles: Particles, { position, end: normal, other }: Cue, color: Triple): void {
  if (other === NONE && normal.length() > 0) particles.emit(SPRAYS.splat, position, COLORS.snow, normal);
  point.copy(position).addScaled(normal, 14);
  particles.emit(SPRAYS.blast, point, color);
  particles.emit(SPRAYS.cloud, point, COLORS.snow);
  particles.emit(SPRAYS.clods, point, COLORS.snow);
}

function liquidColor(contents: number): Triple {
  if (contents & Contents.Lava) return COLORS.lava;
  return contents & Contents.Slime ? COLORS.slime : COLORS.water;
}
