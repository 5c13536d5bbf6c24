import { useLayoutEffect, useRef } from 'preact/hooks';
import { modeOf } from '../../sim/modes/index.ts';
import type { Rules } from '../../sim/rules.ts';
import { AddPlayer } from '../lobby/add-player.tsx';
import { ChatSwitch } from '../lobby/chat-box.tsx';
import { InvitePanel } from '../lobby/invite.tsx';
import { RoomName } from '../lobby/lobby.tsx';
import { Roster } from '../lobby/roster.tsx';
import type { RoomModel } from '../play/room-model.ts';
import { Table } from '../results/table.tsx';
import { Button } from '../ui/button.tsx';
import { Toggle } from '../ui/fields.tsx';
import { FullscreenButton } from '../ui/fullscreen.tsx';

export interface MenuActions {
  resume(): void;
  openSettings(): void;
  saveReplay(): void;
  flipDiagnostics(): void;
  respawn(): void;
}

interface MenuProps {
  model: RoomModel;
  actions: MenuActions;
  rules?: Rules;
  isOver?: boolean;
  /** A mouse or a trackpad, which a browser cannot tell apart. */
  hasPointer?: boolean;
}

export function PauseMenu({ model, actions, rules, isOver, hasPointer }: MenuProps) {
  const { room, invitation, news, facts, settings } = model;
  const resume = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => resume.current?.focus(), []);
  return (
    <div class="screen pause">
      <div class="board">
        <section class="panel menu">
          <header>
            <h2>{invitation || isOver ? 'Menu' : 'Paused'}</h2>
            <p class="muted">
              {isOver
                ? 'The match is over, and the vote is open.'
                : `${invitation ? 'The match goes on. ' : ''}${rules ? modeOf(rules).summary : ''}`}
            </p>
          </header>
          <Button ref={resume} look="primary big" onClick={actions.resume}>
            {isOver ? 'Back to the vote' : 'Resume'}
          </Button>
          {facts.isHost && (
            <Button onClick={() => room.returnToLobby()}>
              {invitation ? 'Back to lobby' : 'Change match'}
            </Button>
          )}
          <Button onClick={actions.openSettings}>Settings</Button>
          {hasPointer && !isOver && (
            <Toggle
              label="Aim help for a trackpad"
              value={settings.current.trackpadAimHelp}
              onChange={(trackpadAimHelp) => settings.change({ trackpadAimHelp })}
            />
          )}
          <div class="extras">
            {!invitation && <AddPlayer model={model} />}
            <FullscreenButton />
            <Button look="small" onClick={actions.saveReplay}>
              Save replay
            </Button>
            <Button look="small" onClick={actions.flipDiagnostics}>
              Diagnostics
            </Button>
            {facts.me?.seat !== null && !isOver && (
              <Button look="small" onClick={actions.respawn}>
                Respawn
              </Button>
            )}
          </div>
          {news.report.value && (
            <Button look="small" onClick={() => news.saveReport()}>
              Save desync report
            </Button>
          )}
          <Button look="danger" onClick={() => room.leave()}>
            Leave
          </Button>
        </section>
        {invitation && (
          <div class="stack">
            <section class="panel">
              <RoomName model={model} />
              {facts.isHost && <ChatSwitch model={model} />}
            </section>
            <InvitePanel invitation={invitation} />
            <Roster model={model}>
              <Table model={model} />
            </Roster>
          </div>
        )}
      </div>
    </div>
  );
}
