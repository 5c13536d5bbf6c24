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

/** What a sender could do otherwise. A slower one sends fuller messages. */
const SENDERS: (Partial<Trial> & { name: string })[] = [
  { name: '20 a second', perSecond: 20, messageBytes: 120 },
  { name: '10 a second', perSecond: 10, messageBytes: 150 },
  { name: '6 a second', perSecond: 6, messageBytes: 180 },
  { name: 'no backlog', maxBacklogBytes: 0 },
  { name: 'ordered', channel: { ordered: true, maxRetransmits: 0 } },
  { name: 'a lifetime of 100 ms', channel: { ordered: false, maxPacketLifeTime: 100 } },
  { name: 'one retransmission', channel: { ordered: false, maxRetransmits: 1 } },
  { name: 'reliable, unordered', channel: { ordered: false } },
  { name: 'reliable, unordered, 20 a second', channel: { ordered: false }, perSecond: 20, messageBytes: 120 },
];

export const REMEDIES: Trial[] = [lossy(300, 20), cut(2)].flatMap((trial) =>
  SENDERS.map((sender) => ({ ...trial, ...sender, name: `${trial.name}: ${sender.name}` })),
);
