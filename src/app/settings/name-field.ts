import { MAX_NAME_LENGTH } from '../../net/wire/messages.ts';
import { el } from '../ui/dom.ts';
import type { SettingsStore } from './store.ts';

/** The player's name, which is stored as it is typed. */
export function nameField(
  settings: SettingsStore,
  onChange?: () => void,
  value = settings.current.name,
): HTMLElement {
  const input: HTMLInputElement = el('input', {
    type: 'text',
    className: 'grow',
    value,
    maxLength: MAX_NAME_LENGTH,
    autocomplete: 'off',
    spellcheck: false,
    dir: 'auto',
    'aria-label': 'Name',
    oninput: () => settings.change({ name: input.value.trim() }),
    onchange: () => {
      input.value = settings.current.name;
      onChange?.();
    },
  });
  return el('label', 'row name', el('span', 'muted', 'Name'), input);
}
