import { ACTION_NAMES, ACTIONS, type Action, isBindable, rebind } from '../input/bindings.ts';
import { keyLabel } from '../input/key-labels.ts';
import { button, el } from '../ui/dom.ts';
import type { SettingsStore } from './store.ts';

const ADVICE = 'Choose an action, then press its new key, or click it with a mouse button.';

/** Hands over the next key pressed, or mouse button clicked on `key`; nothing if the player gives up. */
function awaitInput(key: HTMLElement, done: (code?: string) => void): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const finish = (event: Event, code?: string) => {
    event.preventDefault();
    listening.abort();
    done(code);
  };
  key.addEventListener(
    'keydown',
    (event) => event.repeat || finish(event, event.code === 'Escape' ? undefined : event.code),
    options,
  );
  key.addEventListener('blur', (event) => finish(event), options);
  for (const type of ['click', 'auxclick'] as const) {
    const click = (event: PointerEvent) => {
      event.stopImmediatePropagation();
      // A finger or a gamepad also clicks, and is no mouse button.
      finish(event, event.pointerType === 'mouse' ? `Mouse${event.button}` : undefined);
    };
    key.addEventListener(type, click, options);
  }
}

export function keyList(store: SettingsStore): HTMLElement {
  const advice = el('p', { className: 'muted', role: 'status' }, ADVICE);
  const keys = ACTION_NAMES.map((action) => {
    const key = button('', () => choose(key, action), 'small');
    key.oncontextmenu = (event) => event.preventDefault();
    return key;
  });

  function showKeys(): void {
    for (const [index, action] of ACTION_NAMES.entries()) {
      const label = keyLabel(store.current.bindings[action]);
      Object.assign(keys[index], {
        textContent: label,
        ariaLabel: `${ACTIONS[action][0]}: ${label}`,
        ariaPressed: null,
      });
    }
  }

  function choose(key: HTMLElement, action: Action): void {
    Object.assign(key, { textContent: 'Press…', ariaPressed: 'true' });
    key.focus();
    awaitInput(key, (code) => {
      const isRefused = code !== undefined && !isBindable(code);
      advice.textContent = isRefused
        ? 'Ctrl, Alt and Command belong to the browser: Ctrl+W closes the tab.'
        : ADVICE;
      if (isBindable(code)) store.change({ bindings: rebind(store.current.bindings, action, code) });
      showKeys();
    });
  }

  showKeys();
  const rows = ACTION_NAMES.map((action, index) =>
    el('div', 'field', el('span', {}, ACTIONS[action][0]), keys[index]),
  );
  return el('div', 'stack', advice, el('div', 'key-list', ...rows));
}
