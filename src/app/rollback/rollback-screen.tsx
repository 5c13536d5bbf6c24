// "See the rollback". The page loads this on demand.

import './rollback.css';
import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Strip } from '../../api/devtools.ts';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { Button } from '../ui/button.tsx';
import { Slider, Toggle } from '../ui/fields.tsx';
import { captionOf, TITLES } from './captions.ts';
import { buildCourt } from './court.ts';
import { Demo, Peer, SLOW, STEPS } from './demo.ts';
import { Pane } from './pane.ts';

const ROUND_TRIP = { min: 0, max: 500, step: 20, format: (value: number) => `${value} ms` };
const LOSS = { min: 0, max: 50, step: 5, format: (value: number) => `${value}%` };
type Move = 'left' | 'right' | 'fire';
const KEYS: Record<string, Move> = {
  KeyA: 'left',
  ArrowLeft: 'left',
  KeyD: 'right',
  ArrowRight: 'right',
  KeyW: 'fire',
  ArrowUp: 'fire',
};

const level = buildCourt();

/** Holds elements that are not Preact's. */
function Slot({ name, nodes }: { name: string; nodes: Node[] }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(...nodes), []);
  return <div class={name} ref={host} />;
}

class RollbackScreen implements Screen {
  readonly content: ComponentChild;
  private readonly demo = new Demo(level.physics);
  private readonly panes: Pane[];
  private readonly showing = new AbortController();
  /** The demonstration keeps plain fields. This changes whenever what is shown of them does. */
  private readonly shown = signal('');
  /** By key or finger. A press is kept until a frame has seen it. */
  private readonly held = new Map<string | number, Move>();
  private readonly pressed = new Set<Move>();
  private isReady = false;

  constructor(private readonly shell: Shell) {
    const Page = () => this.page();
    this.panes = [Peer.You, Peer.Pip].map((peer) => new Pane(this.demo, peer, shell.view.settings));
    this.content = <Page />;
  }

  async open(): Promise<void> {
    const { signal } = this.showing;
    const onKeyDown = (event: KeyboardEvent) => {
      const isSliding = event.code.startsWith('Arrow') && (event.target as Element).matches('[type=range]');
      if (!KEYS[event.code] || isSliding || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.hold(event.code, KEYS[event.code]);
    };
    addEventListener('keydown', onKeyDown, { signal });
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, ({ pointerId }) => this.held.delete(pointerId), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
    for (const pane of this.panes) if (!signal.aborted) await pane.load(level);
    this.isReady = true;
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { demo, pressed } = this;
    if (!this.isReady) return;
    const moves = new Set([...pressed, ...this.held.values()]);
    const tickOf = () => demo.roomOf(Peer.You).match?.tick;
    const tick = tickOf();
    demo.input.way = Number(moves.has('right')) - Number(moves.has('left'));
    demo.input.fires = moves.has('fire');
    demo.advance(elapsedMs);
    if (tickOf() !== tick || demo.lab.isPaused) pressed.clear();
    for (const pane of this.panes) pane.draw(nowMs);
    this.refresh();
  }

  back(): void {
    this.shell.showTitle();
  }

  close(): void {
    this.showing.abort();
    for (const pane of this.panes) pane.close();
  }

  private hold(by: string | number, move: Move): void {
    this.held.set(by, move);
    this.pressed.add(move);
  }

  private refresh(): void {
    const { demo } = this;
    const { link, waits, claims, beams, lab } = demo;
    this.shown.value = JSON.stringify([captionOf(demo), link, waits, claims, beams, lab.isPaused, lab.speed]);
  }

  /** Makes a handler that shows its change at once. */
  private changing<Value>(change: (value: Value) => unknown) {
    return (value: Value) => {
      change(value);
      this.refresh();
    };
  }

  private page(): ComponentChild {
    const { demo } = this;
    const at = STEPS.indexOf(demo.step);
    const next = STEPS[at + 1];
    void this.shown.value;
    return (
      <div class="screen rollback">
        <header class="row">
          <Button look="small" onClick={() => this.back()}>
            Title screen
          </Button>
          <h1 class="grow">See the rollback</h1>
          <nav class="row" aria-label="Steps">
            {STEPS.map((step, index) => (
              <Button
                key={step}
                look="small"
                aria-label={TITLES[step]}
                aria-pressed={index === at}
                onClick={this.changing(() => demo.goTo(step))}
              >
                {index + 1} <span>{TITLES[step]}</span>
              </Button>
            ))}
          </nav>
        </header>
        <section class="caption">
          <p aria-live="polite">
            <b>{TITLES[demo.step]}.</b> {captionOf(demo)}
          </p>
          <Button look="primary" autofocus onClick={this.changing(() => demo.goTo(next ?? STEPS[0]))}>
            {next ? 'Next' : 'Restart'}
          </Button>
        </section>
        <Slot name="panes" nodes={this.panes.map((pane) => pane.element)} />
        <Slot name="key" nodes={[Strip.legend()]} />
        {demo.step === 'try' && this.experiments()}
        {this.controls()}
      </div>
    );
  }

  private controls(): ComponentChild {
    const { lab } = this.demo;
    const holding = (move: Move, label: string, text: string, key: string) => (
      <Button
        look="small hold"
        aria-label={label}
        onPointerDown={({ pointerId }) => this.hold(pointerId, move)}
        onClick={({ detail }) => detail === 0 && this.pressed.add(move)}
      >
        {text} <kbd>{key}</kbd>
      </Button>
    );
    const setSlow = (isSlow: boolean) => Object.assign(lab, { speed: isSlow ? SLOW : 1 });
    return (
      <div class="row controls">
        {holding('left', 'Run left', '←', 'A')}
        {holding('right', 'Run right', '→', 'D')}
        {holding('fire', 'Fire', 'Fire', 'W')}
        <span class="grow" />
        <Toggle label="Slow motion" value={lab.speed < 1} onChange={this.changing(setSlow)} />
        <Button look="small" onClick={this.changing(() => Object.assign(lab, { isPaused: !lab.isPaused }))}>
          {lab.isPaused ? 'Resume' : 'Pause'}
        </Button>
        <Button look="small" onClick={this.changing(() => lab.step())}>
          One tick
        </Button>
      </div>
    );
  }

  private experiments(): ComponentChild {
    const { demo } = this;
    const { link, beams } = demo;
    const flip = (key: 'waits' | 'claims') =>
      this.changing((value: boolean) => Object.assign(demo, { [key]: value, beams: { fired: 0, hit: 0 } }));
    const set = (key: keyof typeof link) => this.changing((value: number) => demo.setLink({ [key]: value }));
    return (
      <div class="row experiments">
        <Toggle label="Wait for input" value={demo.waits} onChange={flip('waits')} />
        <Toggle label="Hit claims" value={demo.claims} onChange={flip('claims')} />
        <output>
          Beams that hit: {beams.hit} of {beams.fired}
        </output>
        <Slider label="Round trip" {...ROUND_TRIP} value={link.roundTripMs} onChange={set('roundTripMs')} />
        <Slider label="Loss" {...LOSS} value={link.lossPercent} onChange={set('lossPercent')} />
      </div>
    );
  }
}

export function openRollback(shell: Shell): Promise<void> {
  const screen = new RollbackScreen(shell);
  shell.show(screen);
  return screen.open();
}
