// A program written against release 1, which uses every export and every member that its manual keeps.
// It must compile under strict types and run with every later release, so it is never edited.
import * as net from 'coldsnap/net';
import * as replay from 'coldsnap/replay';
import * as sim from 'coldsnap/sim';

function same<T>(what: string, found: T, wanted: T): void {
  const [left, right] = [found, wanted].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`${what}: ${left}, where ${right} was expected`);
}

function numbers(what: string, ...values: number[]): void {
  same(
    what,
    values.filter((value) => typeof value !== 'number'),
    [],
  );
}

// The simulation.

const levels: sim.Level[] = sim.ARENA_NAMES.map(sim.loadArena);
same(
  'arenas',
  levels.slice(0, 3).map(({ name }) => name),
  ['station', 'glacier', 'floes'],
);
const level = sim.loadArena('station');
same('level', [level.title, level.warnings.length, level.physics.hash.length], ['Station', 0, 16]);
const rules: sim.Rules = sim.createRules({ teamSize: 1, warmupTicks: 600, runSpeed: 300 });
same('rules', [rules.teamSize, rules.runSpeed, typeof sim.createRules().thawTicks], [1, 300, 'number']);
const { Jump, Slide, Beam, Snowball, Tag, Respawn, Bot } = sim.Button;
same('buttons', [Jump, Slide, Beam, Snowball, Tag, Respawn, Bot], [1, 2, 4, 8, 16, 32, 64]);
const { Warmup, Countdown, Play, RoundEnd, MatchEnd } = sim.Phase;
same('phases', [Warmup, Countdown, Play, RoundEnd, MatchEnd], [0, 1, 2, 3, 4]);
same('statuses', [sim.Status.Absent, sim.Status.Alive, sim.Status.Down, sim.Status.Frozen], [0, 1, 2, 3]);
same('units', sim.toUnits(2048), 2);

const match = new sim.Match(level.physics, rules, 1);
const world: sim.World = match.world;
const player: sim.Player = world.players[0];
const words = new Int32Array(sim.COMMAND_WORDS * sim.MAX_SEATS);
const command: sim.Command = sim.createCommands(words)[0];
same('seats', sim.createCommands().length, sim.MAX_SEATS);
command.forward = 127;
command.right = 5;
command.buttons = Snowball;
command.yaw = command.pitch = command.aimYawOffset = command.aimPitchOffset = 100;
same('command words', [...words.subarray(0, 7)], [127, 5, 8, 100, 100, 100, 100]);

const details: replay.MatchDetails = {
  level,
  rules,
  seed: 1,
  names: { 0: 'Ada' },
  startedAt: '2001-01-01T00:00:00Z',
  recordedBy: 0,
};
const chunks: Uint8Array[] = [];
const recorder = new replay.Recorder(details, (chunk) => chunks.push(chunk));
const startX = player.position.x;
const names: replay.SeatNames = { 0: 'Ada', 1: 'Bo' };
for (let tick = 0; tick < 60; tick++) {
  if (tick === 20) recorder.setNames(names);
  if (tick === 40) recorder.startSegment(world, 'rejoin');
  match.step(words, 0b1);
  recorder.recordTick(world, tick % 2 ? words : match.commands);
}
same('the player moved', player.position.x !== startX, true);
same('world', [world.game.tick, world.game.phase, player.status, world.rules.teamSize], [60, Warmup, 1, 1]);
same("the bot's command", match.commands[1].buttons & Bot, Bot);
same('describe', [...match.state.keys()].map((word) => match.describe(word)).includes('game.tick'), true);
const { game } = world;
numbers('game', game.random, game.ticksLeft, game.round, game.winner, game.scores[0], game.scores[1]);
const [snowball] = world.snowballs;
numbers('snowball', snowball.ticksLeft, snowball.owner, snowball.position.x, snowball.velocity.z);
numbers(
  'movers',
  ...world.movers.flatMap(({ offset, progress, openTicks }) => [offset.z, progress, openTicks]),
);
for (const vector of ['position', 'velocity', 'groundNormal', 'ghostPosition'] as const)
  numbers(vector, player[vector].x, player[vector].y, player[vector].z);
