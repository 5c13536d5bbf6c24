import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RoomModel } from '../play/room-model.ts';
import { mapChoice } from '../play/setup.ts';
import { Button } from '../ui/button.tsx';
import { Notices } from '../ui/notices.tsx';
import { useModal } from '../ui/use-modal.ts';
import type { MapId } from './cache.ts';
import { MapChooser } from './chooser.ts';
import { ChooserStatus, MapList } from './map-list.tsx';

function currentMap({ choices }: RoomModel): MapId | undefined {
  const { name, hash, bundleHash } = choices.level;
  return hash === null ? undefined : { name, hash, bundleHash };
}

function MapDialog({ chooser, current }: { chooser: MapChooser; current?: string }) {
  const dialog = useModal();
  const close = () => {
    chooser.isListOpen.value = false;
  };
  return (
    <dialog ref={dialog} class="panel maps-panel" aria-label="Maps" onClose={close}>
      <header class="row">
        <h2 class="grow">Maps</h2>
        <Button onClick={close}>Close</Button>
      </header>
      <MapList chooser={chooser} current={current} />
      {/* The page's own are behind the dialog. */}
      <Notices />
    </dialog>
  );
}

function LobbyChooser({ model, chooser }: { model: RoomModel; chooser: MapChooser }) {
  const current = currentMap(model);
  const arena = current ? undefined : model.choices.level.name;
  const lastArena = useRef(arena);
  useLayoutEffect(() => {
    // An arena that is chosen while a map loads is the later choice.
    if (arena && arena !== lastArena.current) {
      chooser.stop();
      model.startGate.release();
    }
    lastArena.current = arena;
  }, [arena]);
  useLayoutEffect(() => () => chooser.stop(), [chooser]);
  return chooser.isListOpen.value ? (
    <MapDialog chooser={chooser} current={current?.name} />
  ) : (
    <ChooserStatus chooser={chooser} />
  );
}

/** Chooses the room's map from the player's files, the server or the cache. */
export function lobbyChooser(model: RoomModel) {
  const chooser = new MapChooser({
    onPick(level, id) {
      model.choose({ level: mapChoice(level, id.bundleHash) });
      model.startGate.hasPicked = true;
    },
    onWork: (work) => model.startGate.hold(work),
    current: () => currentMap(model),
  });
  return { chooser, content: <LobbyChooser model={model} chooser={chooser} /> };
}
