// A bot is a function from the world and its memory to a command. The memory is part of the match's state,
// so a bot rolls back with it, and every peer's copy of the bot does the same thing.

import { type Player, Status } from '../body.ts';
import { Trace } from '../collision/trace.ts';
import { Button, type Command } from '../command.ts';
import { wrapAngle } from '../math/angle.ts';
import { mix, randomStateFor } from '../math/hash.ts';
import { NONE } from '../seats.ts';
import { bind } from '../state/shape.ts';
import { Phase, type World } from '../world.ts';
import { chooseAttack, chooseView, turnView } from './aim.ts';
import { skillOf } from './auto-skill.ts';
import { setMoveAxes } from './axes.ts';
import { type BotContext, chance } from './context.ts';
import { DECISION_TICKS, MEMORY, OBSERVATIONS } from './memory.ts';
import type { Navigation } from './navigation/navigation.ts';
import { clearRoute } from './route.ts';
import { Senses } from './senses.ts';
import { SKILLS, type Skill } from './skill.ts';
import { needsEveryTick, steer } from './steering.ts';
import { decide } from './tactics.ts';

export class Bot {
  private readonly seed: number;
  private readonly ownSkill: Skill | undefined;
  private readonly senses: Senses;
  private readonly context: BotContext;

  /**
   * `words` hold its memory. `world` is only the first that it is shown. It plays at its team's skill, unless it
   * is given its own.
   */
  constructor(
    world: World,
    navigation: Navigation,
    private readonly seat: number,
    seed: number,
    private readonly words: Int32Array,
    ownSkill?: Skill,
  ) {
    const memory = bind(MEMORY, words);
    this.seed = mix(mix(seed) ^ seat);
    this.ownSkill = ownSkill;
    this.senses = new Senses(navigation);
    // Spreading `navigation` would give each bot's context a hidden class of its own, and slow every read of it.
    this.context = {
      graph: navigation.graph,
      routes: navigation.routes,
      memory,
      trace: new Trace(),
      world,
      me: world.players[seat],
      skill: ownSkill ?? SKILLS[0],
      seen: memory.observations[0],
    };
  }

  /** Forgets everything, as when a person has the seat. */
  leave(): void {
    if (this.context.memory.isActive) this.words.fill(0);
  }

  play(world: World, command: Command): void {
    const { context } = this;
    const { memory } = context;
    const me = world.players[this.seat];
    context.world = world;
    context.me = me;
    command.aimYawOffset = 0;
    command.aimPitchOffset = 0;
    if (me.status !== Status.Alive || world.game.phase === Phase.Countdown) {
      this.leave();
      rest(me, command);
      return;
    }
    // Seats decide on different ticks, which keeps every tick's cost even.
    const clock = world.game.tick + this.seat;
    const decides = clock % DECISION_TICKS === 0 || !memory.isActive;
    if (decides && !this.ownSkill) this.setSkill(skillOf(world, me));
    if (!memory.isActive) this.activate(world);
    context.skill = this.ownSkill ?? SKILLS[memory.skill];
    context.seen = memory.observations[memory.actedOn];
    if (decides) this.think(world, clock);

    memory.heldTicks++;
    if (decides || needsEveryTick(context)) steer(context);
    if (decides) chooseView(context);
    turnView(context);
    const attack = decides ? chooseAttack(context, command) : 0;

    setMoveAxes(command, memory.yaw + me.yawOffset, memory.push.x, memory.push.y);
    setView(command, Button.Bot | memory.buttons | attack, memory.yaw, memory.pitch);
  }

  /** Its looks are timed by its skill, so it starts afresh when that changes. */
  private setSkill(skill: number): void {
    const { context } = this;
    if (context.memory.skill !== skill) this.leave();
    context.memory.skill = skill;
  }

  /** Starts from wherever the body is and however it faces, knowing nothing. */
  private activate(world: World): void {
    const { context } = this;
    const { memory, me } = context;
    memory.isActive = 1;
    memory.random = randomStateFor(this.seed ^ world.game.tick);
    memory.yaw = wrapAngle(me.yaw - me.yawOffset);
    memory.pitch = me.pitch;
    memory.goal = NONE;
    memory.side = chance(context, 50) ? 1 : -1;
    memory.lastProgress.copy(me.position);
    clearRoute(context);
    for (let slot = 0; slot < OBSERVATIONS; slot++) {
      const observation = memory.observations[slot];
      observation.foe = NONE;
      observation.friend = NONE;
      observation.obstacle = NONE;
      observation.dodgeYaw = NONE;
    }
  }

  /** When a look is due it takes one, and decides what to do about the one before. */
  private think(world: World, clock: number): void {
    const { context } = this;
    const { memory, skill } = context;
    memory.intentTicks = Math.max(0, memory.intentTicks - DECISION_TICKS);
    memory.sideTicks = Math.max(0, memory.sideTicks - DECISION_TICKS);
    memory.threatTicks = Math.max(0, memory.threatTicks - DECISION_TICKS);
    if (clock % skill.lookTicks !== 0) return;
    const spent = context.seen;
    memory.actedOn = 1 - memory.actedOn;
    context.seen = memory.observations[memory.actedOn];
    this.senses.look(world, context.me, skill, (clock / skill.lookTicks) | 0, context.seen, spent);
    decide(context);
  }
}

function setView(command: Command, buttons: number, yaw: number, pitch: number): void {
  command.buttons = buttons;
  command.yaw = yaw;
  command.pitch = pitch;
  command.claimSeat = 0;
  command.claimDistance = 0;
  command.call = 0;
  command.outfit = 0;
}

/** Keeps the view where it is. */
function rest(me: Player, command: Command): void {
  command.forward = 0;
  command.right = 0;
  setView(command, Button.Bot, wrapAngle(me.viewYaw - me.yawOffset), 0);
}