const PLAYER_FIELDS = [
  'status',
  'statusTicks',
  'yaw',
  'pitch',
  'aimYaw',
  'aimPitch',
  'ground',
  'groundSurface',
  'sliding',
  'diveCooldown',
  'skidTicks',
  'depth',
  'surroundings',
  'ticksWithoutAir',
  'burnCooldown',
  'hurtTriggerCooldown',
  'padTouched',
  'warmth',
  'attackCooldown',
  'protectionTicks',
  'blamed',
  'blameTicks',
  'harms',
  'thawProgress',
  'hazardTicks',
  'seat',
  'bot',
  'buttons',
  'pressed',
  'yawOffset',
  'warps',
  'respawnCooldown',
  'viewYaw',
  'viewPitch',
  'following',
  'wantsRematch',
  'freezes',
  'thaws',
  'timesFrozen',
] as const;
for (const field of PLAYER_FIELDS) numbers(field, player[field]);

const twin = sim.freezeTag(level.physics, rules, 1).create();
twin.state.set(match.state);
same('a restored state', twin.checksum(), match.checksum());

// Replays.

recorder.flush();
recorder.finish();
const bytes = recorder.toBytes();
same(
  'chunks',
  chunks.reduce((sum, chunk) => sum + chunk.length, 0),
  bytes.length,
);
const read: replay.Replay = replay.readReplay(bytes);
const header: replay.ReplayHeader = read.header;
same(
  'header',
  [
    header.simulation,
    header.seed,
    header.startedAt,
    header.recordedBy,
    header.names[0],
    header.rules.runSpeed,
  ],
  [sim.SIMULATION_VERSION, 1, details.startedAt, 0, 'Ada', 300],
);
same(
  "the header's level",
  [header.level.name, header.level.title, header.level.hash],
  [level.name, level.title, level.physics.hash],
);
same(
  'segments',
  read.segments.map(({ reason, firstTick, lastTick }) => [reason, firstTick, lastTick]),
  [
    ['start', 0, 40],
    ['rejoin', 40, 60],
  ],
);

let ticksSeen = 0;
const verifyOptions: replay.VerifyOptions = { map: level.physics, onTick: ({ tick }) => (ticksSeen = tick) };
const verdict: replay.Verdict = replay.verifyReplay(read, verifyOptions);
same(
  'verdict',
  [
    verdict.ok,
    verdict.firstTick,
    verdict.ticks,
    verdict.checksum,
    verdict.repairs,
    verdict.lastGoodTick,
    verdict.firstMismatchTick,
  ],
  [true, 0, 60, world.checksum(), 0, 60, null],
);
same('verified', [verdict.cut, read.cut, verdict.checksumsCompared > 0, ticksSeen], [false, false, true, 60]);

const { simulation, seed } = header;
const ownHeader: replay.ReplayHeader = { simulation, seed, names: {}, rules, level: { name: 'station' } };
const rebuilt: replay.Replay = { header: ownHeader, segments: read.segments, cut: false };
same(
  'a header of its own',
  replay.verifyReplay(replay.readReplay([...replay.replayToLines(rebuilt)].join('\n'))).ok,
  true,
);

const playback = new replay.Playback(read, level.physics);
playback.seek(59);
same('steps', [playback.step(), playback.step()], [true, false]);
same(
  'playback',
  [
    playback.firstTick,
    playback.tick,
    playback.lastTick,
    playback.names[1],
    playback.commands[0].forward,
    playback.world.checksum(),
  ],
  [0, 60, 60, 'Bo', 127, world.checksum()],
);

const textOptions: replay.TextOptions = { bare: true };
const text = [...replay.replayToLines(read, textOptions)].join('\n');
same('an export', replay.diffReplays(read, replay.readReplay(text)).same, true);
const diff: replay.ReplayDiff = replay.diffReplays(
  read,
  replay.readReplay(text.replace('"forward":127', '"forward":9')),
  {},
);
const difference: replay.Difference = diff.commands[0];
same(
  'diff',
  [diff.same, diff.tick, diff.ticksCompared, diff.settings, diff.checksums, diff.fields.length > 0],
  [false, 0, 0, [], null, true],
);
same('difference', difference, { field: 'commands[0].forward', left: 127, right: 9 });

let problem: replay.ReplayProblem | undefined;
try {
  replay.readReplay('');
} catch (error) {
  if (error instanceof replay.ReplayError) problem = error.problem;
}
same('problem', problem, new replay.ReplayError('empty', 'the file is empty').problem);
const limits = replay.REPLAY_LIMITS;
numbers(
  'limits',
  limits.fileBytes,
  limits.jsonBytes,
  limits.ticks,
  limits.ticksPerBlock,
  limits.chunks,
  limits.segments,
  limits.nameLength,
);

// A game of its own, in the lab.

const FIELDS: net.CommandField[] = [
  { name: 'pedal', kind: 'axis', bits: 4 },
  { name: 'horn', kind: 'buttons', bits: 2, presses: 1 },
  { name: 'wheel', kind: 'angle', bits: 8 },
];

