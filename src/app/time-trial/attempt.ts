import type { Recorder } from '../../replay/freeze-tag/recorder.ts';
import { createTrialRecorder, createTrialWorld } from '../../replay/freeze-tag/trial-run.ts';
import { createCommands } from '../../sim/command.ts';
import { hasFinished, RUNNER } from '../../sim/modes/time-trial/index.ts';
import { isGrounded } from '../../sim/movement/travel.ts';
import { step } from '../../sim/step.ts';
import { Phase, type World } from '../../sim/world.ts';

/** One try at a course, which records itself. It touches no DOM. */
export class Attempt {
  readonly world: World;
  private readonly recorder: Recorder;
  private readonly commands = createCommands();
  /** The runner's. Fill it in before each `advance`. */
  readonly command = this.commands[RUNNER];

  constructor(course: string, runner: string) {
    this.world = createTrialWorld(course);
    this.recorder = createTrialRecorder(course, runner);
    const { game, players } = this.world;
    while (game.phase !== Phase.Play || !isGrounded(players[RUNNER])) this.advance();
  }

  /** It has `failed` when the runner is knocked out, or out of time. */
  get state(): 'waiting' | 'running' | 'finished' | 'failed' {
    if (hasFinished(this.world)) return 'finished';
    if (this.world.game.phase !== Phase.Play) return 'failed';
    return this.world.trial.ticks > 0 ? 'running' : 'waiting';
  }

  advance(): void {
    const { world, commands, recorder } = this;
    // The runner glides on past the finish, and no new round begins.
    if (hasFinished(world)) world.game.ticksLeft = world.rules.roundEndTicks;
    step(world, commands);
    recorder.recordTick(world, commands);
    if (hasFinished(world)) recorder.finish();
  }

  /** The run, as a replay. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.recorder.toBytes();
  }
}
