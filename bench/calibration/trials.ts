import type { Trial } from './traffic.ts';

/** A backlog is harder on SCTP than the game is, and so tests more of the model. */
const COMMANDS = { perSecond: 60, messageBytes: 60, maxBacklogBytes: 2048 };

const lossy = (roundTripMs: number, lossPercent: number): Trial => ({
  ...COMMANDS,
  name: `${roundTripMs} ms, ${lossPercent}% loss`,
  link: { roundTripMs, lossPercent },
});
const cut = (seconds: number): Trial => ({
  ...lossy(150, 0),
  name: `cuts of ${seconds} s`,
  cutMs: 1000 * seconds,
});
const transfer = (lossPercent: number): Trial => ({
  ...lossy(150, lossPercent),
  name: `a transfer at ${lossPercent}% loss`,
  transfers: true,
});

/** The lab against Chromium. */
export const CALIBRATION: Trial[] = [
  lossy(150, 0),
  lossy(150, 5),
  { ...COMMANDS, name: 'the reference link', link: { roundTripMs: 150, jitterMs: 20, lossPercent: 5 } },
  lossy(150, 20),
  lossy(300, 20),
  { ...lossy(300, 20), name: '300 ms, 20% loss, 10 a second', perSecond: 10, messageBytes: 150 },
  { ...lossy(300, 20), name: '300 ms, 20% loss, no backlog', maxBacklogBytes: 0 },
  cut(1),
  cut(2),
  cut(4),
  transfer(1),
  transfer(5),
  { ...transfer(0), name: 'a transfer through 4 Mbit/s', link: { roundTripMs: 150, uplinkKbit: 4000 } },
  { ...COMMANDS, name: '64 kbit/s up', link: { roundTripMs: 150, uplinkKbit: 64 } },
];
