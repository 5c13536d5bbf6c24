// The replay list and viewer. The page loads this on demand.

import './replays.css';
import type { Shell } from '../shell.ts';
import { ReplayList } from './list.ts';

/** Shows the list, and opens `file` from it if there is one. */
export function openReplays(shell: Shell, file?: File): void {
  const list = new ReplayList(shell);
  shell.show(list);
  if (file) list.openFile(file);
}
