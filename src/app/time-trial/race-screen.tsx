import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { loadCourse } from '../../level/arenas/courses.ts';
import { REPLAY_EXTENSION } from '../../replay/format.ts';
import { readReplay } from '../../replay/freeze-tag/index.ts';
import { secondsText } from '../../replay/freeze-tag/trial-run.ts';
import { TICKS_PER_SECOND, toUnits } from '../../sim/math/fixed.ts';
import { RUNNER } from '../../sim/modes/time-trial/index.ts';
import { createFrame } from '../../view/frame.ts';
import type { Hat } from '../../view/outfits.ts';
import type { Action } from '../input/bindings.ts';
import { keyLabel } from '../input/key-labels.ts';
import { TouchLayer } from '../input/touch.tsx';
import { MousePrompt } from '../match/hint.tsx';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { Button } from '../ui/button.tsx';
import { download, useDroppedFiles } from '../ui/files.ts';
import { Attempt } from './attempt.ts';
import { countMedals } from './bests.ts';
import { Clock, Speedometer, type Split, Tip } from './gauges.tsx';
import { type Ghost, ghostOf, seatOfGhost, withGhosts } from './ghost.ts';
import { PRIZES } from './medals.tsx';
import { titleOf } from './menu.tsx';
import { bestFile, bestGhost, keepIfBest } from './records.ts';
import { Offers, type Result, ResultCard } from './result.tsx';

const TICK_MS = 1000 / TICKS_PER_SECOND;
const TOUCH_BUTTONS = { jump: 'Jump', slide: 'Slide' };
/** As in most racing games. It gives way to an action that is bound to it. */
const RESTART_KEY = 'KeyR';

export interface Exits {
  showCourses(): void;
  openFiles(files: File[], closed: AbortSignal): void;
}

/** Attempts at one course, against the ghosts of the player's best run and of a friend's. */
export class RaceScreen implements Screen {
  readonly content: ComponentChild;
  private readonly frame = createFrame();
  private readonly closing = new AbortController();
  private readonly ticks = signal(0);
  private readonly speed = signal(0);
  private readonly split = signal<Split | undefined>(undefined);
  private readonly state = signal<Attempt['state'] | 'loading'>('loading');
  private readonly result = signal<Result | undefined>(undefined);
  private readonly isPaused = signal(false);
  private attempt: Attempt;
  private best: Ghost | undefined;
  /** Split times are measured against the first. */
  private ghosts: Ghost[] = [];
  private owedMs = 0;

  constructor(
    private readonly shell: Shell,
    private readonly exits: Exits,
    private readonly course: string,
    private readonly friend?: Ghost,
  ) {
    const Overlay = () => this.overlay();
    this.content = <Overlay />;
    this.attempt = new Attempt(course, shell.settings.current.name);
    this.best = bestGhost(course);
    Object.assign(this.frame, { camera: 'play', seat: RUNNER });
  }

  async open(): Promise<void> {
    const { controls, view } = this.shell;
    const { signal } = this.closing;
    this.setPaused(false);
    await view.setLevel(loadCourse(this.course));
    if (signal.aborted) return;
    controls.mouse.onEscape = () => this.setPaused(true);
    controls.onPress = (action) => this.press(action);
    addEventListener('keydown', (event) => this.pressKey(event), { signal });
    addEventListener('blur', () => this.state.value === 'running' && this.setPaused(true), { signal });
    this.restart();
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { frame } = this;
    const { controls, view } = this.shell;
    if (this.state.value === 'loading') return;
    frame.speed = this.isPaused.value ? 0 : 1;
    for (this.owedMs += elapsedMs * frame.speed; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) this.tick();
    const { world } = this.attempt;
    const fraction = this.owedMs / TICK_MS;
    view.draw(Object.assign(frame, { nowMs, fraction, yaw: controls.yaw, pitch: controls.pitch }));
    this.ticks.value = world.trial.ticks;
    this.speed.value = Math.round(toUnits(world.players[RUNNER].velocity.flatLength()));
  }

  back(): void {
    if (this.result.value || this.state.value === 'loading') this.exits.showCourses();
    else this.setPaused(!this.isPaused.value);
  }

  browserBack(): void {
    this.exits.showCourses();
  }

  close(): void {
    const { controls } = this.shell;
    this.closing.abort();
    controls.mouse.onEscape = controls.onPress = () => {};
  }

  private tick(): void {
    const { attempt } = this;
    const { world } = attempt;
    const { controls, view } = this.shell;
    const { gatesPassed: gate } = world.trial;
    controls.takeCommand(attempt.command);
    attempt.advance();
    withGhosts(world, this.ghosts, () => {
      view.predicted(world);
      view.confirmed(world);
    });
    const { ticks, gatesPassed } = world.trial;
    const [rival] = this.ghosts;
    if (gatesPassed > gate)
      this.split.value = { gate: gatesPassed, ticks, behind: rival && ticks - rival.splits[gate] };
    if (attempt.state === this.state.value) return;
    this.state.value = attempt.state;
    if (attempt.state === 'finished') this.finish();
    if (attempt.state === 'failed') this.restart();
  }

