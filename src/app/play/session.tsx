import type { Game, MatchView, Room } from '../../api/net.ts';
import { isArenaName } from '../../level/arenas/index.ts';
import type { Level } from '../../level/level.ts';
import { Call, COMMAND_WORDS, createCommands } from '../../sim/command.ts';
import { freezeTag, type Match } from '../../sim/match.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import { SIMULATION_VERSION } from '../../sim/step.ts';
import { giveWay } from '../../view/give-way.ts';
import { Lobby } from '../lobby/lobby.tsx';
import { MatchScreen } from '../match/match-screen.tsx';
import { loadingScreen } from '../screens/message.tsx';
import type { Shell } from '../shell.ts';
import { notify } from '../ui/notices.tsx';
import { Progress } from '../ui/progress.tsx';
import { RoomClock } from './clock.ts';
import { prepareBots } from './prepare.ts';
import { type Invitation, RoomModel } from './room-model.ts';
import { parseSetup, type Setup } from './setup.ts';
import { reportStatusOf } from './status.ts';

/**
 * Peers need the same bots and arenas as well as the same simulation. A built script is named by a hash of
 * its contents, so its name tells builds apart without anyone remembering to raise a number.
 */
const GAME_VERSION = `${SIMULATION_VERSION} ${new URL(import.meta.url).pathname.split('/').at(-1)}`;

/** Frames can be too far apart to catch a quick press of a gamepad's button. */
const GAMEPAD_POLL_MS = 16;

/** What a room asks of the game. Its session is made once there is a room. */
export function optionsFor(session: () => Session) {
  return {
    version: GAME_VERSION,
    loadGame: (setup: unknown) => session().loadGame(setup),
    readCommand: (words: Int32Array, tick: number, local: number) =>
      session().readCommand(words, tick, local),
    provideBlob: (key: string) => session().model.levels.provide(key),
  };
}

/** One room on this page: it loads the room's matches, feeds it commands, and shows the screen for its phase. */
export class Session {
  readonly model: RoomModel;
  private loading = new AbortController();
  private loaded: { level: Level; setup: Setup } | undefined;
  private showing: 'lobby' | 'loading' | 'match' | undefined;
  private readonly words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  private readonly command = createCommands(this.words)[0];

  /** Practice has no invitation. */
  constructor(
    private readonly shell: Shell,
    readonly room: Room<Match>,
    invitation: Invitation | null,
    private readonly clock = new RoomClock(),
  ) {
    this.model = new RoomModel(room, shell.settings, invitation);
    const { signal } = this.model;
    this.model.loadSplitScreen = () => this.loadSplitScreen();
    room.on('joined', () => {
      this.follow();
      if (room.localPlayers > 1 || this.model.pads.length > 1) void this.loadSplitScreen();
    });
    room.on('change', () => this.follow());
    room.on('matchStart', (match) => this.showMatch(match));
    room.on('closed', () => this.loading.abort());
    shell.settings.watch(({ inputDelay }) => Object.assign(room, { inputDelay }), signal);
    reportStatusOf(room, invitation?.code ?? null);
    const poller = setInterval(
      () => (shell.controls.device === 'gamepad' || room.localPlayers > 1) && shell.controls.poll(0),
      GAMEPAD_POLL_MS,
    );
    room.on('closed', () => clearInterval(poller));
  }

  private follow(): void {
    const { model, shell } = this;
    if (this.room.phase !== 'lobby') return;
    const { level } = model.choices;
    model.levels.prefetch(level);
    if (level.hash === null && isArenaName(level.name)) shell.backdrop.setArena(level.name);
    if (this.showing === 'lobby') return;
    this.showing = 'lobby';
    this.loading.abort();
    shell.show({
      content: <Lobby model={model} onSettings={shell.openSettings} />,
      browserBack: this.offerToLeave,
    });
  }

  private async loadSplitScreen() {
    const { splitScreen, signal } = this.model;
    const code = await import('../split-screen/index.tsx').catch(() => undefined);
    if (!code) notify('Split screen could not be fetched. Check the connection, and reload the page.');
    else if (!signal.aborted) splitScreen.value ??= code.openSplitScreen(this.shell, this.model);
    return splitScreen.value;
  }

  /** A slip of the thumb must not cost a seat. */
  private readonly offerToLeave = (): void => {
    const withdraw = notify('Leave this room?', { label: 'Yes, leave', run: () => this.room.leave() });
    this.model.signal.addEventListener('abort', withdraw);
  };

  async loadGame(message: unknown): Promise<Game<Match>> {
    const setup = parseSetup(message);
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    const { levels } = this.model;
    const progress = <Progress label="Map download" share={levels.progress} />;
    const screen = loadingScreen(`Loading ${setup.level.title}…`, () => this.room.leave(), progress);
    this.showing = 'loading';
    this.shell.show({ ...screen, browserBack: this.offerToLeave });

    // First the other peers are told.
    await giveWay();
    const level = await levels.obtain(setup.level);
    const showProgress = (share: number) => {
      if (!signal.aborted) levels.progress.value = share;
      return !signal.aborted;
    };
    if (!signal.aborted)
      await Promise.all([
        prepareBots(level.physics, setup.rules, showProgress),
        this.shell.view.setLevel(level),
      ]);
    levels.progress.value = undefined;
    levels.keepRoutes(level);
    if (!signal.aborted) this.loaded = { level, setup };
    return freezeTag(level.physics, setup.rules, setup.seed);
  }

  private showMatch(match: MatchView<Match>): void {
    if (!this.loaded) return;
    const played = { ...this.loaded.setup, level: this.loaded.level };
    const screen = new MatchScreen(this.shell, this.model, this.clock, match, played);
    this.showing = 'match';
    this.shell.show(screen);
    screen.open();
  }

  readCommand(words: Int32Array, tick: number, local: number): void {
    const { controls, view } = this.shell;
    const split = this.model.splitScreen.value;
    const input = local === 0 ? controls : split?.players.value[local - 1];
    const seat = (local === 0 ? this.room.me : split?.memberAt(local))?.seat ?? null;
    if (!input || split?.isAway(local)) {
      this.words.fill(0);
      this.command.call = Call.Away;
    } else {
      input.takeCommand(this.command);
      if (seat !== null) view.aim(seat, this.command, tick, local);
    }
    for (let word = 0; word < COMMAND_WORDS; word++) words[word] = this.words[word];
  }
}
