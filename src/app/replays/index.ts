// The replay list and viewer. The page loads this on demand.

import './list.css';
import './viewer.css';
import type { Shell } from '../shell.ts';
import { ReplayLibrary } from './library.ts';
import { listScreen } from './list.tsx';
import { Viewer } from './viewer.tsx';

function showList(shell: Shell, problem?: string): ReplayLibrary {
  const library = new ReplayLibrary(
    (scene) =>
      shell.show(
        new Viewer(
          shell,
          scene,
          (failure) => showList(shell, failure),
          (files) => openReplays(shell, files),
        ),
      ),
    problem,
  );
  shell.show(listScreen(library, () => shell.showTitle()));
  return library;
}

/** Shows the list, and opens `files` from it if there are any. */
export function openReplays(shell: Shell, files: File[] = []): void {
  const library = showList(shell);
  if (files.length > 0) library.openFiles(files);
}
