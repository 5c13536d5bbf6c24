import { useLayoutEffect, useRef } from 'preact/hooks';
import { mapChoice } from '../play/setup.ts';
import type { Stay } from '../play/stay.ts';
import { Button } from '../ui/button.tsx';
import { Notices } from '../ui/notices.tsx';
import { useModal } from '../ui/use-modal.ts';
import type { MapId } from './cache.ts';
import { MapChooser } from './chooser.ts';
import { ChooserStatus, MapList } from './map-list.tsx';

function currentMap({ choices }: Stay): MapId | undefined {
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

function LobbyChooser({ stay, chooser }: { stay: Stay; chooser: MapChooser }) {
  const current = currentMap(stay);
  const arena = current ? undefined : stay.choices.level.name;
  const lastArena = useRef(arena);
  useLayoutEffect(() => {
    // An arena that is chosen while a map loads is the later wish.
    if (arena && arena !== lastArena.current) {
      chooser.stop();
      stay.startGate.release();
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
export function lobbyChooser(stay: Stay) {
  const chooser = new MapChooser({
    onPick(level, id) {
      stay.choose({ level: mapChoice(level, id.bundleHash) });
      stay.startGate.hasPicked = true;
    },
    onWork: (work) => stay.startGate.hold(work),
    current: () => currentMap(stay),
  });
  return { chooser, content: <LobbyChooser stay={stay} chooser={chooser} /> };
}
