import { button } from './dom.ts';
import { notify } from './notices.ts';

/** Nothing on an iPhone, which has no fullscreen for pages. */
export function fullscreenButton(look = ''): HTMLElement | false {
  const flip = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => notify('The browser did not allow fullscreen.'));
  };
  return document.fullscreenEnabled && button('Fullscreen', flip, look);
}
