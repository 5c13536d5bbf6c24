// Freeze tag in the devtools' lab room, and the steps of the tour through it. It touches no DOM.

import { LabRoom, TickHistory } from '../../api/devtools.ts';
import type { LinkModel, Room } from '../../api/net.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { COMMAND_WORDS, createCommands } from '../../sim/command.ts';
import { EventKind } from '../../sim/events.ts';
import { freezeTag, type Match } from '../../sim/match.ts';
import { seconds, TICK_MS } from '../../sim/math/fixed.ts';
import { createRules } from '../../sim/rules.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { Corrections } from './corrections.ts';
import { fire, Runner, run } from './moves.ts';

/** Pip is the host. Kit only watches, so that two of three remain to elect a leader when Pip is lost. */
export const Peer = { Pip: 0, You: 1, Kit: 2 } as const;
export const NAMES = Object.keys(Peer);
/** By peer. */
export const SEATS = [1, 0];
export const STEPS = ['guess', 'wrong', 'rollback', 'host', 'try'] as const;
export type Step = (typeof STEPS)[number];

/** Far worse than most, so that a guess is long enough to see. */
const LINK = { roundTripMs: 400, jitterMs: 0, lossPercent: 0 };
export const SLOW = 0.4;
/** Until the match has begun, and the strips are full. */
const SETTLING_MS = 2500;
/** Nobody is ever frozen or pushed. */
const RULES = createRules({
  teamSize: 1,
  warmupTicks: 0,
  countdownTicks: 0,
  roundTicks: seconds(3600),
  spawnProtectionTicks: 0,
  beamRefireTicks: seconds(0.4),
  beamDamage: 0,
  snowballAllowed: 0,
  tagDamage: 0,
  tagBehindDegrees: 0,
  knockback: 0,
});

export class Demo {
  lab: LabRoom<Match>;
  step: Step = 'guess';
  link: LinkModel = LINK;
  /** What you hold: -1 for left and 1 for right, and the beam. */
  readonly input = { way: 0, fires: false };
  /** Your screen shows a tick only once every command for it is here. */
  waits = false;
  claims = true;
  /** Your beams, as they were confirmed. */
  beams = { fired: 0, hit: 0 };
  /** By peer: what rollbacks did to the other player's penguin. */
  readonly corrections: Corrections[] = [];
  readonly histories: TickHistory<Match>[] = [];
  /** What your screen shows while it waits. */
  readonly waiting: Match;
  private readonly game: ReturnType<typeof freezeTag>;
  private runner = new Runner();
  private readonly words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  private readonly command = createCommands(this.words)[0];
  private crashTick = 0;
  private arrivedAtMs: number | undefined;

  constructor(level: CompiledLevel) {
    this.game = freezeTag(level, RULES, 0);
    this.waiting = this.game.create();
    this.lab = this.open();
    this.settle();
  }

  roomOf(peer: number): Room<Match> {
    return this.lab.peers[peer].room;
  }

  /** Whether the step has come to its moment, and paused there. */
  get hasArrived(): boolean {
    return this.arrivedAtMs !== undefined;
  }

  /** And no time has passed since. */
  get isAtItsMoment(): boolean {
    return this.arrivedAtMs === this.lab.clock.nowMs;
  }

  get isPipUp(): boolean {
    return this.lab.isUp(Peer.Pip);
  }

  /** The name of the peer that leads, if one does. */
  get leader(): string | undefined {
    return this.lab.leader?.name;
  }

  goTo(step: Step): void {
    const isAtWrongGuess = this.step === 'wrong' && this.hasArrived && !this.hasRolledBack;
    if (step !== 'try') {
      this.waits = false;
      this.setLink(LINK);
    }
    // The tour needs the room as it began, with Pip as its host and leader.
    if (this.leader !== 'Pip' || !this.roomOf(Peer.Pip).isCoordinator) {
      this.runner = new Runner();
      this.lab = this.open();
      this.settle();
    }
    const feints = step === 'wrong' || step === 'rollback';
    if (step !== 'rollback' || !isAtWrongGuess) this.runner.feintTick = undefined;
    this.runner.style = feints ? 'feint' : step === 'try' ? 'dodge' : 'laps';
    Object.assign(this, { step, arrivedAtMs: undefined });
    Object.assign(this.lab, { isPaused: false, speed: step === 'try' ? 1 : SLOW });
    if (step !== 'host') return;
    this.crashTick = this.roomOf(Peer.Pip).match?.tick ?? 0;
    this.lab.crash(Peer.Pip);
  }

