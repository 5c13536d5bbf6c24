import { Button } from '../ui/button.tsx';
import { useModal } from '../ui/use-modal.ts';
import type { SplitScreen } from './split-screen.ts';

export function PadIcon() {
  return (
    <svg class="pad-icon" viewBox="0 0 24 16" aria-hidden="true">
      <path d="M6 1h12c3 0 4.2 4 5 10 .4 3.5-3 5-5 2l-1.5-2h-9L6 13c-2 3-5.4 1.5-5-2C1.8 5 3 1 6 1z" />
      <path class="cross" d="M4.7 6h4M6.7 4v4" />
      <circle cx="17.3" cy="6" r="2.1" />
    </svg>
  );
}

export function JoinDialog({ split, onClose }: { split: SplitScreen; onClose(): void }) {
  const dialog = useModal();
  return (
    <dialog ref={dialog} class="panel pad-dialog" aria-labelledby="pad-dialog" onClose={onClose}>
      <PadIcon />
      <h2 id="pad-dialog">
        Player {split.players.value.length + 2}: press <kbd>A</kbd> on your gamepad
      </h2>
      <p class="muted">
        {'getGamepads' in navigator
          ? 'Up to four can share this screen. Player 1 has the keyboard, or a gamepad that nobody else takes.'
          : 'This browser hides gamepads from a page without https. Try Chrome, or an https address.'}
      </p>
      <Button onClick={onClose}>Cancel</Button>
    </dialog>
  );
}
