import { profileOf } from '../play/profile.ts';
import type { RoomModel } from '../play/room-model.ts';
import { notify } from '../ui/notices.tsx';
import { findNewerBuild, reloadInto } from './updates.ts';

/** For the word to reach the others, and for the notice to be read. */
const RELOAD_AFTER_MS = 1500;

/**
 * Someone with a newer build cannot enter this room. So whoever hears a caller looks for one, and tells the others,
 * who look for themselves. They all reload in the lobby, and the room opens again. Returns what to call for a caller.
 */
export function keepRoomUpToDate(model: RoomModel): () => void {
  const { room } = model;
  let newer: string | undefined;
  let isLooking = false;
  let isReloading = false;
  let wasTold = false;

  function reloadIfInLobby(): void {
    const build = newer;
    if (!build || isReloading || room.phase !== 'lobby') return;
    isReloading = true;
    notify('Updating to a newer version. The room will be back in a moment.', undefined, 'update');
    setTimeout(() => reloadInto(build), RELOAD_AFTER_MS);
  }

  async function look(tellsOthers: boolean): Promise<void> {
    if (isLooking) return;
    isLooking = true;
    newer ??= await findNewerBuild();
    isLooking = false;
    if (!newer || model.signal.aborted) return;
    if (tellsOthers) model.share({ hasSeenUpdate: true });
    if (room.phase !== 'lobby' && room.isCoordinator) {
      const update = { label: 'Update now', run: () => room.returnToLobby() };
      notify('A friend with a newer version is waiting. The room updates in the lobby.', update, 'update');
    }
    reloadIfInLobby();
  }

  room.on('change', () => {
    const isTold = room.members.some(
      (member) => member.present && !member.isMe && profileOf(member)?.hasSeenUpdate,
    );
    if (isTold && !wasTold) void look(false);
    wasTold = isTold;
    reloadIfInLobby();
  });
  return () => void look(true);
}
