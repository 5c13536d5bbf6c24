import { fieldsOf, isRecord, type PersonalDefaults, parseSettings, type Settings } from './settings.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'coldsnap.settings';
/** Stored beside the settings, for the day that one of them changes its meaning. */
const SETTINGS_VERSION = 1;

const readSettings = () => fieldsOf(readStored('localStorage', KEY));

export class SettingsStore {
  current: Readonly<Settings>;
  private readonly listeners = new Set<(settings: Readonly<Settings>) => void>();

  constructor(private readonly personal: PersonalDefaults) {
    this.current = parseSettings(readSettings(), personal);
  }

  /** Stores only these, so that it undoes nothing that another tab or a newer version has stored. */
  change(changes: Partial<Settings>): void {
    const stored = readSettings();
    for (const [key, value] of Object.entries(changes))
      stored[key] = isRecord(value) && isRecord(stored[key]) ? { ...stored[key], ...value } : value;
    this.commit({ ...this.current, ...changes }, stored);
  }

  /** Forgets all but the name and the lobby's choices. Defaults are not stored, so they stay free to change. */
  reset(): void {
    const { name, arena, rules } = this.current;
    const kept = { name, arena, rules };
    const stored = readSettings();
    for (const key of Object.keys(this.current)) if (!(key in kept)) delete stored[key];
    this.commit(kept, stored);
  }

  /** Calls back now, and after each change until the signal aborts. */
  watch(listener: (settings: Readonly<Settings>) => void, signal?: AbortSignal): void {
    this.listeners.add(listener);
    signal?.addEventListener('abort', () => this.listeners.delete(listener));
    listener(this.current);
  }

  private commit(settings: Partial<Settings>, stored: Record<string, unknown>): void {
    this.current = parseSettings(settings, this.personal);
    // A newer version's mark stays, or it would convert its own settings a second time.
    const version = Math.max(SETTINGS_VERSION, typeof stored.version === 'number' ? stored.version : 0);
    writeStored('localStorage', KEY, { ...stored, version });
    for (const listener of this.listeners) listener(this.current);
  }
}