  private restart(): void {
    const { controls, view, settings } = this.shell;
    const { friend, best } = this;
    this.attempt = new Attempt(this.course, settings.current.name);
    this.ghosts = [friend, best].filter((ghost) => ghost !== undefined);
    this.frame.names = Object.assign(
      [],
      ...this.ghosts.map((ghost, nth) => ({
        [seatOfGhost(nth)]: ghost === best ? 'Your best' : ghost.runner,
      })),
    );
    this.split.value = this.result.value = undefined;
    this.state.value = 'waiting';
    controls.yaw = controls.pitch = 0;
    view.reset(this.attempt.world);
    // Keys that are held stay held, so that the next run can begin at once.
    if (!controls.enabled) this.setPaused(false);
  }

  private finish(): void {
    const { best, friend } = this;
    const file = this.attempt.toBytes();
    const run = ghostOf(readReplay(file));
    const before = countMedals() ?? 0;
    if (keepIfBest(file)) this.best = run;
    const medals = countMedals() ?? 0;
    const wonHat = PRIZES.findLast(([, needed]) => needed > before && needed <= medals)?.[0] as
      | Hat
      | undefined;
    this.shell.controls.enabled = false;
    this.result.value = { run, best, friend, wonHat };
  }

  private press(action: Action): void {
    const { controls, settings } = this.shell;
    if (action === 'respawn') {
      controls.cancel(action);
      this.restart();
    }
    if (action === 'shoulder') settings.change({ leftShoulder: !settings.current.leftShoulder });
    if (action === 'firstPerson') settings.change({ firstPerson: !settings.current.firstPerson });
  }

  private pressKey({ code, repeat, ctrlKey, metaKey }: KeyboardEvent): void {
    const { controls, isSettingsOpen } = this.shell;
    const action = controls.actionOf(code);
    const isRestart = action ? action === 'respawn' && !controls.enabled : code === RESTART_KEY;
    if (isRestart && !repeat && !ctrlKey && !metaKey && !isSettingsOpen.value) this.restart();
  }

  private setPaused(isPaused: boolean): void {
    const { controls } = this.shell;
    this.isPaused.value = isPaused;
    controls.enabled = !isPaused;
    if (!isPaused) controls.capture();
  }

  private saveBest(): void {
    const file = bestFile(this.course);
    if (file && this.best)
      download(`${this.course}-${secondsText(this.best.ticks)}${REPLAY_EXTENSION}`, new Blob([file]));
  }

  private card(): ComponentChild {
    const { shell, exits } = this;
    const result = this.result.value;
    const others = [
      ...(this.best ? [{ label: 'Save best run', run: () => this.saveBest() }] : []),
      { label: 'Courses', run: exits.showCourses },
    ];
    const advice = this.best && <p class="muted">A friend can race your saved run.</p>;
    if (result) {
      const again = { label: 'Again', look: 'primary', run: () => this.restart() };
      return (
        <ResultCard result={result} settings={shell.settings} offers={[again, ...others]}>
          {advice}
        </ResultCard>
      );
    }
    const offers = [
      { label: 'Resume', look: 'primary', run: () => this.setPaused(false) },
      { label: 'Restart', run: () => this.restart() },
      { label: 'Settings', run: shell.openSettings },
      ...others,
    ];
    return (
      <section class="panel trial-result">
        <h2>Paused</h2>
        <Offers offers={offers} delayMs={0} />
        {advice}
      </section>
    );
  }

  private overlay(): ComponentChild {
    useDroppedFiles({ replays: (files) => this.exits.openFiles(files, this.closing.signal) });
    const { controls } = this.shell;
    const { world } = this.attempt;
    const state = this.state.value;
    if (state === 'loading')
      return (
        <div class="screen opaque trial">
          <h2>Setting out the gates…</h2>
        </div>
      );
    if (this.result.value || this.isPaused.value) return <div class="screen trial">{this.card()}</div>;
    const [rival] = this.ghosts;
    const restartKey =
      controls.device === 'keyboard' && !controls.actionOf(RESTART_KEY)
        ? keyLabel(RESTART_KEY)
        : controls.label('respawn');
    return (
      <div class="match trial">
        <TouchLayer controls={controls} buttons={TOUCH_BUTTONS} />
        <div class="corner">
          <Button look="small" onClick={() => this.setPaused(true)}>
            Menu
          </Button>
          <Button
            look="small accent"
            onClick={({ currentTarget }) => {
              // Or Jump would press it again.
              currentTarget.blur();
              this.restart();
            }}
          >
            Restart
          </Button>
        </div>
        {state !== 'waiting' && (
          <Clock ticks={this.ticks} split={this.split} gates={world.level.data.gates?.length ?? 0} />
        )}
        <Speedometer speed={this.speed} rules={world.rules} />
        {controls.device !== 'touch' && (
          <p class="bar restart-key">
            <kbd>{restartKey}</kbd> restart
          </p>
        )}
        {state === 'waiting' && (
          <div class="briefing-line">
            <p class="bar">
              <b>
                {rival
                  ? `Beat ${rival === this.best ? 'your best' : rival.runner}: ${secondsText(rival.ticks)}`
                  : `${titleOf(this.course)}: run through the green gates`}
              </b>
              <span>The clock starts when you move.</span>
              <Tip medals={this.best?.medals ?? 0} controls={controls} />
            </p>
            <MousePrompt controls={controls} />
          </div>
        )}
      </div>
    );
  }
}
