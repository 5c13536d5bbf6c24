// Exporting and importing everything, and what the player is told of it. It is loaded when first used.

import { someOf } from '../../../level/quake/text.ts';
import type { SettingsStore } from '../../settings/store.ts';
import { download } from '../../ui/files.ts';
import type { Words } from '../../ui/words.tsx';
import { timeStamp } from '../file-name.ts';
import type { StoredMatch } from '../store.ts';
import { exportBackup } from './export.ts';
import { importBackup } from './import.ts';
import { BACKUP_EXTENSION } from './is-backup.ts';

function counted(matches: number, runs: number): string {
  const bests = runs === 0 ? '' : `, ${runs} best ${runs === 1 ? 'run' : 'runs'}`;
  return `${matches} ${matches === 1 ? 'match' : 'matches'}${bests}`;
}

export async function saveBackup(settings: SettingsStore, matches: readonly StoredMatch[]): Promise<Words> {
  const { file, runs, missingMaps } = await exportBackup(settings, matches);
  download(`coldsnap-${timeStamp(Date.now())}${BACKUP_EXTENSION}`, file);
  const done = `Exported ${counted(matches.length, runs)} and your settings.`;
  if (missingMaps.length === 0) return done;
  return [`${done} It lacks `, { user: someOf(missingMaps) }, ', which this browser no longer has.'];
}

export async function openBackup(store: SettingsStore, file: File) {
  const { settings, added, known, runs, problems } = await importBackup(file);
  const already = known > 0 ? ` ${known} ${known === 1 ? 'was' : 'were'} here already.` : '';
  return {
    words: `Imported ${counted(added, runs)} and the settings.${already}`,
    undoSettings: store.adopt(settings),
    problem: problems.length > 0 ? ['The import left out ', { user: someOf(problems) }, '.'] : undefined,
  };
}
