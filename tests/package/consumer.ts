// Compiled and run outside the checkout, against the installed package.
import type * as net from 'coldsnap/net';
import { createPeerJsTransport, stress } from 'coldsnap/net';
import { Recorder, readReplay, verifyReplay } from 'coldsnap/replay';
import { COMMAND_WORDS, createRules, freezeTag, loadArena, MAX_SEATS } from 'coldsnap/sim';

const level = loadArena('station');
const rules = createRules({ teamSize: 1 });
const game = freezeTag(level.physics, rules, 1);

const match = game.create();
const recorder = new Recorder({ level, rules, seed: 1 });
const commands = new Int32Array(COMMAND_WORDS * MAX_SEATS);
for (let tick = 0; tick < 60; tick++) {
  match.step(commands, 0);
  recorder.recordTick(match.world, commands);
}

const { ok, ticks } = verifyReplay(readReplay(recorder.toBytes()));
const { failures } = stress({ game, seconds: 1 });
// @ts-expect-error The types are real ones, and not `any`.
export const misuse = () => createPeerJsTransport({ code: 1 });

/** Compiles only while every type that was released is still exported. */
export type NetTypes = [
  net.ClaimOutcome,
  net.CloseReason,
  net.CommandField,
  net.DesyncReport,
  net.DialFailure,
  net.DialTarget,
  net.Game,
  net.Link,
  net.LinkModel,
  net.MatchView,
  net.Member,
  net.PeerJsOptions,
  net.Room,
  net.RoomEvents<net.Simulation>,
  net.RoomOptions<net.Simulation>,
  net.RoomStats,
  net.Simulation,
  net.StressFailure,
  net.StressOptions<net.Simulation>,
  net.StressReport,
  net.SyncTestOptions,
  net.SyncTestReport,
  net.Transport,
];

console.log(JSON.stringify({ ok, ticks, failures }));
