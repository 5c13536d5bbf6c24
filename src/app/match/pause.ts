import { invitePanel } from '../lobby/invite.ts';
import { Roster } from '../lobby/roster.ts';
import type { Session } from '../play/session.ts';
import type { Screen } from '../screen.ts';
import { openSettings } from '../settings/dialog.ts';
import { button, el } from '../ui/dom.ts';
import { fullscreenButton } from '../ui/fullscreen.ts';

interface MatchActions {
  resume(): void;
  saveReplay(): void;
  flipDiagnostics(): void;
  respawn(): void;
}

export function pauseMenu(session: Session, actions: MatchActions): Screen {
  const { room, shell, invitation, news } = session;
  const showing = new AbortController();
  const menu = el(
    'section',
    'panel menu',
    el(
      'header',
      {},
      el('h2', {}, invitation ? 'Menu' : 'Paused'),
      invitation && el('p', 'muted', 'The match goes on.'),
    ),
    button('Resume', actions.resume, 'primary big'),
    room.isCoordinator && button(invitation ? 'Back to lobby' : 'Change match', () => room.returnToLobby()),
    button('Settings', () => openSettings(shell.settings)),
    el(
      'div',
      'extras',
      fullscreenButton('small'),
      button('Save replay', actions.saveReplay, 'small'),
      button('Diagnostics', actions.flipDiagnostics, 'small'),
      button('Respawn', actions.respawn, 'small'),
    ),
    news.report && button('Save desync report', () => news.saveReport(), 'small'),
    button('Leave', () => room.leave(), 'danger'),
  );
  const people =
    invitation &&
    el(
      'div',
      'stack',
      invitePanel(invitation),
      el('section', 'panel players', new Roster(session, showing.signal).element),
    );
  return {
    element: el('div', 'screen pause', el('div', 'board', menu, people)),
    close: () => showing.abort(),
  };
}
