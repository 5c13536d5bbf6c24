import { fullWarmth } from '../body.ts';
import { seconds } from '../math/fixed.ts';
import { classic } from './classic.ts';
import { Errand, type Mode } from './mode.ts';

/** Players last longer and thaw sooner than in `classic`, so that rescues decide a round. */
export const freeze: Mode = {
  ...classic,
  name: 'freeze',
  title: 'Freeze',
  summary: 'Freeze the whole other team, and thaw your own.',
  rules: {
    warmth: 225,
    tagBehindDegrees: 100,
    tagDamage: 35,
    thawTicks: seconds(1.5),
    thawDecayTicks: 3,
    slideThawPercent: 50,
    cocoaWarmth: 225,
    countdownTicks: seconds(2),
    roundEndTicks: seconds(2.5),
  },
  botRestraintPercent: 25,

  errand: ({ rules }, bot) => (2 * bot.warmth < fullWarmth(rules, bot.seat) ? Errand.Cocoa : Errand.Thaw),
};
