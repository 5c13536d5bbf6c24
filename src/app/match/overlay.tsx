import { signal } from '@preact/signals';
import { type ComponentChild, createRef } from 'preact';
import type { Rules } from '../../sim/rules.ts';
import type { GameView } from '../../view/game-view.ts';
import type { Controls } from '../input/controls.ts';
import { EmoteWheel } from '../input/emotes.tsx';
import { Key } from '../input/key.tsx';
import { attackButtons, TOUCH_BUTTONS, TouchLayer } from '../input/touch.tsx';
import { ChatBox } from '../lobby/chat-box.tsx';
import type { RoomModel } from '../play/room-model.ts';
import { Button } from '../ui/button.tsx';
import { Diagnostics } from './diagnostics.tsx';
import { Briefing, Hint, MousePrompt } from './hint.tsx';
import type { Hints } from './hints.ts';
import { LateBadge } from './late-badge.tsx';
import { type MenuActions, PauseMenu } from './pause.tsx';

/** Which of the things over a match are open. */
export class Panels {
  readonly menu = signal(false);
  readonly diagnostics = signal(false);
  /** A tap is too short to hold the scores up, so on a touch screen they stay until the next one. */
  readonly scores = signal(false);
  /** What follows the match, once it is over. */
  readonly finale = signal<ComponentChild>(null);
  /** A ghost and a spectator have a use for every attack button, whichever attacks the mode has. */
  readonly isAlive = signal(false);
  readonly canSwap = signal(false);
  readonly briefing = signal(true);
  readonly chatInput = createRef<HTMLInputElement>();

  flip(panel: 'diagnostics' | 'scores'): void {
    this[panel].value = !this[panel].value;
  }
}

export interface MatchActions extends MenuActions {
  openMenu(): void;
  openChat(): void;
}

interface OverlayProps {
  model: RoomModel;
  controls: Controls;
  view: GameView;
  panels: Panels;
  hints: Hints;
  rules: Rules;
  actions: MatchActions;
  countFrames(): number;
}

/** At the side, clear of the crosshair and of the player's own penguin. */
function Notes({ model, controls, panels, hints, rules }: OverlayProps) {
  const lesson = hints.lesson.value;
  return (
    <div class="notes">
      {panels.briefing.value && <Briefing rules={rules} />}
      {lesson && <Hint key={lesson} {...{ lesson, controls, rules }} />}
      {model.invitation && (
        <ChatBox
          chat={model.chat}
          isOff={!model.choices.isChatOn}
          inputRef={panels.chatInput}
          onSent={() => panels.chatInput.current?.blur()}
        />
      )}
    </div>
  );
}

function Prompts({ model, controls }: OverlayProps) {
  return (
    <div class="prompts">
      <LateBadge model={model} />
      <MousePrompt controls={controls} />
      {model.facts.me?.seat === null && (
        <p class="watching bar">
          Watching · <Key controls={controls} action="beam" /> follow the next player ·{' '}
          <Key controls={controls} action="snowball" /> fly
        </p>
      )}
    </div>
  );
}

function TouchControls({ controls, panels, rules }: OverlayProps) {
  const buttons = {
    ...TOUCH_BUTTONS,
    ...(panels.isAlive.value &&
      attackButtons(rules, controls.aimOptions.autoFires, controls.isInReach.value)),
    tag: panels.canSwap.value && TOUCH_BUTTONS.tag,
    scores: undefined,
  };
  return <TouchLayer controls={controls} buttons={buttons} />;
}

/** Everything that lies over the 3D view and its HUD during a match. */
export function MatchOverlay(props: OverlayProps) {
  const { model, controls, view, panels, actions, rules, countFrames } = props;
  const split = model.splitScreen.value;
  return (
    <div class="match">
      {split && !panels.finale.value && <split.Overlay />}
      <TouchControls {...props} />
      <Prompts {...props} />
      {panels.finale.value}
      <EmoteWheel controls={controls} />
      <div class="corner">
        <Button look="small" onClick={actions.openMenu}>
          Menu
        </Button>
        {model.invitation && model.choices.isChatOn && (
          <Button look="small" onClick={actions.openChat}>
            Chat
          </Button>
        )}
      </div>
      {controls.device === 'touch' && (
        <div class="corner right">
          <Button
            look="small"
            data-mode="Scores"
            aria-pressed={panels.scores.value}
            onClick={() => panels.flip('scores')}
          >
            Scores
          </Button>
        </div>
      )}
      <Notes {...props} />
      {panels.menu.value && (
        <PauseMenu
          {...{ model, actions, rules }}
          hasPointer={controls.device === 'keyboard'}
          isOver={panels.finale.value != null}
        />
      )}
      {panels.diagnostics.value && (
        <Diagnostics
          room={model.room}
          view={view}
          countFrames={countFrames}
          onSaveReplay={actions.saveReplay}
          onSaveReport={model.news.report.value ? () => model.news.saveReport() : undefined}
          onClose={actions.flipDiagnostics}
        />
      )}
    </div>
  );
}
