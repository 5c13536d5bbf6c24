// The faults of a stress run, all drawn from its seed. Weather is what a match should ride out with nobody
// away; incidents may cost a peer its place for a while.

import { type AnySimulation, TICK_MS } from '../net/game.ts';
import { type FaultPlan, FaultScript } from './fault-script.ts';
import type { Lab } from './lab.ts';
import type { Page } from './page.ts';
import type { Path } from './path.ts';
import type { Random } from './random.ts';
import type { Mark } from './timeline.ts';

const MAX_SPECTATORS = 4;
const RETRY_MS = 1000;
const THIN_KBIT = [32, 64, 128, 256];

export class Faults<S extends AnySimulation> {
  /** What was done and when, for a failure's report. */
  readonly log: string[] = [];
  readonly marks: Mark[] = [];
  readonly script: FaultScript;
  /** When the last fault that has been started will be over. */
  overAtMs = 0;
  readonly random: Random;
  /** Every machine that a run can open, so that a partition also holds for those who join during it. */
  readonly machines: { machine: number }[];
  private addedPlayers = 0;

  constructor(
    private readonly lab: Lab<S>,
    plan?: FaultPlan,
  ) {
    this.machines = Array.from({ length: Math.max(2, lab.game.seats) + MAX_SPECTATORS }, (_, machine) => ({
      machine,
    }));
    this.random = lab.random.fork();
    this.script = new FaultScript(this.random, plan);
  }

  /** One peer, perhaps the host, vanishes in the middle third of the run. */
  drop(durationMs: number): void {
    this.lab.clock.after(this.random.between(durationMs / 3, (2 * durationMs) / 3), () =>
      this.script.play(() => {
        this.crash(this.anyPage(), false);
        return Infinity;
      }),
    );
  }

  chaos(durationMs: number): void {
    const { lab, random } = this;
    const endMs = lab.clock.nowMs + durationMs;
    const prepare = (page: Page<S>) => {
      page.drift(random.between(0.995, 1.005));
      page.room.on('closed', (reason) => reason !== 'left' && this.later(RETRY_MS, () => lab.reopen(page)));
    };
    lab.living.forEach(prepare);
    lab.observers.push(prepare);

    // Some seeds are calm enough to see each fault through, and others pile them up.
    const gapMs = random.between(1000, 8000);
    const repeat = (begin: () => number) => {
      if (lab.clock.nowMs < endMs) lab.clock.after(this.script.play(begin), () => repeat(begin));
    };
    repeat(() => this.weather() + random.between(500, 2000));
    lab.clock.after(random.between(0, gapMs), () =>
      repeat(() => {
        this.incident();
        return random.between(0, gapMs);
      }),
    );
  }

  /** Returns how long it lasts. */
  private weather(): number {
    const { lab, random } = this;
    const page = this.anyPage();
    const paths = random.chance(50) ? lab.paths([page], this.machines) : lab.paths(this.machines, [page]);
    const spoil = (
      key: keyof Path & `${'extra' | 'duplicate'}${string}`,
      amount: number,
      durationMs: number,
    ) => {
      this.note(`${key} ${Math.round(amount)} at ${page.name}`, durationMs);
      for (const path of paths) path[key] += amount;
      this.later(durationMs, () => {
        for (const path of paths) path[key] -= amount;
      });
      return durationMs;
    };
    const kind = random.integer(0, 5);
    const durationMs = random.between(500, 3000);
    if (kind === 0) return spoil('extraLossPercent', 100, random.between(50, 200));
    if (kind === 1) return spoil('extraLossPercent', random.integer(5, 20), durationMs);
    if (kind === 2) return spoil('extraDelayMs', random.integer(20, 120), durationMs);
    if (kind === 3) return spoil('extraJitterMs', random.integer(20, 120), durationMs);
    if (kind === 4) return spoil('duplicatePercent', random.integer(10, 60), durationMs);
    page.updateIntervalMs = random.between(30, 100);
    this.note(`${page.name} is slow`, durationMs);
    this.later(durationMs, () => Object.assign(page, { updateIntervalMs: TICK_MS }));
    return durationMs;
  }

