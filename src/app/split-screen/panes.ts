import { signal } from '@preact/signals';
import type { MatchView } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import { createFrame, type Frame, type ScreenBox } from '../../view/frame.ts';
import type { GameView } from '../../view/game-view.ts';
import { aimOptionsFor } from '../input/aim-help.ts';
import type { Action } from '../input/bindings.ts';
import { GAMEPAD_LABELS } from '../input/gamepad.ts';
import { RespawnGuard } from '../match/respawn.ts';
import { Spectator } from '../match/spectator.ts';
import type { Shell } from '../shell.ts';
import { notify } from '../ui/notices.tsx';
import { boxesFor } from './layout.ts';
import type { PadPlayer } from './pad-player.ts';

const HUD_SCALES = { halves: 0.9, quarters: 0.75 };
/** Side by side, a pane is narrower than the screen that the field of view is meant for. */
const DEGREES_WIDER_IN_HALVES = 10;
/** The warm-up and the first countdown. */
const BRIEFING_MS = 10_000;
const PAD_KEYS = GAMEPAD_LABELS as GameView['keyLabels'];

/** A pad player's camera in one match, and what their buttons do outside the simulation. */
class PadPane {
  readonly frame = createFrame();
  leftShoulder = false;
  private seat: number | null = null;
  private readonly spectator: Spectator;
  private readonly respawnGuard = new RespawnGuard();

  constructor(
    private readonly player: PadPlayer,
    private readonly match: MatchView<Match>,
    view: GameView,
  ) {
    this.spectator = new Spectator({ controls: player, view }, this.frame);
    player.yaw = player.pitch = 0;
    player.onPress = (action) => this.press(action);
  }

  update({ nowMs, fraction, speed, names }: Frame, seat: number | null, isSteering: boolean): void {
    const { frame, player } = this;
    this.seat = seat;
    Object.assign(frame, { nowMs, fraction, speed, names, yaw: player.yaw, pitch: player.pitch });
    frame.showScoreboard = player.isHeld('scores');
    if (seat === null) this.spectator.update();
    else Object.assign(frame, { seat, camera: isSteering ? 'play' : 'follow' });
  }

  private press(action: Action): void {
    const { world } = this.match.predicted;
    if (action === 'shoulder') this.leftShoulder = !this.leftShoulder;
    else if (this.seat === null) this.spectator.press(action, world);
    else if (action === 'respawn') {
      const objection = this.respawnGuard.objection(world, this.seat);
      if (!objection) return;
      this.player.cancel('respawn');
      notify([{ user: this.player.persona.name }, `: ${objection}`], undefined, 'respawn');
    }
  }
}

/** Who plays beside the first player, for one frame. */
export interface Sharer {
  player: PadPlayer;
  seat: number | null;
  isSteering: boolean;
}

/** Draws one match in a pane for each local player. */
export class Panes {
  /** Empty while the first player is alone. */
  readonly boxes = signal<readonly ScreenBox[]>([]);
  /** While each pane says what its buttons do. */
  readonly isBriefing = signal(true);
  private playedMs = 0;
  private readonly padPanes = new WeakMap<PadPlayer, PadPane>();
  private readonly spare: Frame = { ...createFrame(), camera: 'follow', showScoreboard: true };

  constructor(
    private readonly shell: Pick<Shell, 'view' | 'settings'>,
    readonly match: MatchView<Match>,
  ) {}

  draw(first: Frame, sharers: readonly Sharer[], elapsedMs: number): void {
    const { view, settings } = this.shell;
    const boxes = sharers.length > 0 ? boxesFor(1 + sharers.length, innerHeight > innerWidth) : [];
    if (JSON.stringify(boxes) !== JSON.stringify(this.boxes.peek())) this.boxes.value = boxes;
    // It starts again for someone who is added to a running match.
    if (sharers.some(({ player }) => !this.padPanes.has(player))) this.playedMs = 0;
    if (sharers[0]?.player.enabled) this.playedMs += elapsedMs;
    this.isBriefing.value = this.playedMs < BRIEFING_MS;
    const isHalves = boxes.length === 2;
    const hudScale = isHalves ? HUD_SCALES.halves : HUD_SCALES.quarters;
    const fieldOfView = view.settings.fieldOfView + (isHalves ? DEGREES_WIDER_IN_HALVES : 0);
    // A body that is posed for its own eyes would look wrong in the other panes.
    const shared = { ...view.settings, fieldOfView, firstPerson: false };
    const paneAt = (at: number, own = shared) => ({
      box: boxes[at],
      hudScale,
      keys: PAD_KEYS,
      settings: own,
    });

    first.pane = boxes.length > 0 ? { ...paneAt(0), keys: view.keyLabels } : undefined;
    const frames = sharers.map(({ player, seat, isSteering }, at) => {
      const pane = this.padPanes.get(player) ?? new PadPane(player, this.match, view);
      this.padPanes.set(player, pane);
      pane.update(first, seat, isSteering);
      pane.frame.pane = paneAt(at + 1, { ...shared, leftShoulder: pane.leftShoulder });
      return pane.frame;
    });
    if (1 + frames.length < boxes.length)
      frames.push(Object.assign(this.spare, { names: first.names, pane: { ...paneAt(3), isSpare: true } }));
    view.draw(first, ...frames);

    const options = aimOptionsFor('gamepad', settings.current);
    for (const [at, { player }] of sharers.entries()) {
      const isAiming = player.enabled && frames[at].camera === 'play';
      player.helpAim(isAiming ? view.sightOf(at + 1) : undefined, options, elapsedMs);
    }
  }
}
