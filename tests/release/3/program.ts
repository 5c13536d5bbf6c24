// A program that uses what release 3 added. It must compile under strict types and run with every later
// release, so it is never edited. The programs in `../1` and `../2` cover the rest.
/// <reference types="node" />
import { createServer } from 'node:http';
import * as devtools from 'coldsnap/devtools';
import * as net from 'coldsnap/net';
import * as replay from 'coldsnap/replay';
import { mountSignalling, type Signalling, type SignallingOptions } from 'coldsnap/server';
import * as sim from 'coldsnap/sim';
import { type Effect, Keep, tally, towers } from './games.ts';

function same<T>(what: string, found: T, wanted: T): void {
  const [left, right] = [found, wanted].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`${what}: ${left}, where ${right} was expected`);
}

type Towers = ReturnType<typeof towers.create>;

/** The names that only type other things. */
export type Names = [
  net.Action,
  net.ActionContext,
  net.Player,
  net.StartOptions,
  net.StepContext,
  net.ScriptedPlayer,
  devtools.LabPeer<Towers>,
  devtools.LabRoomOptions<Towers>,
  devtools.PlaygroundOptions<Towers, 'fire'>,
];

// Fields, limits and effects.

const [power, slot] = towers.commandFields;
same('values', [net.fromWord(slot, net.toWord(slot, 7)), net.fromWord(slot, net.toWord(slot, 99))], [7, 9]);
same('the ends', [-0.5, 2].map((value) => net.fromWord(power, net.toWord(power, value))), [-0.5, 2]);
same(
  'limits',
  [net.MAX_NAME_LENGTH >= 24, net.MAX_CHAT_LENGTH >= 200, net.MAX_LOCAL_PLAYERS >= 4, net.MAX_SPECTATORS > 0],
  [true, true, true, true],
);
const filter = new net.EffectFilter<string>(6, [(effect) => effect]);
const takeNew = () => filter.takeNew(0).map(({ effect, tick }) => [effect, tick]);
filter.add(['bang'], 10);
same('a new effect', takeNew(), [['bang', 10]]);
filter.addPlayed('pop', 11);
filter.add([], 10);
filter.add(['bang', 'pop', 'fizz'], 11);
same('after a rollback', takeNew(), [['fizz', 11]]);

// A room with local players, data and actions, and its replay.

const network = net.createMemoryNetwork({ seed: 3 });
const host = network.createRoom({
  loadGame: () => towers,
  name: 'Zoë',
  localPlayers: 2,
  readCommand: (words, _tick, local) => words.set([0, net.toWord(slot, 4 + local)]),
});
const recording = replay.recordRoom(host);
const effects: Effect[] = [];
host.on('effect', (effect) => effects.push(effect));
await network.runUntil(() => host.phase === 'lobby');
host.rename('Åke', 1);
host.setData({ ready: true }, 1);
const guest = network.joinRoom({ loadGame: () => towers, name: 'Ada' });
await network.runUntil(() => guest.members.length === 3);
network.run(500);
const named = (wanted: string) => guest.members.find(({ name }) => name === wanted);
same('a local player', [named('Åke')?.local, named('Åke')?.data, host.localPlayers], [1, { ready: true }, 2]);
const seats = ['Ada', 'Zoë', 'nobody', 'Åke'].map((name) => named(name)?.id ?? null);
host.start(new Map([['level', 3]]), { seats });
await network.runUntil(() => (guest.match?.confirmedTick ?? 0) > 10);
same('seats', host.match?.seats, [1, 3]);
let builtAt = 0;
guest.act('place', new Keep(0, 5));
host.act('build', { x: 2 }, 1).then((tick) => (builtAt = tick));
await network.runUntil(() => builtAt > 0);
network.run(500);
const state = guest.match?.confirmed.state;
same('the setup', state?.setup instanceof Map, true);
same('founders', state?.founders, ['Ada', 'Zoë', null, 'Åke', null]);
same('towers', state?.towers.map((tower) => [tower.seat, tower instanceof Keep]).sort(), [[0, true], [3, false]]);
same('a confirmed effect', effects, [{ kind: 'built', seat: 3 }]);

const log = replay.readGameReplay(recording.toBytes());
same('the verdict', replay.verifyGameReplay(log, towers).ok, true);
const playback = new replay.GamePlayback(log, towers);
const actions: net.Action[] = [];
while (playback.step()) actions.push(...playback.actions);
same('its action', actions.filter(({ seat }) => seat === 3), [{ seat: 3, name: 'build', payload: { x: 2 } }]);
playback.seek(builtAt);
same('its player', [playback.players[3]?.name, playback.players[3]?.data], ['Åke', { ready: true }]);
same('its input', playback.inputs[3]?.slot, 5);
export const carriedMap = (log: replay.Replay) => log.mapFile && replay.loadReplayMap(log, log.mapFile);
export const holders = (log: replay.Replay) => new replay.Playback(log).players.map((player) => player?.id);

const another = net.createMemoryNetwork();
const broken = another.createRoom({
  loadGame: () =>
    net.defineGame({
      commandFields: [slot],
      init: () => ({}),
      step() {
        throw new Error('broken');
      },
    }),
});
const closings: [net.CloseReason, boolean][] = [];
broken.on('closed', (reason, error) => closings.push([reason, error instanceof Error]));
await another.runUntil(() => broken.phase === 'lobby');
broken.start(null);
await another.runUntil(() => broken.phase === 'closed');
same('a game that throws', closings, [['game-error', true]]);

// Freeze tag.

