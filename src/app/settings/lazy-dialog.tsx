import { type Signal, signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { notify } from '../ui/notices.tsx';
import type { Portray } from './outfit-page.tsx';
import type { SettingsStore } from './store.ts';

/** The settings dialog, whose code is fetched when it is first opened. */
export function lazySettingsDialog(store: SettingsStore, isOpen: Signal<boolean>, portray: Portray) {
  const dialog = signal<ComponentChild>(null);
  isOpen.subscribe(async (opens) => {
    if (!opens || dialog.peek()) return;
    try {
      const { SettingsDialog } = await import('./dialog.tsx');
      dialog.value = <SettingsDialog {...{ store, isOpen, portray }} />;
    } catch {
      isOpen.value = false;
      notify('The settings cannot be opened: the server did not answer.');
    }
  });
  return () => dialog.value;
}
