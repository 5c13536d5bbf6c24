// The package's `coldsnap/devtools`.

export { type Overlay, showOverlay } from './overlay.ts';
export { type Playground, type PlaygroundOptions, playground } from './playground.ts';
