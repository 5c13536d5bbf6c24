import { MAX_LOCAL_PLAYERS } from '../../api/net.ts';
import type { RoomModel } from '../play/room-model.ts';
import { Button } from '../ui/button.tsx';

/** Asks for a gamepad for one more player on this screen. */
export function AddPlayer({ model }: { model: RoomModel }) {
  const split = model.splitScreen.value;
  const ask = async () => {
    const loaded = await model.loadSplitScreen();
    if (loaded) loaded.dialog.value = 'join';
  };
  return (
    <>
      <Button look="small" disabled={split?.players.value.length === MAX_LOCAL_PLAYERS - 1} onClick={ask}>
        Add a player
      </Button>
      {split && <split.Dialog />}
    </>
  );
}
