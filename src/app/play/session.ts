import type { Level } from '../../level/level.ts';
import { type Game, TICK_MS } from '../../net/game.ts';
import { startTicker } from '../../net/peerjs/ticker.ts';
import type { MatchView, Room, RoomOptions } from '../../net/types.ts';
import { COMMAND_WORDS, createCommands } from '../../sim/command.ts';
import { freezeTag, type Match } from '../../sim/match.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { WORLD_SEATS } from '../../sim/seats.ts';
import { SIMULATION_VERSION } from '../../sim/step.ts';
import { giveWay } from '../../view/give-way.ts';
import { Chat } from '../lobby/chat.ts';
import type { Invitation } from '../lobby/invite.ts';
import { lobbyScreen } from '../lobby/lobby.ts';
import { MatchScreen } from '../match/match-screen.ts';
import { waitingScreen } from '../screens/message.ts';
import type { Shell } from '../shell.ts';
import { Levels } from './levels.ts';
import { RoomNews } from './news.ts';
import { prepareBots } from './prepare.ts';
import { arenaChoice, type Choices, parseChoices, parseSetup, type Setup } from './setup.ts';
import { reportStatusOf } from './status.ts';

/**
 * Peers need the same bots and arenas as well as the same simulation. A built script is named by a hash of
 * its contents, so its name tells builds apart without anyone remembering to raise a number.
 */
const GAME_VERSION = `${SIMULATION_VERSION} ${new URL(import.meta.url).pathname.split('/').at(-1)}`;

const BEFORE_LOADING_MS = 60;
const SHORTEST_WAIT_MS = 2;
/** A tick, rounded up. Any less would take two pulses for each. */
const LONGEST_WAIT_MS = 17;

export function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
}

/** One stay in a room: it runs the room, feeds it commands, and shows the screen for its phase. */
export class Session {
  readonly room: Room<Match>;
  readonly chat: Chat;
  readonly news: RoomNews;
  readonly levels: Levels;
  private readonly staying = new AbortController();
  /** Aborts when the room closes. */
  readonly signal = this.staying.signal;
  private loading = new AbortController();
  private loaded: { level: Level; setup: Setup } | undefined;
  private showing: 'lobby' | 'loading' | 'match' | undefined;
  private readonly words = new Int32Array(COMMAND_WORDS * WORLD_SEATS);
  private readonly command = createCommands(this.words)[0];
  private pausedAtMs: number | undefined;
  private pausedForMs = 0;

  /** Practice has no invitation. */
  constructor(
    readonly shell: Shell,
    readonly invitation: Invitation | null,
    openRoom: (options: RoomOptions<Match>) => Room<Match>,
  ) {
    const room = openRoom({
      version: GAME_VERSION,
      name: shell.settings.current.name,
      now: () => (this.pausedAtMs ?? performance.now()) - this.pausedForMs,
      random: secureRandom,
      loadGame: (setup) => this.loadGame(setup),
      readCommand: (words, tick) => this.readCommand(words, tick),
      provideBlob: (key) => this.levels.provide(key),
    });
    this.room = room;
    this.chat = new Chat(room);
    this.news = new RoomNews(room, this.chat);
    this.levels = new Levels(room, this.signal);
    room.on('joined', () => this.follow());
    room.on('change', () => this.follow());
    room.on('matchStart', (match) => this.showMatch(match));
    room.on('closed', () => {
      this.loading.abort();
      this.staying.abort();
    });
    shell.settings.watch(({ inputDelay }) => Object.assign(room, { inputDelay }), this.signal);
    reportStatusOf(room, invitation?.code ?? null);
    const pulse = () => {
      // Frames can be too far apart to catch a quick press of a gamepad's button.
      if (shell.controls.device === 'gamepad') shell.controls.poll(0);
      room.update();
    };
    const dueInMs = () => TICK_MS * (room.match && !this.isPaused ? 1 - room.match.fraction : 1);
    startTicker(this.signal, pulse, () => clamp(Math.ceil(dueInMs()), SHORTEST_WAIT_MS, LONGEST_WAIT_MS));
  }

  /** The lobby's choices, or until there are any, those that this player made last. */
  get choices(): Choices {
    const { arena, rules } = this.shell.settings.current;
    return parseChoices(this.room.settings) ?? { level: arenaChoice(arena), rules };
  }

  choose(changes: Partial<Choices>): void {
    const choices = { ...this.choices, ...changes };
    const { level, rules } = choices;
    this.room.configure(choices, rules.teamSize * 2);
    this.shell.settings.change(level.hash === null ? { rules, arena: level.name } : { rules });
  }

  start(): void {
    this.room.start({ ...this.choices, seed: (secureRandom() * 2 ** 32) | 0 });
  }

  get isPaused(): boolean {
    return this.pausedAtMs !== undefined;
  }

  /** Stops the room's clock. Only practice can be paused. */
  set isPaused(isPaused: boolean) {
    if (this.invitation || isPaused === this.isPaused) return;
    if (this.pausedAtMs !== undefined) this.pausedForMs += performance.now() - this.pausedAtMs;
    this.pausedAtMs = isPaused ? performance.now() : undefined;
  }

  private follow(): void {
    const { room } = this;
    if (room.phase !== 'lobby') return;
    if (room.isCoordinator && !parseChoices(room.settings)) this.choose({});
    if (this.showing === 'lobby') return;
    this.showing = 'lobby';
    this.loading.abort();
    this.shell.show(lobbyScreen(this));
  }

  private async loadGame(message: unknown): Promise<Game<Match>> {
    const setup = parseSetup(message);
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    const screen = waitingScreen(
      `Loading ${setup.level.title}…`,
      () => this.room.leave(),
      this.levels.progress,
    );
    screen.element.classList.add('opaque');
    this.showing = 'loading';
    this.shell.show({ ...screen, draw() {} });

    // Building a level holds up a slow device, so first the screen is painted and the other peers are told.
    await (document.hidden ? giveWay() : new Promise((resolve) => setTimeout(resolve, BEFORE_LOADING_MS)));
    const level = await this.levels.obtain(setup.level);
    await prepareBots(level, setup.rules, (value) => {
      Object.assign(this.levels.progress, { value, hidden: false });
      return !signal.aborted;
    });
    this.levels.progress.hidden = true;
    if (!signal.aborted) await this.shell.view.setLevel(level);
    if (!signal.aborted) this.loaded = { level, setup };
    return freezeTag(level.physics, setup.rules, setup.seed);
  }

  private showMatch(match: MatchView<Match>): void {
    if (!this.loaded) return;
    const screen = new MatchScreen(this, match, { ...this.loaded.setup, level: this.loaded.level });
    this.showing = 'match';
    this.shell.show(screen);
    screen.open();
  }

  private readCommand(words: Int32Array, tick: number): void {
    const { controls, view } = this.shell;
    const seat = this.room.me?.seat ?? null;
    controls.takeCommand(this.command);
    if (seat !== null) view.aim(seat, this.command, tick);
    for (let word = 0; word < COMMAND_WORDS; word++) words[word] = this.words[word];
  }
}
