import { type PersonalDefaults, parseSettings, SETTINGS_VERSION, type Settings } from './settings.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'coldsnap.settings';

export class SettingsStore {
  current: Readonly<Settings>;
  private readonly listeners = new Set<(settings: Readonly<Settings>) => void>();

  constructor(private readonly personal: PersonalDefaults) {
    this.current = parseSettings(readStored('localStorage', KEY), personal);
  }

  /** Stores only these, so that it undoes nothing that another tab or a newer version has stored. */
  change(changes: Partial<Settings>): void {
    this.current = parseSettings({ ...this.current, ...changes }, this.personal);
    const stored = readStored('localStorage', KEY);
    const kept = typeof stored === 'object' && !Array.isArray(stored) ? stored : {};
    writeStored('localStorage', KEY, { ...kept, ...changes, version: SETTINGS_VERSION });
    for (const listener of this.listeners) listener(this.current);
  }

  /** Back to the defaults, but for the name and the lobby's choices. */
  reset(): void {
    const { name, arena, rules } = this.current;
    this.change({ ...parseSettings({}, this.personal), name, arena, rules });
  }

  /** Calls back now, and after each change until the signal aborts. */
  watch(listener: (settings: Readonly<Settings>) => void, signal?: AbortSignal): void {
    this.listeners.add(listener);
    signal?.addEventListener('abort', () => this.listeners.delete(listener));
    listener(this.current);
  }
}
