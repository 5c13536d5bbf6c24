// What becomes of files that are dropped on the page. It is loaded at the first drop.

import { someOf } from '../../level/quake/text.ts';
import { addFiles, describeAddition } from '../maps/own-files.ts';
import { notify } from '../ui/notices.tsx';
import type { DropHandlers } from './handlers.ts';
import { sortFiles } from './sort.ts';

const MAP_ADVICE = 'Only the host can choose a map, in the lobby.';

/** Hands each kind of file to the screen, or says why not. */
export async function receive(
  items: readonly (File | FileSystemDirectoryEntry)[],
  handlersNow: () => DropHandlers,
): Promise<void> {
  const { replays, maps, refused } = await sortFiles(items);
  const isForReplay = replays.length > 0 && handlersNow().replays !== undefined;
  const complaints = Array.from(refused, ([cause, names]) => [
    'Cannot open ',
    { user: someOf(names) },
    `: ${cause}.`,
  ]);
  if (replays.length > 0 && !isForReplay) {
    const names = { user: someOf(replays.map(({ name }) => name)) };
    complaints.push(['Cannot watch ', names, ' here. Leave for the title screen, and drop it there.']);
  }
  // A screen that takes some of the files clears its own messages, or gives way to another.
  const complain = (maps.length === 0 && !isForReplay && handlersNow().problem) || notify;
  // As one message, since a screen shows only its latest.
  if (complaints.length > 0) complain(complaints.flatMap((words) => [' ', ...words]).slice(1));
  const takeMaps = isForReplay ? undefined : handlersNow().maps;
  if (maps.length > 0 && takeMaps) await takeMaps(maps);
  else if (maps.length > 0) {
    const addition = await addFiles(maps);
    for (const words of isForReplay ? addition.problems : describeAddition(addition, MAP_ADVICE))
      notify(words);
  }
  if (isForReplay) handlersNow().replays?.(replays);
}