  private incident(): void {
    const { lab, random } = this;
    const incidents: (() => unknown)[] = [
      () => this.crash(this.anyPage(), random.chance(60)),
      () => this.crash(this.coordinator(), random.chance(60)),
      () => this.crashTwo(),
      () => this.reload(this.anyPage()),
      () => this.leave(this.anyPage()),
      () => this.join(),
      () => this.crashDuringJoin(),
      () => this.pause(this.anyPage()),
      () => this.partition(),
      () => this.partition(),
      () => this.breakLink(),
      () => this.thinLink(this.anyPage()),
      () => this.holdPackets(random.chance(30) ? this.coordinator() : this.anyPage()),
      () => this.stopSignalling(),
      () => this.changeMatch(this.coordinator()),
      () => this.corrupt(this.anyPage()),
      () => Object.assign(this.anyPage().room, { inputDelay: random.integer(0, 4) }),
    ];
    if (lab.game.actions.length > 0) incidents.push(() => this.changeLocalPlayers(this.anyPage()));
    if (lab.living.length === 1) this.join();
    else random.pick(incidents)?.();
  }

  private crash(page: Page<S>, returns: boolean): void {
    if (!this.canSpare(page)) return;
    this.note(`${page.name} crashes`);
    page.transport.kill();
    if (returns) this.later(this.random.between(300, 5000), () => this.reopen(page));
  }

  private crashTwo(): void {
    this.crash(this.coordinator(), this.random.chance(50));
    const gapMs = this.random.chance(50) ? 0 : this.random.between(0, 6000);
    this.later(gapMs, () =>
      this.crash(this.random.chance(50) ? this.lab.living[0] : this.anyPage(), this.random.chance(50)),
    );
  }

  private crashDuringJoin(): void {
    const joiner = this.join();
    const victim = joiner && this.random.chance(30) ? joiner : this.coordinator();
    this.later(this.random.between(500, 1400), () => this.crash(victim, this.random.chance(50)));
  }

  private reload(page: Page<S>): void {
    if (!this.canSpare(page)) return;
    this.note(`${page.name} closes its tab`);
    page.transport.unload();
    this.later(this.random.between(200, 2000), () => this.reopen(page));
  }

  private reopen(page: Page<S>): void {
    this.note(`${page.name} comes back`);
    this.lab.reopen(page);
  }

  private leave(page: Page<S>): void {
    if (!this.canSpare(page) || !page.isRunning) return;
    this.note(`${page.name} leaves`);
    page.room.leave();
  }

  private join(): Page<S> | undefined {
    const spectate = !this.hasFreeSeat() || this.random.chance(25);
    if (spectate && this.countMachines(true) === MAX_SPECTATORS) return undefined;
    const page = this.lab.open({ spectate });
    this.note(`${page.name} comes to ${spectate ? 'watch' : 'play'}`);
    return page;
  }

  private changeLocalPlayers(page: Page<S>): void {
    const count = page.room.localPlayers === 1 ? 2 : 1;
    if (!page.isRunning || page.overrides.spectate || (count === 2 && !this.hasFreeSeat())) return;
    this.note(`${page.name} ${count === 2 ? 'adds' : 'removes'} a second player`);
    if (count === 2) this.addedPlayers++;
    page.room.localPlayers = count;
  }

  /** Whoever has ever had a seat may still hold it. */
  private hasFreeSeat(): boolean {
    return this.countMachines(false) + this.addedPlayers < this.lab.game.seats;
  }

  private countMachines(spectate: boolean): number {
    const pages = this.lab.pages.filter((page) => page.overrides.spectate === spectate);
    return new Set(pages.map((page) => page.machine)).size;
  }

  private pause(page: Page<S>): void {
    if (!page.isRunning) return;
    const durationMs = this.outageMs();
    this.note(`${page.name} is paused`, durationMs);
    page.pause(durationMs);
  }

