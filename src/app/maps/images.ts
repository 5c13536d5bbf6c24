// How well a copy of a map is textured. Its level hash does not say: a bare .bsp has the same one.

import type { Level } from '../../level/level.ts';

export const imageCount = ({ scenery }: Level): number =>
  scenery.kind === 'quake' ? scenery.images.length : 0;

export const lacksImages = ({ warnings }: Level): boolean =>
  warnings.some((line) => line.startsWith('Missing images'));
