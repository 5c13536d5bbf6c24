import type { Replay } from '../../replay/freeze-tag/header.ts';
import { messageOf } from '../ui/message-of.ts';
import type { Words } from '../ui/words.tsx';
import { readReplayFile } from './read-file.ts';

/** A replay, with what the player knows it by. */
export interface NamedReplay {
  name: string;
  replay: Replay;
}

/** One replay to watch, and perhaps a second log of its match to compare it with. */
export type Logs = [NamedReplay, NamedReplay?];

class FileError extends Error {
  constructor(
    readonly file: File,
    cause: unknown,
  ) {
    super(messageOf(cause));
  }
}

export async function readLogs(files: File[], signal: AbortSignal): Promise<Logs> {
  if (files.length > 2) throw new Error('open one replay to watch it, or two to compare them');
  const logs: NamedReplay[] = [];
  for (const file of files) {
    const replay = await readReplayFile(file, signal).catch((error) =>
      Promise.reject(new FileError(file, error)),
    );
    logs.push({ name: file.name, replay });
  }
  return logs as Logs;
}

/** Of two files, it names the one that was at fault. */
export function cannot(action: string, error: unknown): Words {
  const what = error instanceof FileError ? `open ${error.file.name}` : action;
  return ['Cannot ', { user: what }, `: ${messageOf(error).replace(/\.$/, '')}.`];
}
