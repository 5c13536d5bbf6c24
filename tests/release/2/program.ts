// A program that uses what release 2 added. It must compile under strict types and run with every later
// release, so it is never edited. The program in `../1` covers the rest.
import * as net from 'coldsnap/net';
import * as replay from 'coldsnap/replay';
import * as sim from 'coldsnap/sim';
import { data, engine } from './games.ts';

function same<T>(what: string, found: T, wanted: T): void {
  const [left, right] = [found, wanted].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`${what}: ${left}, where ${right} was expected`);
}

/** The names that only type other things. */
export type Names = [
  net.AnySimulation,
  net.DataSimulation<object>,
  net.DefinedGame<object>,
  net.FieldValue,
  net.GameDefinition<object, string, unknown, unknown>,
  net.OpenRoomOptions<net.Simulation, string>,
];

// The simulation.

same(
  'modes',
  sim.MODE_NAMES.slice(0, 7).join(),
  'classic,freeze,fish,instafreeze,snowball-fight,moon,pure-tag',
);
const rules = sim.createRules({
  mode: sim.modeNumber('fish'),
  handicap0: 50,
  warmupTicks: 0,
  countdownTicks: 0,
});
const match = new sim.Match(sim.loadArena('rink').physics, rules, 1);
const words = new Int32Array(sim.COMMAND_WORDS * sim.MAX_SEATS);
const [command] = sim.createCommands(words);
[command.claimSeat, command.claimDistance, command.call, command.outfit] = [1, 2, 3, 4];
same('command words', [...words.subarray(7, 11)], [1, 2, 3, 4]);
for (let tick = 0; tick < 5; tick++) match.step(words, 0b1);
const { fish, cocoa, players } = match.world;
same('world', [fish.inPlay, fish.heldTicks.length, cocoa.length, players[1].team], [1, 2, 2, 1]);

// A room, and its replay.

const networkOptions: net.MemoryNetworkOptions = { link: { roundTripMs: 40 }, seed: 2 };
const network: net.MemoryNetwork = net.createMemoryNetwork(networkOptions);
const host = network.createRoom({
  loadGame: () => data,
  readCommand: (words, tick) => words.set([1, tick % 20 === 0 ? 1 : 0]),
  seats: 12,
  pickSeat: (free) => Math.max(...free),
  keepTrying: (failure) => failure !== 'not-found',
});
const recording: replay.RoomRecording = replay.recordRoom(host);
const shooters = new Set<number>();
host.on('effect', ({ id }) => shooters.add(id));
await network.runUntil(() => host.phase === 'lobby');
const guest = network.joinRoom({ loadGame: () => data, name: 'Ada' });
await network.runUntil(() => guest.me, 5000);
guest.reportProgress(0.5);
await network.runUntil(() => host.progressOf(guest.me?.id ?? '') === 0.5);
same('the guest', [guest.me?.seat, guest.me?.late], [11, false]);
host.start({ level: 2 });
await network.runUntil(() => (host.match?.confirmedTick ?? 0) > 30);
same('the tick before', host.match?.previous.tick, (host.match?.tick ?? 0) - 1);
same('effects', [...shooters], [host.me?.seat]);
network.cut(guest, 100);
network.run(200);
network.crash(guest);
const transport: net.Transport = network.createTransport();
same(
  'the parts',
  [typeof transport.id, typeof network.now(), typeof network.random()],
  ['string', 'number', 'number'],
);

recording.stop();
const log: replay.GameReplay = replay.readGameReplay(recording.toBytes());
const { game, setup }: replay.GameHeader = log.header;
same('header', [game.seats, game.tickRate, setup, log.cut], [12, 30, { level: 2 }, false]);
const text = replay.readGameReplay([...replay.gameReplayToLines(log, { bare: true })].join('\n'));
same(
  'verdicts',
  [replay.verifyGameReplay(log, data).ok, replay.diffGameReplays(log, text, data).same],
  [true, true],
);
const playback = new replay.GamePlayback(log, data);
playback.seek(20);
same(
  'playback',
  [playback.step(), playback.tick, playback.firstTick, playback.lastTick > 30],
  [true, 21, 0, true],
);
same(
  'its seats',
  [playback.names[11], playback.inputs[11], playback.inputs[5]],
  ['Ada', { turn: 0, fire: 0, aim: 0 }, null],
);
same('its state', playback.fields()['ships.get(0).x'], playback.simulation.state.leader.x);
export const mapOf = (log: replay.Replay, file: Uint8Array) =>
  new replay.Playback(log, replay.loadReplayMap(log, file));

// The lab.

const { ok, seed, differences, hazards } = net.syncTest(data, { ticks: 20, runs: 2, setup: 1 });
const calls = hazards.map(({ call, at }: net.Hazard) => call + at);
same('sync test', [ok, seed, differences, calls], [true, 2, [], []]);
const weakLink = { uplinkKbit: 900, downlinkKbit: 900, queueBytes: 9000, weakPeer: 'host' } as const;
const report = net.stress({ game: engine, seconds: 1, setup: 1, ...weakLink });
const peer: net.PeerReport = report.peers[0];
same(
  'stress',
  report.failures.map(({ neededFaults, desync, commands }) => [neededFaults, desync, commands]),
  [],
);
same('the host', [peer.botShare, peer.darkShare, peer.ignoredShare, peer.rejoins], [0, 0, 0, 0]);
same(
  'counts',
  Math.min(peer.deepestRollback, report.wireBytesPerSecondPerLink, report.wirePacketsPerSecondPerLink) > 0,
  true,
);
export const onTrace = () => net.stress({ game: engine, trace: { up: [5], down: [5] } });

// These need a browser, so they are only compiled.

const page = { signalling: 'http://localhost/signal', iceServers: [{ urls: 'stun:localhost' }] };
export const open = () =>
  net.openRoom({
    game: data,
    input: (tick) => ({ fire: tick > 0 }),
    name: 'Ada',
    version: '1',
    setup: 1,
    lobby: true,
    ...page,
  });
export const connect = () =>
  net.createPeerJsTransport({ code: 'A', onSignalling: (state) => state === 'open', ...page });
// @ts-expect-error The fields' names are checked.
export const misuse = () => net.openRoom({ game: data, input: () => ({ jump: 1 }) });

console.log('Release 2 still works.');
