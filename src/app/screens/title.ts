import { parseRoomCode } from '../../net/room-code.ts';
import { enterRoom, startPractice } from '../play/enter.ts';
import type { Screen } from '../screen.ts';
import { openSettings } from '../settings/dialog.ts';
import { nameField } from '../settings/name-field.ts';
import type { Shell } from '../shell.ts';
import { button, el, onFilesDropped } from '../ui/dom.ts';
import { fullscreenButton } from '../ui/fullscreen.ts';
import { notify } from '../ui/notices.ts';

const BAD_CODE = 'A room code is six letters and digits, like K7M2QX.';

/** Kept, so that after a wrong code there is only the slip to fix. */
let typedCode = '';

/** Joins the room that the page's address names, or else shows the title. */
export function followLink(shell: Shell): void {
  const asked = new URLSearchParams(location.search).get('room');
  const code = asked === null ? null : parseRoomCode(asked);
  if (code) void enterRoom(shell, code);
  else shell.showTitle();
  if (asked !== null && !code) notify(`That link's code is damaged. ${BAD_CODE}`);
}

async function openReplays(shell: Shell, signal: AbortSignal, file?: File): Promise<void> {
  const replays = await import('../replays/index.ts').catch(() =>
    notify('The replay viewer could not be fetched. Reload the page.'),
  );
  if (!signal.aborted) replays?.openReplays(shell, file);
}

function joinForm(shell: Shell): HTMLElement {
  const error = el('p', { className: 'error', role: 'alert' });
  const input = el('input', {
    type: 'text',
    className: 'grow',
    placeholder: 'Room code',
    value: typedCode,
    autocomplete: 'off',
    autocapitalize: 'characters',
    enterKeyHint: 'go',
    'aria-label': 'Room code',
    oninput: () => error.replaceChildren(),
  });
  input.spellcheck = false;
  const onsubmit = (event: Event) => {
    event.preventDefault();
    typedCode = input.value;
    const code = parseRoomCode(typedCode);
    if (code) return void enterRoom(shell, code);
    error.textContent = BAD_CODE;
    input.focus();
  };
  return el(
    'form',
    { className: 'stack join', onsubmit },
    el('div', 'row', input, el('button', 'button accent', 'Join')),
    error,
  );
}

export function titleScreen(shell: Shell): Screen {
  const showing = new AbortController();
  const { signal } = showing;
  onFilesDropped(signal, ([file]) => openReplays(shell, signal, file));
  const create = button('Create room', () => enterRoom(shell), 'primary big');
  create.autofocus = true;
  const letters = [...'Coldsnap'].map((letter) => el('span', { 'aria-hidden': 'true' }, letter));
  const element = el(
    'div',
    'screen title',
    el(
      'header',
      {},
      el('h1', { className: 'logo', 'aria-label': 'Coldsnap' }, ...letters),
      el('p', 'tagline', 'Penguin freeze tag with friends'),
    ),
    el(
      'section',
      'panel',
      nameField(shell.settings),
      create,
      joinForm(shell),
      el(
        'div',
        'row practice',
        button('Practice', () => startPractice(shell), 'mint grow'),
        el('span', 'muted', 'against bots, right now'),
      ),
    ),
    el(
      'nav',
      'row',
      button('Replays', () => openReplays(shell, signal), 'small'),
      button('Settings', () => openSettings(shell.settings), 'small'),
      fullscreenButton('small'),
    ),
  );
  return { element, close: () => showing.abort() };
}
