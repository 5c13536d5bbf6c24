import type { ScreenBox } from '../../view/frame.ts';

/** Each pane's box, from the top left. Three players get four, so that nobody sees more than the others. */
export function boxesFor(players: number, isUpright: boolean): ScreenBox[] {
  const [columns, rows] = players > 2 ? [2, 2] : isUpright ? [1, 2] : [2, 1];
  return Array.from({ length: columns * rows }, (_, at) => ({
    left: (at % columns) / columns,
    top: Math.floor(at / columns) / rows,
    width: 1 / columns,
    height: 1 / rows,
  }));
}