  private partition(): void {
    const lonely = this.random.chance(40) ? this.anyPage() : null;
    const side = this.machines.filter(({ machine }) =>
      lonely ? machine === lonely.machine : this.random.chance(50),
    );
    const rest = this.machines.filter((machine) => !side.includes(machine));
    const [from, to] = this.random.chance(50) ? [side, rest] : [rest, side];
    this.cut(from, to);
  }

  private breakLink(): void {
    this.cut([this.random.chance(50) ? this.coordinator() : this.anyPage()], [this.anyPage()]);
  }

  private cut(from: readonly { machine: number }[], to: readonly { machine: number }[]): void {
    const bothWays = this.random.chance(60);
    const durationMs = this.outageMs();
    const list = (side: typeof from) => side.map(({ machine }) => machine).join(',');
    this.note(`cut ${list(from)} ${bothWays ? '<->' : '->'} ${list(to)}`, durationMs);
    this.lab.cut(from, to, durationMs, bothWays);
  }

  /** From a link that only needs fewer packets down to one that cannot carry a full room at all. */
  private thinLink(page: Page<S>): void {
    const { random } = this;
    const way = random.chance(60) ? 'up' : 'down';
    const kbit = random.pick(THIN_KBIT) as number;
    const durationMs = random.between(2000, 8000);
    this.note(`${page.name} has ${kbit} kbit/s ${way}`, durationMs);
    this.lab.network.access(page.machine)[way].thin(kbit, durationMs);
  }

  /** As a mobile link does. Nothing is lost, and the commands all arrive late. */
  private holdPackets(page: Page<S>): void {
    const durationMs = this.outageMs();
    this.note(`the packets of ${page.name} are held up`, durationMs);
    this.lab.network.access(page.machine).darken(durationMs);
  }

  private stopSignalling(): void {
    const durationMs = this.outageMs();
    this.note('signalling is down', durationMs);
    this.lab.network.signallingOutages++;
    this.later(durationMs, () => this.lab.network.signallingOutages--);
  }

  private changeMatch(page: Page<S>): void {
    if (!page.isRunning || !page.room.isCoordinator) return;
    this.note(`${page.name} starts another match`);
    page.room.start(null);
  }

  private corrupt(page: Page<S>): void {
    if (!page.isRunning) return;
    const isLasting = this.random.chance(50);
    this.note(`${page.name} is corrupted${isLasting ? ' for good' : ''}`);
    this.lab.corrupt(page, isLasting);
  }

  /** Often near the 0.9 s deadline or the 5 s timeout, where the races are, and now and then past the 10 s window. */
  private outageMs(): number {
    const { random } = this;
    if (random.chance(30)) return random.between(200, 1600);
    if (random.chance(40)) return random.between(1600, 4400);
    return random.chance(75) ? random.between(4400, 7000) : random.between(9000, 13_000);
  }

  /** Someone who holds the match must be left, or there is nothing to come back to. */
  private canSpare(page: Page<S>): boolean {
    return page.isAlive && this.lab.living.some((other) => other !== page && other.room.match);
  }

  private anyPage(): Page<S> {
    return this.random.pick(this.lab.living) as Page<S>;
  }

  private coordinator(): Page<S> {
    return this.lab.living.find(({ room }) => room.isCoordinator) ?? this.anyPage();
  }

  private later(delayMs: number, action: () => void): void {
    this.overAtMs = Math.max(this.overAtMs, this.lab.clock.nowMs + delayMs);
    this.lab.clock.after(delayMs, action);
  }

  note(what: string, durationMs = 0): void {
    const { nowMs } = this.lab.clock;
    this.overAtMs = Math.max(this.overAtMs, nowMs + durationMs);
    this.marks.push({ atMs: nowMs, durationMs, text: what });
    this.log.push(
      `${(nowMs / 1000).toFixed(2)} s: ${what}${durationMs > 0 ? ` for ${Math.round(durationMs)} ms` : ''}`,
    );
  }
}
