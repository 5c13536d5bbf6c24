// The lesson for a first-time player. The page loads this on demand.

import './lesson.css';
import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { TICK_MS } from '../../sim/math/fixed.ts';
import { createFrame } from '../../view/frame.ts';
import { attackButtons, TOUCH_BUTTONS, TouchLayer } from '../input/touch.tsx';
import { MousePrompt } from '../match/hint.tsx';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { Button, type Offer } from '../ui/button.tsx';
import { Coach } from './coach.tsx';
import { Course, hasReached, Seat, type Task } from './course.ts';
import { buildField } from './field.ts';

/** The first-time hints that the lesson stands in for. */
const TAUGHT = ['move', 'thaw', 'slide'] as const;
/** Jump also presses buttons, and the last task ends with it held. */
const SETTLE_MS = 700;

const level = buildField();

function Card({ title, text, offers }: { title: string; text: string; offers: Offer[] }) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const timer = setTimeout(() => panel.current?.querySelector('button')?.focus(), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="screen pause lesson">
      <section class="panel message" ref={panel}>
        <span class="face waddling" />
        <h2>{title}</h2>
        <p>{text}</p>
        <div class="row">
          {offers.map(({ label, look, run }) => (
            <Button key={label} look={look} onClick={run}>
              {label}
            </Button>
          ))}
        </div>
      </section>
    </div>
  );
}

class LessonScreen implements Screen {
  readonly content: ComponentChild;
  private readonly course = new Course(level.physics);
  private readonly frame = createFrame();
  private readonly task = signal(this.course.task);
  private readonly state = signal(this.course.state);
  private readonly speed = signal(0);
  private readonly isPaused = signal(false);
  private isReady = false;
  private isClosed = false;
  private owedMs = 0;

  constructor(
    private readonly shell: Shell,
    private readonly practise: () => void,
  ) {
    const Overlay = () => this.overlay();
    this.content = <Overlay />;
    Object.assign(this.frame, { camera: 'play', seat: Seat.Pupil });
  }

  async open(): Promise<void> {
    const { controls, view } = this.shell;
    controls.yaw = controls.pitch = 0;
    controls.mouse.onEscape = () => this.setPaused(true);
    this.setPaused(false);
    await view.setLevel(level);
    if (this.isClosed) return;
    view.reset(this.course.world);
    this.isReady = true;
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { course, frame } = this;
    const { controls, view } = this.shell;
    if (!this.isReady) return;
    frame.speed = this.isPaused.value ? 0 : 1;
    for (this.owedMs += elapsedMs * frame.speed; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) {
      controls.takeCommand(course.command);
      view.aim(Seat.Pupil, course.command, course.world.game.tick);
      course.advance();
      view.predicted(course.world);
      view.confirmed(course.world);
    }
    Object.assign(frame, {
      nowMs,
      fraction: this.owedMs / TICK_MS,
      yaw: controls.yaw,
      pitch: controls.pitch,
    });
    view.keyLabels = { ...view.keyLabels, tag: controls.label('tag') };
    view.draw(frame);
    const { assists, tagsInReach, autoFires } = controls.aimOptions;
    controls.watch(view.sight, elapsedMs, {
      // Beams that fired by themselves would keep the tag on its cooldown.
      assists: assists && course.task !== 'tag',
      // Until its task a tag is barred, and must not take the place of a beam.
      tagsInReach: tagsInReach && hasReached(course.task ?? 'tag', 'tag'),
      autoFires,
    });
    if (this.task.value && !course.task) this.finish();
    this.task.value = course.task;
    this.state.value = course.state;
    if (course.task === 'hop') this.speed.value = Math.round(course.speed / 10) * 10;
  }

  back(): void {
    if (this.task.value) this.setPaused(!this.isPaused.value);
    else this.shell.showTitle();
  }

  browserBack(): void {
    this.shell.showTitle();
  }

  close(): void {
    this.isClosed = true;
    this.shell.controls.mouse.onEscape = () => {};
  }

  private setPaused(isPaused: boolean): void {
    const { controls } = this.shell;
    this.isPaused.value = isPaused;
    controls.enabled = !isPaused;
    if (!isPaused) controls.capture();
  }

  private finish(): void {
    const { controls, settings } = this.shell;
    controls.enabled = false;
    settings.change({ learned: [...new Set([...settings.current.learned, ...TAUGHT])] });
  }

  private overlay(): ComponentChild {
    const { controls } = this.shell;
    const { runSpeed, slideDiveSpeed } = this.course.world.rules;
    const task = this.task.value;
    const leave = () => this.shell.showTitle();
    if (!task) {
      const offers = [
        { label: 'Practice', look: 'mint', run: this.practise },
        { label: 'Title screen', run: leave },
      ];
      const text = 'Freeze the other team, and thaw your own. Try it on the bots.';
      return <Card key="done" title="You are ready!" text={text} offers={offers} />;
    }
    if (this.isPaused.value) {
      const offers = [
        { label: 'Resume', look: 'primary', run: () => this.setPaused(false) },
        { label: 'Skip lesson', run: leave },
      ];
      return (
        <Card key="paused" title="Paused" text="The lesson stays on the title screen." offers={offers} />
      );
    }
    const { jump, slide } = TOUCH_BUTTONS;
    const attacks = attackButtons(
      this.course.world.rules,
      controls.aimOptions.autoFires,
      controls.isInReach.value,
    );
    // An attack's button appears with its task.
    const buttons = Object.entries({ ...attacks, jump, slide }).filter(([action]) =>
      hasReached(task, action as Task),
    );
    return (
      <div class="match lesson">
        <TouchLayer controls={controls} buttons={Object.fromEntries(buttons)} />
        <div class="corner">
          <Button look="small" onClick={leave}>
            Skip lesson
          </Button>
        </div>
        {(controls.device === 'gamepad' || controls.mouse.hasLock.value) && (
          <p class="bar skip">
            <kbd>{controls.device === 'gamepad' ? 'Start' : 'Esc'}</kbd> pause or skip
          </p>
        )}
        <Coach task={task} state={this.state.value} controls={controls} />
        <div class="prompts">
          <MousePrompt controls={controls} />
          {task === 'hop' && (
            <label class={this.speed.value > runSpeed ? 'bar speed fast' : 'bar speed'}>
              Speed <progress max={slideDiveSpeed} value={this.speed.value} />
            </label>
          )}
        </div>
      </div>
    );
  }
}

/** `practise` is where the lesson leads. */
export function openLesson(shell: Shell, practise: () => void): Promise<void> {
  const screen = new LessonScreen(shell, practise);
  shell.show(screen);
  return screen.open();
}
