import type { Level } from '../level/level.ts';
import type { Command } from '../sim/command.ts';
import { type Angle, clamp } from '../sim/math/fixed.ts';
import { NONE } from '../sim/seats.ts';
import { Phase, type World } from '../sim/world.ts';
import { createArenaView } from './arena/index.ts';
import { Penguins } from './bodies/penguins.ts';
import type { CameraEffects } from './camera/camera-effects.ts';
import type { Lens } from './camera/lens.ts';
import { Effects } from './effects/effects.ts';
import { type Frame, type KeyLabels, type ScreenBox, type ViewStats, WHOLE_SCREEN } from './frame.ts';
import { inSlices } from './give-way.ts';
import { setSceneUniforms } from './gl/scene-uniforms.ts';
import { Stage } from './gl/stage.ts';
import { Hud } from './hud/hud.ts';
import type { HudFrame } from './hud/hud-frame.ts';
import { Widget } from './hud/widget.ts';
import { Items } from './items/items.ts';
import type { DebugToggles, LevelView } from './level-view.ts';
import { MatchPresenter } from './match-presenter.ts';
import { mix, toAngle } from './math/easing.ts';
import { DEFAULT_VIEW_SETTINGS, type ViewSettings } from './settings.ts';
import type { Shows } from './showroom/index.ts';
import { Soundscape } from './sound/soundscape.ts';
import { Speaker } from './sound/speaker.ts';
import { loopsFor } from './sound/themes.ts';
import type { DrawnBody } from './timeline/drawn-body.ts';
import type { Viewpoint } from './viewpoint.ts';

/** After a stall, animations go on from where they were. */
const LONGEST_FRAME_SECONDS = 0.25;
/** Faster than this, a replay's sounds are only noise. */
const FASTEST_AUDIBLE_SPEED = 2;
const REDUCED_PARTICLE_DENSITY = 0.35;

/** All that one camera's part of the screen is drawn from. */
interface PaneFrame extends HudFrame {
  cameraEffects: CameraEffects;
  hud: Hud | undefined;
  box: ScreenBox;
  settings: ViewSettings;
}

async function createLevelView({ scenery }: Level): Promise<LevelView> {
  if (scenery.kind === 'arena') return createArenaView(scenery);
  const { createQuakeView } = await import('./quake/index.ts');
  return createQuakeView(scenery);
}

/**
 * Draws and sounds a match. Give it a level, `reset` it to a world, tell it of every predicted and every
 * confirmed tick, and `draw` on each animation frame. It copies what it needs, and never writes to a world.
 */
export class GameView {
  settings: ViewSettings = { ...DEFAULT_VIEW_SETTINGS };
  keyLabels: KeyLabels = { jump: 'Space', beam: 'Left click', snowball: 'Right click', tag: 'E', ping: 'C' };
  readonly debug: DebugToggles = { wireframe: false, textures: true, lightmaps: true, frozenCulling: false };
  readonly stats: ViewStats = { drawCalls: 0, visibleFaces: 0, frameMs: 0, resolution: 1 };
  private readonly stage: Stage;
  private readonly penguins: Penguins;
  private readonly effects: Effects;
  private readonly items = new Items();
  private readonly huds = [new Hud()];
  private readonly lostNotice = new Widget(
    'view-lost',
    'The graphics were reset. Waiting for them to come back…',
  );
  private readonly speaker: Speaker;
  private readonly soundscape: Soundscape;
  private level: Level | undefined;
  private loading = Promise.resolve();
  private levelView: LevelView | undefined;
  private match: MatchPresenter | undefined;
  private shows: Shows | undefined;
  private openingShows: Promise<Shows | undefined> | undefined;
  private lastFrameMs = Number.NEGATIVE_INFINITY;
  private scenerySeconds = 0;

  /** Fills `host`, which must be positioned. Throws a `WebGlError` if the browser cannot draw. */
  constructor(host: HTMLElement) {
    this.stage = new Stage(host);
    this.penguins = new Penguins();
    this.effects = new Effects(this.penguins.figures);
    this.speaker = new Speaker();
    this.soundscape = new Soundscape(this.speaker);
    this.stage.root.addChild(this.penguins.container, this.items.container, this.effects.container);
    this.lostNotice.show(false);
    this.stage.canvas.after(this.lostNotice.element, this.huds[0].widget.element);
  }

  get canvas(): HTMLCanvasElement {
    return this.stage.canvas;
  }

  /** A free camera stays where this is put. */
  get lens(): Lens | undefined {
    return this.match?.director.lens;
  }

  /** The picture as it was last drawn, for aim help. */
  get sight(): Viewpoint | undefined {
    return this.match;
  }

  /** The same for any pane of a split screen. */
  sightOf(pane: number): Viewpoint | undefined {
    return this.match?.viewpoint(pane);
  }

  /** A seat as it was last drawn. */
  bodyAt(seat: number): DrawnBody | undefined {
    return this.match?.timeline.bodies[seat];
  }

