import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../api/net.ts';
import type { SettingsStore } from './store.ts';

interface NameProps {
  settings: SettingsStore;
  /** The name that a room knows the player by. */
  name?: string;
  onRename?(name: string): void;
}

/** The player's name. It is stored as it is typed, and a room hears of it when the typing is over. */
export function NameField({ settings, name = settings.current.name, onRename }: NameProps) {
  const draft = useSignal<string | undefined>(undefined);
  const finish = () => {
    if (draft.peek() === undefined) return;
    draft.value = undefined;
    onRename?.(settings.current.name);
  };
  // The screen can change under someone who is typing.
  useLayoutEffect(() => finish, []);
  return (
    <label class="row name">
      <span class="muted">Name</span>
      <input
        type="text"
        class="grow"
        value={draft.value ?? name}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
        spellcheck={false}
        dir="auto"
        aria-label="Name"
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
          settings.change({ name: currentTarget.value.trim() });
        }}
        onChange={finish}
      />
    </label>
  );
}
