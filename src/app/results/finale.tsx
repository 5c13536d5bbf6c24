// What follows a match: its last freeze in slow motion, then the podium, the summary and the vote.
// The page loads this on demand.

import './finale.css';
import './summary.css';
import './ballot.css';
import { signal } from '@preact/signals';
import { type ComponentChild, createRef } from 'preact';
import type { MatchView } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import { NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { createFrame } from '../../view/frame.ts';
import type { GameView } from '../../view/game-view.ts';
import type { RoomModel } from '../play/room-model.ts';
import { Button } from '../ui/button.tsx';
import { Sentence } from '../ui/words.tsx';
import { LastFreeze } from './last-freeze.ts';
import { resultOf } from './result.ts';
import { Summary } from './summary.tsx';
import { useLateFocus } from './use-late-focus.ts';
import { Vote } from './vote.ts';

function Letterbox({ shot, onSkip }: { shot?: LastFreeze; onSkip(): void }) {
  const skip = useLateFocus(true);
  const victim = { user: shot?.victim ?? '' };
  return (
    <div class="last-freeze">
      <header>
        <h2>The last freeze</h2>
      </header>
      <footer>
        <p class="grow">
          {shot && (
            <Sentence
              words={shot.attacker ? [{ user: shot.attacker }, ' froze ', victim] : [victim, ' froze']}
            />
          )}
        </p>
        <Button ref={skip} look="small" onClick={onSkip}>
          Skip
        </Button>
      </footer>
    </div>
  );
}

/** It has the view to itself until it is closed. */
export class Finale {
  readonly content: ComponentChild;
  private readonly showing = new AbortController();
  private readonly scene = signal<'searching' | LastFreeze | 'podium'>('searching');
  private readonly frame = createFrame();
  private readonly podium = createRef<HTMLDivElement>();
  private readonly world: World;

  constructor(
    private readonly view: GameView,
    model: RoomModel,
    match: MatchView<Match>,
    replayBytes: Uint8Array,
  ) {
    const { signal: until } = this.showing;
    const { world } = match.confirmed;
    const result = resultOf(match.confirmed, [...model.facts.members, ...model.choices.series.table]);
    const vote = new Vote(model, match, result, until);
    this.world = world.over(world.words.slice());
    this.frame.seat = result.players.find(({ id }) => id && id === model.facts.me?.id)?.seat ?? NONE;
    this.frame.names = result.players.map(({ name }) => name);
    const Scene = () => {
      const scene = this.scene.value;
      if (scene === 'podium') return <Summary {...{ model, result, vote }} podium={this.podium} />;
      return <Letterbox shot={scene === 'searching' ? undefined : scene} onSkip={() => this.skip()} />;
    };
    this.content = <Scene />;
    void LastFreeze.find(replayBytes, world.level, view, until)
      .catch(reportError)
      .then((shot) => {
        if (shot && this.scene.value === 'searching') this.scene.value = shot;
        else this.skip();
      });
  }

  /** While the last freeze is being looked for, the match's last picture stays. */
  draw(elapsedMs: number, nowMs: number): void {
    const scene = this.scene.value;
    if (scene === 'podium') this.drawPodium(nowMs);
    else if (scene !== 'searching') {
      scene.advance(elapsedMs);
      scene.frame.nowMs = nowMs;
      this.view.draw(scene.frame);
      if (scene.isOver) this.skip();
    }
  }

  /** Goes on to the podium. Returns false if it is there already. */
  skip(): boolean {
    if (this.scene.value === 'podium' || this.showing.signal.aborted) return false;
    this.view.reset(this.world);
    this.scene.value = 'podium';
    return true;
  }

  close(): void {
    this.showing.abort();
  }

  private drawPodium(nowMs: number): void {
    const { frame } = this;
    const box = this.podium.current?.getBoundingClientRect();
    if (!box) return;
    const podium = {
      left: box.left / innerWidth,
      top: box.top / innerHeight,
      width: box.width / innerWidth,
      height: box.height / innerHeight,
    };
    this.view.draw(Object.assign(frame, { nowMs, podium }));
  }
}