const match = new sim.Match(sim.loadArena('rink').physics, sim.createRules({ teamSize: 1 }), 1);
match.step(new Int32Array(sim.COMMAND_WORDS * sim.MAX_SEATS), 0b1, { players: [{ id: 'a' }, null] });
same('freeze tag', [match.world.game.tick, sim.SIMULATION_VERSION >= 3], [1, true]);

// The lab.

const input: net.StressOptions<net.Simulation>['input'] = (seat, _random, player) => (command, _simulation, tick) => {
  command[0] = seat;
  if (tick % 20 === 0) player.act('add', 1);
  if (tick === 5) player.setData({ ready: true });
};
const { ok, idleShare, unchangedFields } = net.syncTest(tally, { ticks: 40, input });
same('sync test', [ok, idleShare < 1, unchangedFields], [true, true, ['founders']]);
const report = net.stress({ game: towers, faults: 'minority', peers: 3, seconds: 2 });
same('stress', [report.failures.length, typeof report.needlessSnapshots], [0, 'number']);
same('its core', [typeof report.core?.deepestRollback, typeof report.core?.longestWaitMs], ['number', 'number']);

// The devtools that need no page.

const opened: number[] = [];
const lab = new devtools.LabRoom({
  game: towers,
  readCommand: (peer, command, tick) => command.set([0, 0, (tick + peer.index) % 256]),
  peers: 2,
  names: ['Ana', 'Ben', 'Cy'],
  seats: [1, 0],
  link: { roundTripMs: 200, lossPercent: 0 },
  setup: 1,
  seed: 2,
  onRoom: (_room, peer) => opened.push(peer),
});
const { room } = lab.peers[0];
const history = new devtools.TickHistory(room);
lab.speed = 1;
for (let frame = 0; frame < 30; frame++) lab.advance(50);
const { tick = 0, confirmedTick = 0 } = room.match ?? {};
same('kinds', [history.kindAt(confirmedTick - 1, 1), history.kindAt(tick - 1, 0)], ['confirmed', 'guessed']);
same('a guess is not known', history.readKnown(tick - 1, new Int32Array(20)), null);
history.stop();
same('the lab', [lab.links.length, lab.leader?.index, devtools.describeRole(room)], [1, 0, 'host · leads']);
lab.isPaused = true;
lab.advance(100);
same('paused', room.match?.tick, tick);
lab.step();
same('stepped', room.match?.tick, tick + 1);
lab.add();
lab.crash(1);
same('crashed', [lab.isUp(0), lab.isUp(1)], [true, false]);
lab.reload(1);
same('rooms', opened, [0, 1, 2, 1]);

// The server.

const serverOptions: SignallingOptions = {
  path: '/rooms',
  stun: ['stun:localhost:3478'],
  turn: { urls: ['turn:localhost:3478'], login: { secret: 'a secret' } },
  relay: true,
  trustProxy: false,
};
const signalling: Signalling = mountSignalling(createServer(), serverOptions);
same('sockets', signalling.counts(), { connections: 0, relayed: 0 });
signalling.close();

// These need a browser, or change `Math` for every module, so they are only compiled.

export const makeMathExact = () => import('coldsnap/exact-math');

export async function open(signal: AbortSignal): Promise<devtools.Overlay> {
  const seat = new net.SeatKeeper('A');
  const kept: net.KeptSeat | undefined = seat.kept;
  seat.notes = () => [kept?.notes, kept?.alone, kept?.wasHost, kept?.wasInMatch, kept?.locked];
  const room = await net.openRoom({
    game: towers,
    input: (tick, local) => ({ power: 0.5, slot: 3 + local, fire: tick > 0 }),
    name: kept?.name,
    code: 'A',
    create: false,
    spectate: false,
    localPlayers: 2,
    seat,
    signal,
    onRoom: (attempt) => attempt.on('merged', () => attempt.chooseSeat(null, 1)),
    onCaller() {},
    keepTrying: (failure) => failure !== 'not-found',
  });
  return devtools.showOverlay(room);
}
export const openLoaded = () =>
  net.openRoom({ version: '1', loadGame: async () => tally, readCommand: (words) => words.fill(0) });
export const run = () => net.runRoom(host, () => host.stats());

export function play(parent: HTMLElement): void {
  const ground: devtools.Playground<Towers> = devtools.playground({
    game: towers,
    input: (tick, local) => ({ cursor: tick + local }),
    secondInput: () => ({ fire: true }),
    script: (tick, room) => ({ slot: tick + room.members.length }),
    draw: (pen, match, room) => pen.fillText(`${room.me?.name}`, match.predicted.state.sums[0], 0),
    onRoom: (room, peer) => room.setData(peer),
    peers: 3,
    link: { roundTripMs: 100, jitterMs: 5, lossPercent: 1 },
    setup: 1,
    width: 320,
    height: 200,
    parent,
    seed: 1,
  });
  ground.room?.act('build', { x: ground.rooms.length });
  const [strip, panel] = [new devtools.Strip(room, 4, history), new devtools.RoomPanel(room)];
  parent.append(strip.canvas, devtools.Strip.legend(), panel.element);
  parent.title = JSON.stringify([devtools.Strip.KINDS, devtools.RoomPanel.SLIDERS]);
  strip.draw();
  panel.draw(16);
  panel.close();
  ground.close();
}
// @ts-expect-error The fields' names are checked.
export const misuse = () => devtools.playground({ game: towers, input: () => ({ jump: 1 }), draw() {} });

console.log('Release 3 still works.');
