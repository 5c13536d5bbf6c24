import { expect, it } from 'vitest';
import { hasClearView } from '../../../src/app/results/clear-view.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../../src/view/settings.ts';
import { box, floor, REST } from '../../sim/stage.ts';
import { watched } from '../../view/viewer.ts';

it.each([
  ['in the open', [500, 0, REST], [], true],
  ['behind a tree', [500, 0, REST], [box([200, -40, 0], [260, 40, 300])], false],
  [
    'hidden from the shoulder and not from the eye',
    [500, 0, REST],
    [box([40, -60, 0], [80, -10, 300])],
    false,
  ],
  ['behind the camera', [-500, 0, REST], [], false],
])('the last freeze, of someone %s', (_, position, trees, isClear) => {
  const { world, put, run } = watched({ brushes: [floor(), ...trees] });
  put(1, position);
  expect(hasClearView({ world, step: () => run(1) }, 30, [0, 1], DEFAULT_VIEW_SETTINGS)).toBe(isClear);
});
