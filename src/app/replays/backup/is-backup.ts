/** A zip file's first name follows a header of 30 bytes. */
const FIRST_NAME_AT = 30;
/** Not `.zip`, which Safari would unpack and throw away. */
export const BACKUP_EXTENSION = '.coldsnap-backup';

export async function isBackup(file: File): Promise<boolean> {
  const name = await file
    .slice(FIRST_NAME_AT, 2 * FIRST_NAME_AT)
    .text()
    .catch(() => '');
  return name.startsWith('coldsnap-backup.json') || file.name.toLowerCase().endsWith(BACKUP_EXTENSION);
}
