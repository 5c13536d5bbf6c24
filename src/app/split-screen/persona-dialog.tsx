import { MAX_NAME_LENGTH } from '../../api/net.ts';
import { startingTeam } from '../../sim/seats.ts';
import { Face } from '../lobby/face.tsx';
import { OutfitChoices } from '../lobby/outfit-choices.tsx';
import { Button } from '../ui/button.tsx';
import { useModal } from '../ui/use-modal.ts';
import type { SplitScreen } from './split-screen.ts';

/** The name and outfit of a player beside the first. */
export function PersonaDialog({
  split,
  local,
  onClose,
}: {
  split: SplitScreen;
  local: number;
  onClose(): void;
}) {
  const dialog = useModal();
  const player = split.players.value[local - 1];
  const { name, ...outfit } = player.persona;
  return (
    <dialog ref={dialog} class="panel pad-dialog" aria-labelledby="pad-dialog" onClose={onClose}>
      <Face outfit={player.outfit} team={startingTeam(split.memberAt(local)?.seat ?? 0)} />
      <h2 id="pad-dialog">Player {local + 1}</h2>
      <div class="row you">
        <label class="row name">
          <span class="muted">Name</span>
          <input
            type="text"
            defaultValue={name}
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            spellcheck={false}
            dir="auto"
            aria-label={`Player ${local + 1}'s name`}
            onChange={({ currentTarget }) => {
              split.change(local, { name: currentTarget.value });
              currentTarget.value = player.persona.name;
            }}
          />
        </label>
        <OutfitChoices
          {...outfit}
          who={`Player ${local + 1}`}
          onChange={(changes) => split.change(local, changes)}
        />
      </div>
      <Button look="primary" autofocus onClick={onClose}>
        Done
      </Button>
    </dialog>
  );
}