class Race implements net.Simulation {
  state = new Int32Array(8);
  step(commands: Int32Array, humans: number) {
    for (let seat = 0; seat < 8; seat++)
      this.state[seat] += humans & (1 << seat) ? commands[seat * FIELDS.length] : 1;
  }
  checksum() {
    return this.state.reduce((sum, word) => (Math.imul(sum, 31) + word) | 0, 0);
  }
  describe(word: number) {
    return `distance[${word}]`;
  }
  restoreScore(earlier: Int32Array) {
    this.state.set(earlier);
  }
}
const race: net.Game<Race> = { commandFields: FIELDS, create: () => new Race() };

const syncOptions: net.SyncTestOptions = { ticks: 30, depth: 4, players: 2, seed: 3 };
const synced: net.SyncTestReport = net.syncTest(sim.freezeTag(level.physics, rules, 1), syncOptions);
same('sync test', [synced.mismatch, synced.rollbacks > 0], [null, true]);
let leaked = 0;
class Leaky extends Race {
  override step() {
    this.state[2] = leaked++;
  }
}
const { mismatch } = net.syncTest({ ...race, create: () => new Leaky() });
same('a leak', [typeof mismatch?.tick, mismatch?.fields], ['number', ['distance[2]']]);

const called = new Set<string>();
const link: net.LinkModel = { roundTripMs: 60, jitterMs: 5, lossPercent: 1 };
const stressOptions: net.StressOptions<Race> = {
  game: race,
  peers: 2,
  faults: 'none',
  seconds: 2,
  runs: 1,
  seed: 4,
  link,
  input: (seat, random) => (written, predicted, tick) => {
    called.add('input');
    written[0] = (seat + tick + predicted.state[0] + Math.floor(random() * 2)) & 3;
  },
  corrupt: ({ state }, random) => state[Math.floor(random() * 8)]++,
  onRoom: (room, runSeed) => room.on('matchStart', () => called.add(`room ${runSeed}`)),
  onRunEnd: (runSeed) => called.add(`end ${runSeed}`),
  onProgress: (runsDone) => called.add(typeof runsDone),
};
const report: net.StressReport = net.stress(stressOptions);
const explain = (failure: net.StressFailure) => [
  failure.seed,
  failure.atSeconds,
  failure.reason,
  ...failure.faults,
];
same('stress', [report.runs, report.failures.map(explain), report.stalledTicks], [1, [], 0]);
same('its callbacks', [...called].sort(), ['end 4', 'input', 'number', 'room 4']);
numbers(
  'its report',
  report.speed,
  report.bytesPerSecondPerLink,
  report.packetsPerSecondPerLink,
  report.rollbackDepth.mean,
  report.rollbackDepth.p99,
);

// Rooms, on a transport of its own.

const pending: (() => void)[] = [];
const transports = new Map<string, Loopback>();
let codeHolder: Loopback | undefined;

class Pipe implements net.Link {
  readonly route = 'direct';
  readonly bufferedBytes = 0;
  readonly peerId: string;
  far: Pipe = this;
  isOpen = true;
  onMessage = (_bytes: Uint8Array) => {};
  onClose = () => {};
  constructor(peerId: string) {
    this.peerId = peerId;
  }
  sendReliable(sent: Uint8Array) {
    const copy = sent.slice();
    if (this.isOpen) pending.push(() => this.far.isOpen && this.far.onMessage(copy));
  }
  sendLossy(sent: Uint8Array) {
    this.sendReliable(sent);
  }
  close() {
    this.isOpen = false;
    pending.push(() => {
      if (!this.far.isOpen) return;
      this.far.isOpen = false;
      this.far.onClose();
    });
  }
}

class Loopback implements net.Transport {
  readonly id = `peer${transports.size}`;
  readonly pipes: Pipe[] = [];
  accept?: (accepted: net.Link) => void;
  listen(onLink: (accepted: net.Link) => void) {
    this.accept = onLink;
    transports.set(this.id, this);
  }
  dial(target: net.DialTarget, done: (result: net.Link | net.DialFailure) => void) {
    pending.push(() => {
      const other = target === 'code' ? codeHolder : transports.get(target.peerId);
      if (!other?.accept) return done('not-found');
      const [near, far] = [new Pipe(other.id), new Pipe(this.id)];
      near.far = far;
      far.far = near;
      this.pipes.push(near);
      other.pipes.push(far);
      other.accept(far);
      done(near);
    });
  }
  claimCode(outcome: (result: net.ClaimOutcome) => void) {
    codeHolder ??= this;
    pending.push(() => outcome(codeHolder === this ? 'claimed' : 'taken'));
  }
  releaseCode() {
    if (codeHolder === this) codeHolder = undefined;
  }
  close() {
    this.accept = undefined;
    this.releaseCode();
    for (const pipe of this.pipes) pipe.close();
  }
}

