// The package's `coldsnap/devtools`.

export { type LabPeer, LabRoom, type LabRoomOptions } from '../devtools/lab-room.ts';
export { type Overlay, showOverlay } from '../devtools/overlay.ts';
export { type Playground, type PlaygroundOptions, playground } from '../devtools/playground.ts';
export { RoomPanel } from '../devtools/room-panel.ts';
export { describeRole, Strip } from '../devtools/strip.ts';
export { TickHistory } from '../devtools/tick-history.ts';
