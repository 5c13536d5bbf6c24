import type { ComponentChild } from 'preact';
import type { MatchView } from '../../api/net.ts';
import type { Level } from '../../level/level.ts';
import { Status } from '../../sim/body.ts';
import { findSwap } from '../../sim/game/ghosts.ts';
import type { Match } from '../../sim/match.ts';
import type { Rules } from '../../sim/rules.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { Phase } from '../../sim/world.ts';
import { createFrame } from '../../view/frame.ts';
import type { Action } from '../input/bindings.ts';
import type { RoomClock } from '../play/clock.ts';
import type { RoomModel } from '../play/room-model.ts';
import { type Recording, recordMatch } from '../replays/recording.ts';
import type { Finale } from '../results/finale.tsx';
import type { Screen } from '../screen.ts';
import type { Shell } from '../shell.ts';
import { notify } from '../ui/notices.tsx';
import { Hints } from './hints.ts';
import { type MatchActions, MatchOverlay, Panels } from './overlay.tsx';
import { RespawnGuard } from './respawn.ts';
import { Spectator } from './spectator.ts';

/** As long as the warm-up, and for someone who joins late too. */
const BRIEFING_MS = 6000;

/** A match: its frames, and what the player's buttons do outside the simulation. */
export class MatchScreen implements Screen {
  readonly content: ComponentChild;
  private readonly showing = new AbortController();
  private readonly stops: (() => void)[];
  private readonly frame = createFrame();
  private readonly panels = new Panels();
  private readonly respawnGuard = new RespawnGuard();
  private readonly hints: Hints;
  private readonly spectator: Spectator;
  private readonly recording: Recording;
  /** While there is one, it has the view, and the controls work its menus. */
  private finale: Finale | undefined;
  private phase: number = Phase.Warmup;
  private frames = 0;
  private briefedMs = 0;

  constructor(
    private readonly shell: Shell,
    private readonly model: RoomModel,
    private readonly clock: RoomClock,
    private readonly match: MatchView<Match>,
    played: { level: Level; rules: Rules; seed: number },
  ) {
    const { room } = model;
    const { view, controls } = shell;
    const recording = recordMatch(room, played);
    this.recording = recording;
    this.hints = new Hints(controls, shell.settings);
    this.spectator = new Spectator(shell, this.frame);
    this.stops = [
      room.on('predicted', ({ world }) => this.finale || view.predicted(world)),
      room.on('confirmed', ({ world }) => {
        if (!this.finale) view.confirmed(world);
        if (world.game.phase !== this.phase) void this.followPhase();
      }),
      room.on('snapshot', () => this.finale || this.resetView()),
      room.on('change', () => this.readNames()),
    ];
    this.resetView();
    this.readNames();
    const actions: MatchActions = {
      openMenu: () => this.pause(),
      openChat: () => this.openChat(),
      openSettings: shell.openSettings,
      resume: () => this.resume(),
      saveReplay: () => recording.download(),
      flipDiagnostics: () => this.press('diagnostics'),
      respawn: () => {
        this.resume();
        this.tap('respawn');
      },
    };
    const { panels, hints } = this;
    this.content = (
      <MatchOverlay
        {...{ model, controls, view, panels, hints, actions }}
        rules={played.rules}
        countFrames={() => this.frames}
      />
    );
  }

  /** Takes over the controls, once the screen is showing. */
  open(): void {
    const { controls, isSettingsOpen } = this.shell;
    const { signal } = this.showing;
    isSettingsOpen.value = false;
    controls.yaw = controls.pitch = 0;
    controls.onPress = (action) => this.press(action);
    controls.mouse.onEscape = () => this.pause();
    document.addEventListener(
      'visibilitychange',
      () => document.hidden && !this.model.invitation && !this.finale && this.pause(),
      {
        signal,
      },
    );
    this.resume();
    this.offerRename();
  }

  draw(elapsedMs: number, nowMs: number): void {
    const { frame, match } = this;
    const { room } = this.model;
    const { controls, view } = this.shell;
    room.update();
    if (this.showing.signal.aborted) return;
    this.frames++;
    if (this.finale) {
      this.finale.draw(elapsedMs, nowMs);
      return;
    }
    const seat = room.me?.seat ?? null;
    const isTouch = controls.device === 'touch';
    Object.assign(frame, {
      nowMs,
      fraction: match.fraction,
      speed: this.clock.isPaused ? 0 : 1,
      yaw: controls.yaw,
      pitch: controls.pitch,
      covered: controls.covered,
    });
    frame.showScoreboard = controls.isHeld('scores') || (isTouch && this.panels.scores.value);
    this.panels.isAlive.value = seat !== null && match.predicted.world.players[seat].status === Status.Alive;
    const { world } = match.predicted;
    this.panels.canSwap.value = seat !== null && findSwap(world, world.players[seat]) !== NONE;
    if (seat === null) this.spectator.update();
    else Object.assign(frame, { seat, camera: match.seat === null ? 'follow' : 'play' });
    view.keyLabels = {
      jump: isTouch ? 'Tap' : controls.label('jump'),
      beam: controls.label('beam'),
      snowball: controls.label('snowball'),
      tag: controls.label('tag'),
      ping: controls.label('ping'),
    };
    const split = this.model.splitScreen.value;
    if (split) split.draw(frame, match, elapsedMs);
    else view.draw(frame);
    controls.watch(frame.camera === 'play' ? view.sight : undefined, elapsedMs);
    if (controls.enabled) this.briefedMs += elapsedMs;
    this.panels.briefing.value = this.briefedMs < BRIEFING_MS;
    this.hints.update(match.predicted.world, controls.enabled ? match.seat : null, elapsedMs);
  }