  /** Where the camera last looked, for a free camera to start from. */
  get cameraAngles(): { yaw: Angle; pitch: Angle } {
    const { lens } = this;
    return { yaw: toAngle(lens?.yaw ?? 0), pitch: toAngle(lens?.pitch ?? 0) };
  }

  /** Nothing is drawn from now until it has loaded and `reset` has been called. The latest call wins. */
  setLevel(level: Level): Promise<void> {
    if (level === this.level) return this.loading;
    this.dropLevel();
    this.level = level;
    this.loading = this.load(level);
    return this.loading;
  }

  /** Starts afresh from a world: at the start of a match, and after a snapshot or a seek. */
  reset(world: World, confirmed: World = world): void {
    if (!this.match?.isOf(world)) this.match = new MatchPresenter(world);
    this.match.reset(world, confirmed);
    this.effects.particles.clear();
    for (const hud of this.huds) hud.clear();
  }

  /** Call it after every step of the predicted world, those of a rollback too. */
  predicted(world: World): void {
    if (this.match?.confirmed.level === world.level) this.match.recordPredicted(world);
  }

  confirmed(world: World): void {
    if (this.match?.confirmed.level === world.level) this.match.recordConfirmed(world);
  }

  /** Sets the aim and the claim of the otherwise finished command that `seat` will run on `tick`. Call it every tick. */
  aim(seat: number, command: Command, tick: number, pane = 0): void {
    this.sightOf(pane)?.aimer.aim(seat, command, tick);
  }

  /** For a gamepad's button: a gesture that the browser sends no event for. */
  wakeSound(): void {
    this.speaker.wake();
  }

  soundStream(): MediaStream | undefined {
    return this.speaker.stream();
  }

  /** Paints an outfit on a canvas, as each team wears it. */
  async portray(outfit: number, canvas: HTMLCanvasElement): Promise<void> {
    (await this.openShows())?.portray(outfit, canvas, this.settings);
  }

  /** A split screen gives a frame for each `pane`. The first says what time it is. */
  draw(frame: Frame, ...others: Frame[]): void {
    const { match, levelView, stage, stats } = this;
    if (!match || !levelView || match.confirmed.level !== this.level?.physics) return;
    const startMs = performance.now();
    const frameMs = frame.nowMs - this.lastFrameMs;
    const realSeconds = clamp(frameMs / 1000, 0, LONGEST_FRAME_SECONDS);
    const seconds = realSeconds * frame.speed;
    this.lastFrameMs = frame.nowMs;
    if (!this.settings.reducedMotion) this.scenerySeconds += seconds;
    stage.governor.countFrame(frameMs);

    const panes = this.layOut(match, [frame, ...others], seconds);
    const pictured = panes.filter((pane) => !pane.frame.pane?.isSpare);
    this.arrange(match, levelView, pictured, realSeconds);
    this.react(match, pictured);
    for (const pane of panes) pane.hud?.update(pane, pane.settings.reducedMotion);
    const { confirmed } = match;
    const box = confirmed.game.phase === Phase.MatchEnd ? frame.podium : undefined;
    // Fetched when the first round ends, so that it is there for the last.
    if (box || (confirmed.game.phase === Phase.RoundEnd && frame.camera === 'play')) void this.openShows();
    if (this.shows?.podium.widget.show(box !== undefined) && box)
      this.shows.podium.draw(confirmed, frame, box, this.settings, realSeconds);
    else for (const pane of pictured) this.render(pane, levelView, pane === pictured.at(-1) ? seconds : 0);

    stats.drawCalls = stage.drawCalls;
    stats.visibleFaces = levelView.visibleFaces;
    stats.resolution = stage.resolution;
    stats.frameMs = mix(stats.frameMs, performance.now() - startMs, Math.max(realSeconds, 1 / 240));
  }

  destroy(): void {
    this.dropLevel();
    this.shows?.destroy();
    this.items.destroy();
    this.penguins.destroy();
    this.effects.destroy();
    this.speaker.destroy();
    this.stage.destroy();
    for (const hud of this.huds) hud.widget.element.remove();
    this.lostNotice.element.remove();
  }

  /** If the code cannot be fetched, the level is drawn in place of the podium. */
  private openShows(): Promise<Shows | undefined> {
    this.openingShows ??= import('./showroom/index.ts').then(
      ({ openShowroom }) => {
        this.shows = openShowroom(this.stage, this.penguins.shapes);
        return this.shows;
      },
      () => undefined,
    );
    return this.openingShows;
  }

  private async load(level: Level): Promise<void> {
    const levelView = await createLevelView(level).catch((error) => {
      // So that asking again tries again.
      if (this.level === level) this.level = undefined;
      throw error;
    });
    const { stage, penguins } = this;
    for (const work of [
      stage.prepare(levelView.container),
      stage.prepare(stage.root),
      penguins.shapes.preload(),
    ])
      if (this.level === level) await inSlices(work);
    if (this.level !== level || this.levelView) {
      levelView.destroy();
      return;
    }
    this.levelView = levelView;
    this.stage.root.addChild(levelView.container);
  }

