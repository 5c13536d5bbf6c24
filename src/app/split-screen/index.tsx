// Up to four players on one page. The page loads this on demand.

import './split-screen.css';
import { useLayoutEffect } from 'preact/hooks';
import type { SplitScreenApi } from '../play/split-screen-api.ts';
import { JoinDialog } from './join-dialog.tsx';
import { PaneOverlay } from './pane-overlay.tsx';
import { PersonaDialog } from './persona-dialog.tsx';
import { SplitScreen } from './split-screen.ts';

export function openSplitScreen(...parts: ConstructorParameters<typeof SplitScreen>): SplitScreenApi {
  const split = new SplitScreen(...parts);
  const close = () => {
    split.dialog.value = undefined;
  };
  function Dialog() {
    const open = split.dialog.value;
    // The screen can change under it.
    useLayoutEffect(() => close, []);
    if (open === 'join') return <JoinDialog split={split} onClose={close} />;
    return open ? <PersonaDialog split={split} local={open} onClose={close} /> : null;
  }
  return Object.assign(split, { Dialog, Overlay: () => <PaneOverlay split={split} /> });
}
