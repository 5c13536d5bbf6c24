import { type Signal, signal } from '@preact/signals';
import { fieldsOf, isRecord, type PersonalDefaults, parseSettings, type Settings } from './settings.ts';
import { readStored, writeStored } from './storage.ts';

const KEY = 'coldsnap.settings';
/** Stored beside the settings, for the day that one of them changes its meaning. */
const SETTINGS_VERSION = 1;

const readSettings = () => fieldsOf(readStored('localStorage', KEY));

/** Of a record or a list, only what this tab changed is laid over what another has stored since. */
function mergeChange(latest: unknown, before: unknown, after: unknown): unknown {
  if (Array.isArray(after) && Array.isArray(before) && Array.isArray(latest))
    return [...new Set([...latest.filter((item) => !before.includes(item)), ...after])];
  if (!isRecord(after)) return after;
  const changed = Object.entries(after).filter(([key, value]) => fieldsOf(before)[key] !== value);
  return { ...fieldsOf(latest), ...Object.fromEntries(changed) };
}

export class SettingsStore {
  private readonly settings: Signal<Readonly<Settings>>;
  /** False while storage is full or forbidden, when only this page knows the settings. */
  private isStored = true;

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
    const latest = this.isStored ? parseSettings(stored, this.personal) : this.current;
    const merged: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(changes) as [keyof Settings, unknown][]) {
      merged[key] = mergeChange(latest[key], this.current[key], value);
      stored[key] = isRecord(value) ? { ...fieldsOf(stored[key]), ...fieldsOf(merged[key]) } : merged[key];
    }
    this.commit({ ...this.current, ...merged }, stored);
  }

  /** Takes up the keys that another tab has bound. Its name and outfit may be another player's, and are left. */
  followOtherTabs(): void {
    addEventListener('storage', ({ key }) => {
      if (key !== KEY) return;
      const { bindings } = parseSettings(readSettings(), this.personal);
      this.settings.value = { ...this.current, bindings };
    });
  }

  /** For a backup. It has the name too, which another browser would not suggest. */
  toStored(): Record<string, unknown> {
    return { ...(this.isStored ? readSettings() : this.current), name: this.current.name };
  }

  /** Lays a backup's settings over these. Returns a function that undoes it. */
  adopt(backup: Record<string, unknown>): () => void {
    const [{ current }, stored] = [this, readSettings()];
    this.commit({ ...current, ...backup }, { ...stored, ...backup });
    return () => this.commit(current, stored);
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
    this.isStored = writeStored('localStorage', KEY, { ...stored, version });
    this.settings.value = parseSettings(settings, this.personal);
  }
}
