import { useSignal } from '@preact/signals';
import type { Level } from '../../level/level.ts';
import type { PathedFile } from '../drop/handlers.ts';
import { imageCount, lacksImages } from '../maps/images.ts';
import { addFiles } from '../maps/own-files.ts';
import { findMapByHash } from '../maps/shelf.ts';
import { FileButton } from '../ui/button.tsx';
import { takeFiles, useDroppedFiles } from '../ui/files.ts';
import { messageOf } from '../ui/message-of.ts';
import { notify } from '../ui/notices.tsx';

/** Lets the viewer of a replay on an imported map take that map's textures. */
export function Textures({ level, onLevel }: { level: Level; onLevel(level: Level): void }) {
  const shown = useSignal(level);
  const add = async (files: PathedFile[]) => {
    const { name, physics, importer = 1 } = level;
    const withdraw = notify('Looking for textures…');
    const { piles, problems } = await addFiles(files);
    const found =
      piles.length > 0
        ? await findMapByHash({ name, hash: physics.hash }, importer).catch(
            (error) => void notify(messageOf(error)),
          )
        : undefined;
    withdraw();
    for (const words of problems) notify(words);
    const gained = found ? imageCount(found) - imageCount(shown.value) : 0;
    if (found && gained > 0) {
      // The view draws only a world whose level is the very object that it was given.
      shown.value = { ...found, physics };
      onLevel(shown.value);
      notify(gained === 1 ? 'Added 1 texture.' : `Added ${gained} textures.`);
    } else if (piles.length > 0)
      notify('The files were added, but they hold no texture that this map lacks.');
  };
  useDroppedFiles({ maps: add });
  return (
    lacksImages(shown.value) && (
      <FileButton look="small add-textures" multiple onFiles={takeFiles}>
        Add textures
      </FileButton>
    )
  );
}
