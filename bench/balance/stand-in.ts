// A scripted stand-in for a person. It has a bot's feet, never holds back, and has an aim of its own: it fires as soon
// as it can, at where an old picture says that its foe will be, and is off by a normally distributed angle.

import { eyeHeight, isGhost, type Player, Status } from '../../src/sim/body.ts';
import { setMoveAxes } from '../../src/sim/bots/axes.ts';
import { Bot } from '../../src/sim/bots/bot.ts';
import { MEMORY } from '../../src/sim/bots/memory.ts';
import { navigationFor } from '../../src/sim/bots/navigation/navigation.ts';
import { SAME_FLOOR } from '../../src/sim/bots/route.ts';
import { BotSkill, SKILLS } from '../../src/sim/bots/skill.ts';
import { canSee } from '../../src/sim/collision/sweep.ts';
import { Trace } from '../../src/sim/collision/trace.ts';
import { ATTACK_BUTTONS, Button, type Command } from '../../src/sim/command.ts';
import { attackFor, findTagTarget, isBehind } from '../../src/sim/game/attacks.ts';
import { angleOf, degrees, wrapAngle } from '../../src/sim/math/angle.ts';
import { TICKS_PER_SECOND, UNIT, units } from '../../src/sim/math/fixed.ts';
import { randomBelow, randomStateFor } from '../../src/sim/math/hash.ts';
import { Vector } from '../../src/sim/math/vector.ts';
import { NONE } from '../../src/sim/seats.ts';
import { bind, wordCount } from '../../src/sim/state/shape.ts';
import { Phase, type World } from '../../src/sim/world.ts';

export const AIMS = {
  poor: { errorDegrees: 5, pictureTicks: 24 },
  average: { errorDegrees: 2.5, pictureTicks: 16 },
  good: { errorDegrees: 1.2, pictureTicks: 11 },
};

/** `rush` only runs in to tag, and `circle` also tries to get round to the back. `camp` stands still to shoot. */
export const TRICKS = ['rush', 'circle', 'beams', 'snowballs', 'camp'] as const;

export interface Person {
  aim: keyof typeof AIMS;
  trick?: (typeof TRICKS)[number];
  /** With these, it plays on a touch screen, through the page's own input and camera. */
  touch?: { aimHelp: boolean; autoFire: boolean } | undefined;
}

const PICTURES = 32;
/** It fires once its view, which turns as a bot's does, is this near to the target. */
const FACING = degrees(20);
const NEAREST_THROW = units(160);
const FARTHEST_THROW = units(900);
const THROW_PERCENT = 50;
const FEET = units(18);
const CIRCLING_RANGE = units(150);
const LUNGING_RANGE = units(250);

const trace = new Trace();
const eye = new Vector();
const target = new Vector();

/** Where everyone was on each of the last few ticks. */
export class Pictures {
  private readonly sightings;
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
    this.sightings = Array.from({ length: PICTURES }, () =>
      world.players.map(() => ({ position: new Vector(), velocity: new Vector(), yaw: 0, isAlive: false })),
    );
  }

  take(): void {
    for (const { seat, position, velocity, yaw, status } of this.world.players) {
      const sighting = this.of(seat, 0);
      sighting.position.copy(position);
      sighting.velocity.copy(velocity);
      sighting.yaw = yaw;
      sighting.isAlive = status === Status.Alive;
    }
  }

  of(seat: number, ticksAgo: number) {
    return this.sightings[(this.world.game.tick + PICTURES - ticksAgo) % PICTURES][seat];
  }
}

export class StandIn {
  protected readonly world: World;
  protected readonly me: Player;
  protected readonly person: Person;
  private readonly pictures: Pictures;
  private readonly feet: Bot;
  private readonly memory;
  private readonly dice: { random: number };
  private wantsToThrow = false;

  constructor(world: World, pictures: Pictures, seat: number, person: Person, seed: number) {
    this.world = world;
    this.pictures = pictures;
    this.me = world.players[seat];
    this.person = person;
    this.dice = { random: randomStateFor(seed * 8 + seat) };
    const words = new Int32Array(wordCount(MEMORY));
    const rush = this.isRusher && { chargePercent: 100, chargeRange: units(8192) };
    const skill = { ...SKILLS[BotSkill.Normal], holdBackPercent: 0, ...rush };
    this.memory = bind(MEMORY, words);
    this.feet = new Bot(world, navigationFor(world.level, world.rules), seat, seed, words, skill);
  }

  private get isRusher(): boolean {
    return this.person.trick === 'rush' || this.person.trick === 'circle';
  }

