import { Button } from './button.tsx';
import { notify } from './notices.tsx';

function flipFullscreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => notify('The browser did not allow fullscreen.'));
}

/** Nothing on an iPhone, which has no fullscreen for pages. */
export function FullscreenButton() {
  return (
    document.fullscreenEnabled && (
      <Button look="small" onClick={flipFullscreen}>
        Fullscreen
      </Button>
    )
  );
}
