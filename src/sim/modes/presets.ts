// A preset is `freeze` with other numbers.

import { seconds } from '../math/fixed.ts';
import { freeze } from './freeze.ts';
import type { Mode } from './mode.ts';

function preset(name: string, title: string, summary: string, rules: Mode['rules']): Mode {
  return { ...freeze, name, title, summary, rules: { ...freeze.rules, ...rules } };
}

export const instafreeze = preset(
  'instafreeze',
  'Instafreeze',
  'One beam freezes. Tags work, snowballs do not.',
  {
    snowballAllowed: 0,
    beamDamage: 225,
    knockback: 2,
    thawTicks: seconds(1),
    cocoaWarmth: 0,
  },
);

export const snowballFight = preset(
  'snowball-fight',
  'Snowball Fight',
  'No beams, and twice the snowballs.',
  {
    beamAllowed: 0,
    snowballRefireTicks: seconds(0.4),
    snowballLifeTicks: seconds(1.6),
    snowballSpeed: 1100,
    snowballDamage: 60,
    splashDamage: 45,
  },
);

export const moon = preset('moon', 'Moon', 'Low gravity: long jumps, and hits that send you flying.', {
  warmth: 175,
  gravity: 270,
  airAcceleration: 2,
  knockback: 7,
});

export const pureTag = preset(
  'pure-tag',
  'Pure Tag',
  'No shooting. One tag from behind freezes, or three to the face.',
  {
    beamAllowed: 0,
    snowballAllowed: 0,
    tagBehindDegrees: 180,
    tagDamage: 75,
    tagRefireTicks: seconds(0.6),
    thawTicks: seconds(1),
    cocoaWarmth: 0,
  },
);
