// The replay list and viewer. The page loads this on demand.

import './list.css';
import './viewer.css';
import { ReplayError } from '../../replay/format.ts';
import { isTrial } from '../../replay/freeze-tag/trial-run.ts';
import type { Shell } from '../shell.ts';
import { raceRun } from '../time-trial/index.tsx';
import { notify } from '../ui/notices.tsx';
import { ReplayLibrary } from './library.ts';
import { listScreen } from './list.tsx';
import { cannot, readLogs } from './open-files.ts';
import { type Scene, sceneForLogs } from './scene.ts';
import { Viewer } from './viewer.tsx';

/** A run of the time trial is raced. One that proves no time can still be watched. */
function isRaced(shell: Shell, { playback: { replay }, name, other }: Scene): boolean {
  if (other || !isTrial(replay)) return false;
  try {
    raceRun(shell, replay);
    return true;
  } catch (error) {
    notify(cannot(`race ${name}`, error));
    return false;
  }
}

function showViewer(shell: Shell, scene: Scene): void {
  if (isRaced(shell, scene)) return;
  const leave = (problem?: string) => showList(shell, problem);
  shell.show(new Viewer(shell, scene, leave, (files, signal) => replaceViewer(shell, files, signal)));
}

/** What is being watched stays, unless the files prove to be replays that can take its place. */
async function replaceViewer(shell: Shell, files: File[], signal: AbortSignal): Promise<void> {
  try {
    const scene = await sceneForLogs(await readLogs(files, signal));
    if (!signal.aborted) showViewer(shell, scene);
  } catch (error) {
    if (signal.aborted) return;
    const needsMap = error instanceof ReplayError && error.problem === 'needs-map';
    const offer = needsMap ? { label: 'Add its map', run: () => openReplays(shell, files) } : undefined;
    const withdraw = notify(cannot(`open ${files[0].name}`, error), offer);
    signal.addEventListener('abort', withdraw);
  }
}

function showList(shell: Shell, problem?: string): ReplayLibrary {
  const library = new ReplayLibrary((scene) => showViewer(shell, scene), shell.settings, problem);
  shell.show(listScreen(library, () => shell.showTitle()));
  return library;
}

/** Shows the list, and opens `files` from it if there are any. */
export function openReplays(shell: Shell, files: File[] = []): void {
  const library = showList(shell);
  if (files.length > 0) library.openFiles(files);
}
