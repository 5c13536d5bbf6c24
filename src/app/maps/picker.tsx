import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { RoomModel } from '../play/room-model.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { takeFiles, useDroppedFiles } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import type { MapChooser } from './chooser.ts';
import type { lobbyChooser } from './lobby-chooser.tsx';

/** In the host's lobby. Most matches are on a built-in arena, so the rest is fetched when it is first used. */
export function MapPicker({ model }: { model: RoomModel }) {
  const loaded = useSignal<ReturnType<typeof lobbyChooser> | 'gone' | undefined>(undefined);
  const withChooser = (work: (chooser: MapChooser) => unknown) =>
    import('./lobby-chooser.tsx').then(
      (code) => {
        loaded.value ??= code.lobbyChooser(model);
        return loaded.value !== 'gone' && work(loaded.value.chooser);
      },
      () => notify('The list of maps could not be fetched. Check the connection, or reload the page.'),
    );
  const { chooser, content } = (loaded.value !== 'gone' && loaded.value) || {};
  useDroppedFiles({
    maps: (files) => withChooser((ready) => ready.add(files)),
    problem: chooser?.complain,
    busy: (work) => model.startGate.hold(work),
  });
  useLayoutEffect(
    () => () => {
      model.startGate.release();
      loaded.value = 'gone';
    },
    [],
  );
  return (
    <div class="stack map-picker">
      <div class="row">
        <Button look="small" aria-haspopup="dialog" onClick={() => withChooser((ready) => ready.openList())}>
          Quake 3 maps…
        </Button>
        <FileButton look="small" multiple onFiles={takeFiles}>
          Add map files
        </FileButton>
      </div>
      {content}
    </div>
  );
}
