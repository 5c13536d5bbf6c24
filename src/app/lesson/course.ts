import { type Player, Status } from '../../sim/body.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { Button, createCommands } from '../../sim/command.ts';
import { EventKind } from '../../sim/events.ts';
import { turnView } from '../../sim/game/controls.ts';
import { placeBody, setStatus } from '../../sim/game/spawn.ts';
import { QUARTER_TURN, wrapAngle } from '../../sim/math/angle.ts';
import { seconds, toUnits, units } from '../../sim/math/fixed.ts';
import { Vector } from '../../sim/math/vector.ts';
import { createRules } from '../../sim/rules.ts';
import { createWorld, step } from '../../sim/step.ts';
import { Phase, type World } from '../../sim/world.ts';

export const TASKS = ['look', 'thaw', 'beam', 'snowball', 'tag', 'hop'] as const;
export type Task = (typeof TASKS)[number];

export const hasReached = (task: Task, other: Task): boolean => TASKS.indexOf(task) >= TASKS.indexOf(other);

export const Seat = { Pupil: 0, Enemy: 1, Teammate: 2, Spare: 3 } as const;

/** The default mode. Nothing runs out while the pupil thinks, and the enemy stays put. */
const RULES = createRules({
  teamSize: 2,
  warmupTicks: 0,
  countdownTicks: 0,
  meltTicks: seconds(3600),
  knockback: 0,
});
/** Each attack waits for its own task, or the enemy could be frozen too soon. */
const ATTACKS = { beam: Button.Beam, snowball: Button.Snowball, tag: Button.Tag };
const LOOK_ANGLE = QUARTER_TURN / 2;
/** How much faster than running a jump must be, to count as a dive-hop. */
const HOP_MARGIN = 30;
const PRAISE_TICKS = seconds(1.6);

/** The lesson, on the real simulation: its tasks, in a row along the field. It touches no DOM. */
export class Course {
  readonly world: World;
  /** Undefined once all are done. */
  task: Task | undefined = TASKS[0];
  /** `missed` is for a try that went wrong in the usual way. */
  state: 'asked' | 'missed' | 'done' = 'asked';
  private readonly commands = createCommands();
  /** The pupil's. Fill it in before each `advance`. */
  readonly command = this.commands[Seat.Pupil];
  private praiseTicks = 0;
  private turned = 0;

  constructor(level: CompiledLevel) {
    const world = createWorld(level, RULES, 0);
    const { players } = world;
    this.world = world;
    for (const seat of [Seat.Enemy, Seat.Teammate]) this.commands[seat].buttons = Button.Bot;
    while (world.game.phase !== Phase.Play) step(world, this.commands);
    stand(players[Seat.Pupil], -1200, 0);
    stand(players[Seat.Teammate], -880, -60);
    stand(players[Seat.Enemy], -420, 0);
    setStatus(players[Seat.Teammate], Status.Frozen);
    // An absent player is not frozen, so the round goes on after the enemy is.
    setStatus(players[Seat.Spare], Status.Absent);
    for (const player of players) player.protectionTicks = 0;
  }

  /** The pupil's speed over the ground, in map units a second. */
  get speed(): number {
    const { x, y } = this.world.players[Seat.Pupil].velocity;
    return Math.hypot(toUnits(x), toUnits(y));
  }

  /** One tick. */
  advance(): void {
    const { world, task } = this;
    const { viewYaw } = world.players[Seat.Pupil];
    for (const [attack, button] of Object.entries(ATTACKS))
      if (task && !hasReached(task, attack as Task)) this.command.buttons &= ~button;
    this.command.buttons &= ~Button.Respawn;
    world.game.ticksLeft = RULES.roundTicks;
    // Only a tag from behind is to freeze them, and not many from the front.
    for (const player of world.players) if (player.status === Status.Alive) player.warmth = RULES.warmth;
    step(world, this.commands);
    this.turned += Math.abs(wrapAngle(world.players[Seat.Pupil].viewYaw - viewYaw));
    if (!task) return;
    if (this.state !== 'done') this.state = this.judge(task) ?? this.state;
    else if (++this.praiseTicks >= PRAISE_TICKS)
      Object.assign(this, { task: TASKS[TASKS.indexOf(task) + 1], state: 'asked', praiseTicks: 0 });
  }

  private judge(task: Task): 'missed' | 'done' | undefined {
    const { players } = this.world;
    if (task === 'look') return this.turned >= LOOK_ANGLE ? 'done' : undefined;
    if (task === 'beam' || task === 'snowball') {
      if (!this.hasHappened(task === 'beam' ? EventKind.Beam : EventKind.Burst)) return undefined;
      return this.hasHappened(EventKind.Hurt, Seat.Enemy) ? 'done' : 'missed';
    }
    if (task === 'thaw') return players[Seat.Teammate].status === Status.Alive ? 'done' : undefined;
    if (task === 'tag') {
      if (players[Seat.Enemy].status === Status.Frozen) return 'done';
      return this.hasHappened(EventKind.Tag) && this.hasHappened(EventKind.Hurt, Seat.Enemy)
        ? 'missed'
        : undefined;
    }
    if (!this.hasHappened(EventKind.Jump)) return undefined;
    const hasDived = players[Seat.Pupil].diveCooldown > 0;
    return hasDived && this.speed >= RULES.runSpeed + HOP_MARGIN ? 'done' : 'missed';
  }

  private hasHappened(kind: EventKind, seat: number = Seat.Pupil): boolean {
    const { events } = this.world;
    for (let at = 0; at < events.count; at++)
      if (events.at(at).kind === kind && events.at(at).seat === seat) return true;
    return false;
  }
}

/** On the snow, facing along the field. */
function stand(player: Player, x: number, y: number): void {
  placeBody(player, new Vector().set(units(x), units(y), units(25)));
  turnView(player, 0);
}