  setLink(changes: Partial<LinkModel>): void {
    this.link = { ...this.link, ...changes };
    for (const link of this.lab.links) link.change(this.link);
  }

  advance(elapsedMs: number): void {
    this.lab.advance(elapsedMs, () => {
      const arrives = !this.hasArrived && this.hasMomentCome();
      if (arrives) this.arrivedAtMs = this.lab.clock.nowMs;
      return arrives;
    });
  }

  /** Brings `waiting` to the last tick for which you hold every command. `show` hears of each new tick. */
  catchUp(show: (world: World) => void): void {
    const { match, members } = this.roomOf(Peer.You);
    if (!match) return;
    const { waiting, words } = this;
    const players = waiting.holders.map((_, seat) => members.find((member) => member.seat === seat) ?? null);
    const shown = waiting.world.game.tick;
    waiting.state.set(match.confirmed.state);
    if (match.confirmedTick > shown) show(waiting.world);
    for (let tick = match.confirmedTick; ; tick++) {
      const humans = this.histories[Peer.You].readKnown(tick, words);
      if (humans === null) return;
      waiting.step(words, humans, { players });
      if (tick >= shown) show(waiting.world);
    }
  }

  private get hasRolledBack(): boolean {
    return (this.corrections[Peer.You].last?.tick ?? 0) > (this.runner.feintTick ?? Infinity);
  }

  private hasMomentCome(): boolean {
    const { tick = 0, confirmedTick = 0 } = this.roomOf(Peer.You).match ?? {};
    const oneWayTicks = Math.floor(this.link.roundTripMs / 2 / TICK_MS);
    if (this.step === 'wrong') return tick >= (this.runner.feintTick ?? Infinity) + oneWayTicks - 1;
    if (this.step === 'rollback') return this.hasRolledBack;
    return this.step === 'host' && confirmedTick > this.crashTick + oneWayTicks;
  }

  private open(): LabRoom<Match> {
    return new LabRoom<Match>({
      game: this.game,
      peers: NAMES.length,
      names: NAMES,
      link: this.link,
      seats: [Peer.You, Peer.Pip],
      readCommand: ({ index, room }, words, tick) => {
        this.words.fill(0);
        if (room.match) this.decide(index, room.match.predicted.world, tick);
        words.set(this.words.subarray(0, COMMAND_WORDS));
      },
      onRoom: (room, peer) => {
        room.inputDelay = 0;
        if (peer === Peer.Kit) return;
        this.histories[peer] = new TickHistory(room);
        this.corrections[peer] = new Corrections(room, 1 - SEATS[peer], () => this.lab.clock.nowMs);
        if (peer === Peer.You) room.on('confirmed', ({ world }) => this.countBeams(world));
      },
    });
  }

  private settle(): void {
    this.lab.clock.run(SETTLING_MS);
    this.lab.speed = SLOW;
  }

  private decide(peer: number, world: World, tick: number): void {
    const { command, input } = this;
    const player = world.players[SEATS[peer]];
    if (peer === Peer.Pip) {
      this.runner.play(player, command, tick);
      return;
    }
    run(player, command, input.way);
    const shown = this.waits ? this.waiting.world : world;
    if (input.fires && player.attackCooldown <= 1)
      fire(player, shown.players[SEATS[Peer.Pip]], command, this.claims);
  }

  private countBeams({ events }: World): void {
    for (let at = 0; at < events.count; at++) {
      const { kind, seat, other } = events.at(at);
      if (kind !== EventKind.Beam || seat !== SEATS[Peer.You]) continue;
      this.beams.fired++;
      if (other === SEATS[Peer.Pip]) this.beams.hit++;
    }
  }
}
