import { type Signal, signal } from '@preact/signals';
import { fieldsOf, isRecord, type PersonalDefaults, parseSettings, type Settings } from './settings.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'coldsnap.settings';
/** Stored beside the settings, for the day that one of them changes its meaning. */
const SETTINGS_VERSION = 1;

const readSettings = () => fieldsOf(readStored('localStorage', KEY));

export class SettingsStore {
  private readonly settings: Signal<Readonly<Settings>>;

  constructor(private readonly personal: PersonalDefaults) {
    this.settings = signal(parseSettings(readSettings(), personal));
  }

  /** A component that reads this follows it. */
  get current(): Readonly<Settings> {
    return this.settings.value;
  }

  /** Whether the player goes by the suggested name, and not by one of their own. */
  get hasSuggestedName(): boolean {
    return this.current.name === this.personal.name;
  }

  /** Stores only these, so that it undoes nothing that another tab or a newer version has stored. */
  change(changes: Partial<Settings>): void {
    const stored = readSettings();
    for (const [key, value] of Object.entries(changes))
      stored[key] = isRecord(value) && isRecord(stored[key]) ? { ...stored[key], ...value } : value;
    this.commit({ ...this.current, ...changes }, stored);
  }

  /**
   * Forgets all but the name and the lobby's choices. Defaults are not stored, so they stay free to change.
   * Returns a function that undoes it.
   */
  reset(): () => void {
    const { name, arena, rules, ...forgotten } = this.current;
    const stored = readSettings();
    const wasStored = Object.fromEntries(Object.entries(stored).filter(([key]) => key in forgotten));
    for (const key of Object.keys(forgotten)) delete stored[key];
    this.commit({ name, arena, rules }, stored);
    return () => this.commit({ ...this.current, ...forgotten }, { ...readSettings(), ...wasStored });
  }

  /** Calls back now, and after each change until `until` aborts. */
  watch(listener: (settings: Readonly<Settings>) => void, until?: AbortSignal): void {
    const stop = this.settings.subscribe(listener);
    until?.addEventListener('abort', stop);
  }

  private commit(settings: Partial<Settings>, stored: Record<string, unknown>): void {
    // A newer version's mark stays, or it would convert its own settings a second time.
    const version = Math.max(SETTINGS_VERSION, typeof stored.version === 'number' ? stored.version : 0);
    writeStored('localStorage', KEY, { ...stored, version });
    this.settings.value = parseSettings(settings, this.personal);
  }
}
