import type { Level } from '../level/level.ts';
import type { Command } from '../sim/command.ts';
import { type Angle, clamp } from '../sim/math/fixed.ts';
import { NONE } from '../sim/seats.ts';
import { Phase, type World } from '../sim/world.ts';
import { createArenaView } from './arena/index.ts';
import { Penguins } from './bodies/penguins.ts';
import type { Lens } from './camera/lens.ts';
import { Effects } from './effects/effects.ts';
import type { Frame, KeyLabels, ViewStats } from './frame.ts';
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

/** After a stall, animations go on from where they were. */
const LONGEST_FRAME_SECONDS = 0.25;
/** Faster than this, a replay's sounds are only noise. */
const FASTEST_AUDIBLE_SPEED = 2;
const REDUCED_PARTICLE_DENSITY = 0.35;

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
  private readonly hud = new Hud();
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
    this.stage.canvas.after(this.lostNotice.element, this.hud.widget.element);
  }

  get canvas(): HTMLCanvasElement {
    return this.stage.canvas;
  }

  /** A free camera stays where this is put. */
  get lens(): Lens | undefined {
    return this.match?.director.lens;
  }

  /** The picture as it was last drawn, for aim help. */
  get sight(): MatchPresenter | undefined {
    return this.match;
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
    this.hud.clear();
  }

  /** Call it after every step of the predicted world, those of a rollback too. */
  predicted(world: World): void {
    if (this.match?.confirmed.level === world.level) this.match.recordPredicted(world);
  }

  confirmed(world: World): void {
    if (this.match?.confirmed.level === world.level) this.match.recordConfirmed(world);
  }

  /** Sets the aim and the claim of the otherwise finished command that `seat` will run on `tick`. Call it every tick. */
  aim(seat: number, command: Command, tick: number): void {
    this.match?.aimer.aim(seat, command, tick);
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

  draw(frame: Frame): void {
    const { match, levelView, stage, stats } = this;
    if (!match || !levelView || match.confirmed.level !== this.level?.physics) return;
    const startMs = performance.now();
    const frameMs = frame.nowMs - this.lastFrameMs;
    const realSeconds = clamp(frameMs / 1000, 0, LONGEST_FRAME_SECONDS);
    const seconds = realSeconds * frame.speed;
    this.lastFrameMs = frame.nowMs;
    if (!this.settings.reducedMotion) this.scenerySeconds += seconds;
    stage.governor.countFrame(frameMs);

    this.arrange(match, levelView, frame, realSeconds);
    this.react(match, frame, seconds);
    const { confirmed } = match;
    const box = confirmed.game.phase === Phase.MatchEnd ? frame.podium : undefined;
    // Fetched when the first round ends, so that it is there for the last.
    if (box || (confirmed.game.phase === Phase.RoundEnd && frame.camera === 'play')) void this.openShows();
    if (this.shows?.podium.widget.show(box !== undefined) && box)
      this.shows.podium.draw(confirmed, frame, box, this.settings, realSeconds);
    else this.render(match, levelView);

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
    this.hud.widget.element.remove();
    this.lostNotice.element.remove();
  }

  /** If the code cannot be fetched, the level is drawn in place of the podium. */
  private openShows(): Promise<Shows | undefined> {
    this.openingShows ??= import('./showroom/index.ts').then(
      ({ openShowroom }) => {
        this.shows = openShowroom(this.stage, this.penguins.wardrobe);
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
      penguins.wardrobe.stock(),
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
    this.hud.widget.show(false);
    this.shows?.podium.widget.show(false);
  }

  /** Places the camera and the bodies. */
  private arrange(match: MatchPresenter, levelView: LevelView, frame: Frame, realSeconds: number): void {
    const { settings, stage } = this;
    const { figures } = this.penguins;
    const { director } = match;
    const seconds = realSeconds * frame.speed;
    match.placeCamera(frame, settings, realSeconds);
    match.poseFigures(figures, levelView, seconds);
    const followed = director.subject && figures[director.subject.player.seat];
    match.flourish.apply(director, followed?.footing.up, settings, stage.width / stage.height, seconds);
    if (director.isFirstPerson) followed?.pose.hold(director.lens, followed.gait);
  }

  /** Plays what has happened since the last frame, and brings effects, sound and the HUD up to date. */
  private react(match: MatchPresenter, frame: Frame, seconds: number): void {
    const { effects, soundscape, hud, settings } = this;
    const { timeline, confirmed, director, crosshair, cues } = match;
    const { width, height } = this.stage;
    const isHeard = frame.camera !== 'tour' && frame.speed <= FASTEST_AUDIBLE_SPEED;
    const isWatched = hud.widget.show(frame.camera !== 'tour' && !frame.podium);
    const team = timeline.current.players[director.viewer]?.team ?? NONE;
    const hudFrame: HudFrame = {
      frame,
      timeline,
      confirmed,
      director,
      crosshair,
      keys: this.keyLabels,
      width,
      height,
      seconds,
    };
    soundscape.volume = isHeard ? settings.volume : 0;
    if (this.level) this.speaker.playLoops(loopsFor(frame, this.level, confirmed, team, settings));
    effects.particles.density = settings.reducedMotion ? REDUCED_PARTICLE_DENSITY : 1;
    for (let cue = cues.take(); cue; cue = cues.take()) {
      effects.play(cue, timeline.bodies);
      const isFromFriend = cue.seat === NONE || director.isFriend(timeline.bodies[cue.seat]);
      soundscape.play(cue, director.lens, director.viewer, team, isFromFriend);
      match.flourish.play(cue, director);
      if (isWatched) hud.play(hudFrame, cue);
    }
    this.items.draw(timeline, this.penguins.figures, director, effects.sprites, this.scenerySeconds);
    effects.draw(timeline, director.viewer, seconds);
    soundscape.follow(timeline.current, this.penguins.figures, director.lens, director.viewer);
    if (isWatched) hud.update(hudFrame, settings.reducedMotion);
  }

  private render({ timeline, director }: MatchPresenter, levelView: LevelView): void {
    const { settings, scenerySeconds: seconds, debug, stage } = this;
    const { lens } = director;
    const { moverOffsets, moverAngles } = timeline;
    const { reducedMotion } = settings;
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
    stage.render(levelView.atmosphere.fogColor, settings.resolutionScale);
    this.lostNotice.show(stage.isLost);
  }
}
