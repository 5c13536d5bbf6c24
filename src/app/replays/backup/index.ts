// Exporting and importing everything, and what the player is told of it. It is loaded when first used.

import { someOf } from '../../../level/quake/text.ts';
import type { SettingsStore } from '../../settings/store.ts';
import { download } from '../../ui/files.ts';
import { notify } from '../../ui/notices.tsx';
import { timeStamp } from '../file-name.ts';
import type { StoredMatch } from '../store.ts';
import { exportBackup } from './export.ts';
import { importBackup } from './import.ts';
import { BACKUP_EXTENSION } from './is-backup.ts';

const counted = (matches: number) => (matches === 1 ? '1 match' : `${matches} matches`);

export async function saveBackup(settings: SettingsStore, matches: readonly StoredMatch[]): Promise<void> {
  const { file, missingMaps } = await exportBackup(settings, matches);
  download(`coldsnap-${timeStamp(Date.now())}${BACKUP_EXTENSION}`, file);
  notify(`Exported ${counted(matches.length)} and your settings.`);
  if (missingMaps.length > 0)
    notify(['It lacks ', { user: someOf(missingMaps) }, ', which this browser no longer has.']);
}

/** Rejects if any of it could not be imported, once the rest has been. */
export async function openBackup(store: SettingsStore, file: File): Promise<void> {
  const { settings, added, known, problems } = await importBackup(file);
  const already = known > 0 ? ` ${known} ${known === 1 ? 'was' : 'were'} here already.` : '';
  const undo = { label: 'Undo settings', run: store.adopt(settings) };
  notify(`Imported ${counted(added)} and the settings.${already}`, undo, openBackup);
  if (problems.length > 0) throw new Error(`left out ${someOf(problems)}`);
}
