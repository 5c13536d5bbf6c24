// The package's `coldsnap/devtools`.

export { type Overlay, showOverlay } from '../devtools/overlay.ts';
export { type Playground, type PlaygroundOptions, playground } from '../devtools/playground.ts';
