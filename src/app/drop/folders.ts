import type { PathedFile } from './handlers.ts';

/** Of any kind, in one dropped folder and those inside it. */
const MAX_FOLDER_ENTRIES = 100_000;

async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncIterable<FileSystemEntry> {
  const reader = folder.createReader();
  // Each call gives about a hundred, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    yield* entries;
  }
}

/** The wanted files at any depth, and the paths of what could not be read. Hidden folders are not entered. */
export async function readFolder(top: FileSystemDirectoryEntry, isWanted: (path: string) => boolean) {
  const opened: Promise<PathedFile | string>[] = [];
  const folders = [{ folder: top, path: top.name }];
  let count = 0;
  for (const { folder, path: above } of folders) {
    try {
      for await (const entry of entriesIn(folder)) {
        const path = `${above}/${entry.name}`;
        if (++count > MAX_FOLDER_ENTRIES) break;
        if (entry.name.startsWith('.')) continue;
        if (entry.isDirectory) folders.push({ folder: entry as FileSystemDirectoryEntry, path });
        else if (isWanted(path)) opened.push(openFile(entry as FileSystemFileEntry, path));
      }
    } catch {
      opened.push(Promise.resolve(above));
    }
    if (count > MAX_FOLDER_ENTRIES)
      throw new Error(`it holds more than the limit of ${MAX_FOLDER_ENTRIES} files`);
  }
  const found = await Promise.all(opened);
  return {
    files: found.filter((each) => typeof each !== 'string'),
    unreadable: found.filter((each) => typeof each === 'string'),
  };
}

function openFile(entry: FileSystemFileEntry, path: string): Promise<PathedFile | string> {
  return new Promise((resolve) =>
    entry.file(
      (file) => resolve({ path, file }),
      () => resolve(path),
    ),
  );
}