  back(): void {
    const input = this.panels.chatInput.current;
    if (input && document.activeElement === input) input.blur();
    else if (this.panels.menu.value) this.resume();
    else if (!this.finale?.skip()) this.pause();
  }

  close(): void {
    const { controls } = this.shell;
    this.showing.abort();
    this.finale?.close();
    for (const stop of this.stops) stop();
    this.clock.isPaused = false;
    controls.onPress = controls.mouse.onEscape = () => {};
  }

  private resetView(): void {
    this.shell.view.reset(this.match.predicted.world, this.match.confirmed.world);
  }

  /** Opens the finale when the match ends. Its code is fetched once play has begun, in case the server goes. */
  private async followPhase(): Promise<void> {
    const { shell, match, recording } = this;
    this.phase = match.confirmed.world.game.phase;
    if (this.phase < Phase.Play && !this.finale) return;
    const code = await import('../results/finale.tsx').catch(() => undefined);
    const isOver = this.phase === Phase.MatchEnd;
    if (this.showing.signal.aborted || isOver === Boolean(this.finale)) return;
    if (!code) {
      notify('The summary could not be fetched. The menu leads back to the lobby.');
      return;
    }
    this.finale?.close();
    if (isOver) recording.finish();
    else this.resetView();
    this.finale = isOver ? new code.Finale(shell.view, this.model, match, recording.bytes()) : undefined;
    this.panels.finale.value = this.finale?.content;
    // A menu would hide the summary, and the vote would close unseen.
    if (isOver) this.panels.menu.value = shell.isSettingsOpen.value = this.clock.isPaused = false;
    shell.controls.enabled = !isOver && !this.panels.menu.value;
  }

  private readNames(): void {
    const present = this.model.room.members.filter((member) => member.present);
    this.frame.names = Array.from(
      { length: MAX_SEATS },
      (_, seat) => present.find((member) => member.seat === seat)?.name,
    );
  }

  /** Whoever follows a link into a running match has had no lobby to choose a name in. */
  private offerRename(): void {
    const { facts, settings, hasSeenLobby } = this.model;
    if (hasSeenLobby || !this.model.invitation || !settings.hasSuggestedName) return;
    const words = ['You are ', { user: facts.me?.name ?? '' }, '. You can change that in the menu.'];
    this.stops.push(notify(words, { label: 'Change name', run: () => this.pause() }));
  }

  /** Presses and lets go, for a button on the screen. */
  private tap(action: Action): void {
    this.shell.controls.press('Screen', action);
    this.shell.controls.release('Screen');
  }

  private press(action: Action): void {
    const { settings } = this.shell;
    if (action === 'shoulder') settings.change({ leftShoulder: !settings.current.leftShoulder });
    else if (action === 'firstPerson') settings.change({ firstPerson: !settings.current.firstPerson });
    else if (action === 'diagnostics') this.panels.flip('diagnostics');
    else if (action === 'chat') this.openChat();
    else if (this.model.facts.me?.seat === null) this.spectator.press(action, this.match.predicted.world);
    else if (action === 'respawn') this.checkRespawn();
  }

  private checkRespawn(): void {
    const { seat, predicted } = this.match;
    const objection = seat !== null && this.respawnGuard.objection(predicted.world, seat);
    if (!objection) return;
    this.shell.controls.cancel('respawn');
    notify(objection, undefined, 'respawn');
  }

  private openChat(): void {
    if (!this.model.invitation || !this.model.choices.isChatOn) return;
    this.shell.controls.releaseAll();
    this.panels.chatInput.current?.focus();
  }

  private pause(): void {
    this.shell.controls.enabled = false;
    this.clock.isPaused = !this.model.invitation;
    this.panels.menu.value = true;
  }

  private resume(): void {
    const { controls } = this.shell;
    this.panels.menu.value = this.clock.isPaused = false;
    (document.activeElement as HTMLElement | null)?.blur();
    controls.enabled = !this.finale;
    if (controls.enabled) controls.capture();
  }
}