  play(command: Command): void {
    const { world, me } = this;
    this.feet.play(world, command);
    command.buttons &= ~(Button.Bot | ATTACK_BUTTONS);
    // Nobody watches a bot when they could take its place.
    if (isGhost(me, world.rules) && !(me.buttons & Button.Tag)) command.buttons |= Button.Tag;
    if (me.status !== Status.Alive || world.game.phase !== Phase.Play) return;
    const foe = this.findFoe();
    if (foe) this.fight(foe, command);
    if (this.wantsToTag()) command.buttons |= Button.Tag;
  }

  /** A person sees a tag coming, and presses as the prompt for it shows. */
  private wantsToTag(): boolean {
    const { world, me } = this;
    const { trick } = this.person;
    if (me.buttons & Button.Tag || trick === 'beams' || trick === 'snowballs') return false;
    const seat = findTagTarget(world, me);
    return seat !== NONE && (trick !== 'circle' || isBehind(world, me, world.players[seat]));
  }

  /** The nearest enemy who was in the picture. */
  private findFoe() {
    const { world, me } = this;
    let nearest: ReturnType<Pictures['of']> | undefined;
    eye.copy(me.position).z += eyeHeight(me);
    for (const { seat, team } of world.players) {
      const foe = this.pictures.of(seat, AIMS[this.person.aim].pictureTicks);
      if (team === me.team || !foe.isAlive) continue;
      if (!this.memory.observations.some((observation) => observation.inSight && observation.foe === seat))
        continue;
      if (!nearest || eye.distanceTo(foe.position) < eye.distanceTo(nearest.position)) nearest = foe;
    }
    return nearest;
  }

  private fight(foe: ReturnType<Pictures['of']>, command: Command): void {
    const { world, me, person } = this;
    const { pictureTicks } = AIMS[person.aim];
    const foresee = (ticks: number) =>
      target.set(foe.velocity.x, foe.velocity.y, 0).resize(ticks, TICKS_PER_SECOND).add(foe.position);
    const range = foresee(pictureTicks).distanceTo(me.position);
    const bearing = angleOf(target.x - eye.x, target.y - eye.y);
    if (person.trick === 'camp') command.forward = command.right = 0;
    if (this.isRusher && range < LUNGING_RANGE && Math.abs(target.z - me.position.z) < SAME_FLOOR) {
      setMoveAxes(command, command.yaw + me.yawOffset, target.x - eye.x, target.y - eye.y);
    }
    if (person.trick === 'circle' && range < CIRCLING_RANGE) {
      const offTheBack = wrapAngle(bearing - foe.yaw);
      if (Math.abs(offTheBack) > degrees(world.rules.tagBehindDegrees / 2)) {
        command.right = offTheBack > 0 ? -127 : 127;
        return;
      }
    }
    const weapon = attackFor(world, me, this.chooseWeapon(range));
    if (weapon === 0 || weapon === Button.Tag) return;
    if (weapon === Button.Snowball) {
      foresee(pictureTicks + Math.round((TICKS_PER_SECOND * range) / UNIT / world.rules.snowballSpeed));
      if (target.z < eye.z) target.z -= FEET;
    }
    const mayFire = me.attackCooldown <= 1 && canSee(world, trace, eye, foe.position);
    if (this.shoot(target, mayFire ? weapon : 0, command))
      this.wantsToThrow = randomBelow(this.dice, 100) < THROW_PERCENT;
  }

  /** Aims at a point, with the weapon that is ready, if any. Returns whether it has fired. */
  protected shoot(target: Vector, weapon: number, command: Command): boolean {
    const { errorDegrees } = AIMS[this.person.aim];
    const yaw = wrapAngle(angleOf(target.x - eye.x, target.y - eye.y) - command.yaw - this.me.yawOffset);
    if (weapon === 0 || Math.abs(yaw) > FACING) return false;
    const pitch = angleOf(target.flatDistanceTo(eye), target.z - eye.z) - command.pitch;
    command.aimYawOffset = yaw + this.slip(errorDegrees);
    command.aimPitchOffset = pitch + this.slip(errorDegrees);
    command.buttons |= weapon;
    return true;
  }

  private chooseWeapon(range: number): number {
    const { trick } = this.person;
    if (trick === 'beams') return Button.Beam;
    if (trick === 'snowballs') return Button.Snowball;
    if (this.isRusher) return Button.Tag;
    return this.wantsToThrow && range > NEAREST_THROW && range < FARTHEST_THROW
      ? Button.Snowball
      : Button.Beam;
  }

  /** Twelve uniform draws add up to nearly a normal one. */
  protected slip(deviationDegrees: number): number {
    let sum = -6;
    for (let draw = 0; draw < 12; draw++) sum += randomBelow(this.dice, 1000) / 999;
    return degrees(sum * deviationDegrees);
  }
}
