import { isArenaName } from '../../level/arenas/index.ts';
import type { Session } from '../play/session.ts';
import type { Screen } from '../screen.ts';
import { openSettings } from '../settings/dialog.ts';
import { nameField } from '../settings/name-field.ts';
import { button, el } from '../ui/dom.ts';
import { invitePanel } from './invite.ts';
import { matchOptions } from './options.ts';
import { Roster } from './roster.ts';

export function lobbyScreen(session: Session): Screen {
  const { room, shell, invitation, chat } = session;
  const showing = new AbortController();
  const options = matchOptions(session, showing.signal);
  const roster = new Roster(session, showing.signal);
  const start = button('Start match', () => session.start(), 'primary big');
  const waiting = el('p', 'bar waiting', 'Waiting for the host to start…');
  start.autofocus = true;

  function update(): void {
    const { level } = session.choices;
    start.hidden = !room.isCoordinator;
    waiting.hidden = room.isCoordinator;
    options.update();
    if (level.hash !== null) session.levels.prefetch(level);
    else if (isArenaName(level.name)) shell.backdrop.setArena(level.name);
  }
  const stopListening = room.on('change', update);
  update();

  const name = nameField(shell.settings, () => room.rename(shell.settings.current.name), room.me?.name);
  const element = el(
    'div',
    'screen lobby',
    el(
      'div',
      invitation ? 'board' : 'board solo',
      invitation && invitePanel(invitation),
      el('section', 'panel players', roster.element),
      options.element,
      invitation && el('section', 'panel talk', name, chat.element),
      el(
        'footer',
        'row',
        button('Leave', () => room.leave()),
        button('Settings', () => openSettings(shell.settings)),
        el('span', 'grow'),
        start,
        waiting,
      ),
    ),
  );
  const close = () => {
    stopListening();
    showing.abort();
  };
  return { element, close };
}