let nowMs = 0;
let dice = 1;
function random(): number {
  dice = (dice * 48_271) % 0x7fff_ffff;
  return dice / 0x7fff_ffff;
}
const rooms: net.Room<Race>[] = [];
const heard = new Set<string>();
const desyncs: net.DesyncReport[] = [];

async function until(what: string, isDone: () => unknown): Promise<void> {
  for (const deadlineMs = nowMs + 60_000; !isDone(); nowMs += 8) {
    if (nowMs > deadlineMs) throw new Error(`${what}: it never happened`);
    for (const deliver of pending.splice(0)) deliver();
    for (const room of rooms) room.update();
    await Promise.resolve();
  }
}

function optionsFor(name: string, more: Partial<net.RoomOptions<Race>> = {}): net.RoomOptions<Race> {
  return {
    version: 'race 1',
    name,
    now: () => nowMs,
    random,
    loadGame: (setup) => (setup === 'slowly' ? Promise.resolve(race) : race),
    readCommand: (written, tick) => written.set([1 + (tick % 3), 0, 0]),
    provideBlob: (key) => (name === 'Ada' && key === 'track' ? Uint8Array.of(1, 2, 3) : undefined),
    ...more,
  };
}

function enter(room: net.Room<Race>): net.Room<Race> {
  const listeners: Omit<net.RoomEvents<Race>, 'effect'> = {
    joined: () => heard.add('joined'),
    change: () => heard.add('change'),
    closed: (reason: net.CloseReason, error?: unknown) => heard.add(`closed ${reason} ${error ?? ''}`.trim()),
    chat: (from: net.Member, said: string) => heard.add(`${from.name}: ${said}`),
    member: (member, what) => heard.add(`${member.name} ${what}`),
    merged: () => heard.add('merged'),
    matchStart: (view: net.MatchView<Race>) => heard.add(`start ${view.setup}`),
    matchEnd: () => heard.add('end'),
    predicted: ({ state }, tick, again) =>
      heard.add(`predicted ${state.length} ${typeof tick} ${typeof again}`),
    confirmed: (_race, tick, commands, humans) =>
      heard.add(`confirmed ${typeof tick} ${commands.length} ${humans}`),
    snapshot: (_race, tick, reason) => heard.add(`snapshot ${typeof tick} ${reason}`),
    desync: (found) => desyncs.push(found),
  };
  const events = [
    'joined',
    'change',
    'closed',
    'chat',
    'member',
    'merged',
    'matchStart',
    'matchEnd',
    'predicted',
    'confirmed',
    'snapshot',
    'desync',
  ] as const;
  for (const event of events) room.on(event, listeners[event]);
  const stop = room.on('change', () => heard.add('after stopping'));
  stop();
  rooms.push(room);
  return room;
}

const hear = (event: string) => until(event, () => heard.has(event));

const host = enter(net.createRoom(new Loopback(), optionsFor('Ada')));
same('at first', host.phase, 'connecting');
await hear('joined');
let guestTransport = new Loopback();
let guest = enter(net.joinRoom(guestTransport, optionsFor('Bo')));
await until('joining', () => guest.me && host.members.length === 2);
const me = guest.me as net.Member;
same(
  'member',
  [me.name, me.seat, me.present, me.isMe, me.isCoordinator, me.pingMs, typeof me.route],
  ['Bo', 1, true, true, false, null, 'string'],
);
same(
  'room',
  [host.phase, host.isCoordinator, guest.isCoordinator, host.closeReason, host.match],
  ['lobby', true, false, null, null],
);

guest.rename('Bea');
guest.chooseSeat(3);
await until('a new name and seat', () => guest.me?.name === 'Bea' && guest.me.seat === 3);
host.assignSeat(me.id, 1);
host.configure({ laps: 3 }, 4);
await until('settings', () => guest.me?.seat === 1 && guest.seatCount === 4);
same('settings', guest.settings, { laps: 3 });
same('chat', guest.chat('hello'), true);
await hear('Bea: hello');

let blob: Uint8Array | undefined;
const onProgress = (received: number, total: number) => heard.add(`${received} of ${total}`);
void guest.fetchBlob('track', { onProgress, signal: { aborted: false } }).then((fetched) => (blob = fetched));
await until('a blob', () => blob);
same('blob', [...(blob ?? [])], [1, 2, 3]);