  private dropLevel(): void {
    if (this.levelView) this.stage.root.removeChild(this.levelView.container);
    this.levelView?.destroy();
    this.level = this.levelView = this.match = undefined;
    for (const hud of this.huds) hud.widget.show(false);
    this.shows?.podium.widget.show(false);
  }

  /** Shows a HUD for each frame that has one, and gathers what each is drawn from. */
  private layOut(match: MatchPresenter, frames: readonly Frame[], seconds: number): PaneFrame[] {
    const { huds, stage, settings, keyLabels: keys } = this;
    const { timeline, confirmed } = match;
    while (huds.length < frames.length) {
      const hud = new Hud();
      // A screen reader hears the news once.
      hud.widget.element.setAttribute('aria-hidden', 'true');
      huds[huds.length - 1].widget.element.after(hud.widget.element);
      huds.push(hud);
    }
    for (let at = frames.length; at < huds.length; at++) huds[at].widget.show(false);
    return frames.map((frame, at) => {
      const { director, crosshair, cameraEffects } = match.viewpoint(at);
      const pane = frame.pane ?? { box: WHOLE_SCREEN, hudScale: 1, keys, settings };
      const isWatched = huds[at].widget.show(frame.camera !== 'tour' && !frame.podium);
      return {
        frame,
        timeline,
        confirmed,
        director,
        crosshair,
        cameraEffects,
        seconds,
        hud: isWatched ? huds[at] : undefined,
        box: pane.box,
        keys: pane.keys,
        settings: pane.settings,
        width: (stage.width * pane.box.width) / pane.hudScale,
        height: (stage.height * pane.box.height) / pane.hudScale,
      };
    });
  }

  /** Places the cameras and the bodies. */
  private arrange(
    match: MatchPresenter,
    levelView: LevelView,
    panes: PaneFrame[],
    realSeconds: number,
  ): void {
    const { figures } = this.penguins;
    match.placeCamera(panes[0].frame, panes[0].settings, realSeconds);
    for (let at = 1; at < panes.length; at++)
      match.viewpoint(at).look(panes[at].frame, panes[at].settings, realSeconds);
    match.poseFigures(figures, levelView, panes[0].seconds);
    for (const { director, cameraEffects, settings, width, height, seconds } of panes) {
      const followed = director.subject && figures[director.subject.player.seat];
      cameraEffects.apply(director, followed?.footing.up, settings, width / height, seconds);
      if (director.isFirstPerson) followed?.pose.hold(director.lens, followed.gait);
    }
  }

  /** Plays what has happened since the last frame. */
  private react({ timeline, confirmed, cues }: MatchPresenter, panes: PaneFrame[]): void {
    const { effects, soundscape, settings } = this;
    const { frame } = panes[0];
    const listeners = panes.map(({ director }) => director);
    const isHeard = frame.camera !== 'tour' && frame.speed <= FASTEST_AUDIBLE_SPEED;
    const [team, ...others] = new Set(listeners.map((listener) => listener.team));
    soundscape.volume = isHeard ? settings.volume : 0;
    if (this.level)
      this.speaker.playLoops(loopsFor(frame, this.level, confirmed, others.length ? NONE : team, settings));
    effects.particles.density = settings.reducedMotion ? REDUCED_PARTICLE_DENSITY : 1;
    for (let cue = cues.take(); cue; cue = cues.take()) {
      effects.play(cue, timeline.bodies);
      soundscape.play(cue, listeners, timeline.bodies[cue.seat]?.player.team);
      for (const pane of panes) {
        pane.cameraEffects.play(cue, pane.director);
        pane.hud?.play(pane, cue);
      }
    }
    soundscape.follow(timeline.current, this.penguins.figures, listeners);
  }

  /** Effects move on by `effectSeconds` once they are drawn. */
  private render(pane: PaneFrame, levelView: LevelView, effectSeconds: number): void {
    const { scenerySeconds: seconds, debug, stage, effects } = this;
    const { timeline, director, settings } = pane;
    const { lens } = director;
    const { moverOffsets, moverAngles } = timeline;
    const { reducedMotion } = settings;
    this.items.draw(timeline, this.penguins.figures, director, effects.sprites, seconds);
    effects.draw(timeline, director.viewer, effectSeconds);
    this.penguins.show(timeline.current, timeline.bodies, director, settings.fadeDistance);
    levelView.update({
      eye: lens.position,
      frustum: lens.frustum,
      seconds,
      moverOffsets,
      moverAngles,
      debug,
      reducedMotion,
    });
    setSceneUniforms(lens, levelView.atmosphere, seconds, settings.gamma);
    stage.render(levelView.atmosphere.fogColor, settings.resolutionScale, stage.root, pane.box);
    this.lostNotice.show(stage.isLost);
  }
}
