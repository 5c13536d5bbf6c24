import { arenaInSteps } from '../level/arenas/index.ts';
import { COMMAND_WORDS } from '../sim/command.ts';
import { Match } from '../sim/match.ts';
import { TICK_MS } from '../sim/math/fixed.ts';
import { createRules } from '../sim/rules.ts';
import { MAX_SEATS } from '../sim/seats.ts';
import { createWorld } from '../sim/step.ts';
import { createFrame } from '../view/frame.ts';
import type { GameView } from '../view/game-view.ts';
import { inSlices } from '../view/give-way.ts';
import { prepareBots } from './play/prepare.ts';

const RULES = createRules({ teamSize: 4, warmupTicks: 0, countdownTicks: 0, scoreLimit: 99 });
const NO_HUMANS = 0;

/** The bots' match that plays behind the menus. */
export class Backdrop {
  private state: 'hidden' | 'wanted' | 'loading' | 'running' = 'hidden';
  private match: Match | undefined;
  private owedMs = 0;
  private loads = 0;
  private errands = 0;
  private readonly frame = createFrame();
  private readonly commands = new Int32Array(COMMAND_WORDS * MAX_SEATS);

  constructor(
    private readonly view: GameView,
    private arena: string,
  ) {}

  /** While false, the view belongs to a screen. */
  set isShowing(isShowing: boolean) {
    if (!isShowing) this.state = 'hidden';
    else if (this.state === 'hidden') this.state = 'wanted';
  }

  get isLoading(): boolean {
    return this.state === 'wanted' || this.state === 'loading';
  }

  setArena(arena: string): void {
    if (arena !== this.arena && this.state !== 'hidden') this.state = 'wanted';
    this.arena = arena;
  }

  /** Builds nothing until this has settled: on a slow device a build can outlast a request's time limit. */
  giveWayTo<Result>(errand: Promise<Result>): Promise<Result> {
    this.errands++;
    return errand.finally(() => this.errands--);
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { view, match, frame } = this;
    if (this.state === 'wanted' && this.errands === 0) void this.load();
    if (this.state !== 'running') return;
    frame.speed = view.settings.reducedMotion ? 0 : 1;
    for (this.owedMs += elapsedMs * frame.speed; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) {
      if (!match) continue;
      match.step(this.commands.fill(0), NO_HUMANS);
      view.predicted(match.world);
      view.confirmed(match.world);
    }
    frame.nowMs = nowMs;
    frame.fraction = this.owedMs / TICK_MS;
    view.draw(frame);
  }

  private async load(): Promise<void> {
    const load = ++this.loads;
    const isCurrent = () => load === this.loads && (this.state === 'loading' || this.state === 'running');
    this.state = 'loading';
    this.match = undefined;
    // The menu is painted first, so that nobody waits for the scene.
    await new Promise((resolve) => setTimeout(resolve));
    if (!isCurrent()) return;
    const level = await inSlices(arenaInSteps(this.arena));
    if (!isCurrent()) return;
    const isStill = this.view.settings.reducedMotion;
    // If the Worker fails, the arena stays empty. A match would say why.
    const botsAreReady =
      !isStill && prepareBots(level.physics, RULES, isCurrent).then(isCurrent, () => false);
    await this.view.setLevel(level);
    if (!isCurrent()) return;
    // The arena is shown at once, and the bots set off when they know their way round it.
    const seed = Date.now() | 0;
    this.view.reset(createWorld(level.physics, RULES, seed));
    this.state = 'running';
    if (!(await botsAreReady) || !isCurrent()) return;
    this.match = new Match(level.physics, RULES, seed);
    this.view.reset(this.match.world);
  }
}