guest.inputDelay = 2;
host.inputDelay = 'auto';
guest.impairment = { lagMs: 40, lossPercent: 0 };
host.start('slowly');
await until('a match', () => rooms.every((room) => (room.match?.confirmedTick ?? 0) > 60));
const [ours, theirs] = [host.match, guest.match] as net.MatchView<Race>[];
same(
  'match',
  [guest.phase, theirs.id, theirs.setup, theirs.seat, theirs.checksumAt(50)],
  ['match', ours.id, 'slowly', 1, ours.checksumAt(50)],
);
same(
  'its views',
  [theirs.tick >= theirs.confirmedTick, theirs.predicted.state[0] > 0, theirs.confirmed.state[1] > 0],
  [true, true, true],
);
const stats: net.RoomStats = guest.stats();
const [{ memberId, pingMs, jitterMs, lossPercent, sentBytesPerSecond, receivedBytesPerSecond }] = stats.links;
same('stats', [memberId, stats.inputDelay, stats.desyncs, stats.stalledTicks], [host.me?.id, 2, 0, 0]);
numbers('link', theirs.fraction, pingMs, jitterMs, lossPercent, sentBytesPerSecond, receivedBytesPerSecond);
const { oversized, malformed, flood, future, unauthorised } = stats.droppedPackets;
numbers(
  'counts',
  stats.rollbacks,
  ...stats.rollbackDepths,
  oversized,
  malformed,
  flood,
  future,
  unauthorised,
);

theirs.confirmed.state[5] += 1000;
await until('a desync', () => desyncs.find(({ fields }) => fields.length > 0));
const desync = desyncs.find(({ fields }) => fields.length > 0) as net.DesyncReport;
same(
  'desync',
  [desync.format, desync.fields[0].name, typeof desync.peers.local],
  ['coldsnap-desync', 'distance[5]', 'string'],
);
numbers(
  'its numbers',
  desync.version,
  desync.tick,
  desync.checksums.local,
  desync.checksums.remote,
  desync.fields[0].local,
  desync.fields[0].remote,
);
await hear('snapshot number repair');

const { secret } = guest;
guestTransport.close();
rooms.pop();
await hear('Bea lost');
guestTransport = new Loopback();
guest = enter(net.joinRoom(guestTransport, optionsFor('Bea', { secret })));
await until('a reload', () => guest.match?.seat === 1);
same('the same member', guest.me?.id, me.id);

const watcher = enter(net.joinRoom(new Loopback(), optionsFor('Cy', { spectate: true })));
await until('a spectator', () => watcher.match);
same('a spectator', watcher.me?.seat, null);
host.remove(watcher.me?.id ?? '');
await hear('closed removed');
host.returnToLobby();
host.setLocked(true);
await until('the lobby', () => guest.locked && guest.phase === 'lobby');
enter(net.joinRoom(new Loopback(), optionsFor('Di')));
await hear('closed locked');
enter(net.joinRoom(new Loopback(), optionsFor('Ed', { version: 'race 2' })));
await hear('closed wrong-version');
guest.leave();
await hear('Bea left');
same('after leaving', [guest.phase, guest.closeReason], ['closed', 'left']);

const solo = enter(net.soloRoom(optionsFor('Flo')));
await until('a solo lobby', () => solo.phase === 'lobby');
solo.start(null);
await until('a solo match', () => (solo.match?.confirmedTick ?? 0) > 10);

const EVENTS = [
  'change',
  'Bo joined',
  'Bea returned',
  '3 of 3',
  'start slowly',
  'end',
  'predicted 8 number boolean',
  'confirmed number 24 3',
  'snapshot number join',
];
same(
  'unheard events',
  EVENTS.filter((event) => !heard.has(event)),
  [],
);
same('a listener that stopped', heard.has('after stopping'), false);

const code: string = net.createRoomCode(random);
same('codes', [net.parseRoomCode(`?room=${code.toLowerCase()}`), net.parseRoomCode('?')], [code, null]);

// This one needs a browser, so it is only compiled.
export function connect(signalling: string): Promise<net.Transport> {
  const options: net.PeerJsOptions = { code, signalling, iceServers: [], refreshIceServers: async () => [] };
  return net.createPeerJsTransport(options);
}
same('the PeerJS transport', typeof net.createPeerJsTransport, 'function');
// @ts-expect-error The types are real ones, and not `any`.
export const misuse = () => net.createPeerJsTransport({ code: 1 });

console.log('Release 1 still works.');
