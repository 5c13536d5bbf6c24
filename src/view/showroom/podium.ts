import { Container3D } from 'pixi3d/pixi7';
import { Call } from '../../sim/command.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import { at, CREAM, GOLD, MeshBuilder } from '../bodies/mesh-builder.ts';
import { MAX_PARTICLES, Particles, type Spray } from '../effects/particles.ts';
import { COLORS, TEAM_COLORS } from '../effects/sprays.ts';
import { Look, Sprites } from '../effects/sprites.ts';
import { type Frame, type ScreenBox, seatName } from '../frame.ts';
import { Order } from '../gl/order.ts';
import type { Shape } from '../gl/shape.ts';
import { Widget } from '../hud/widget.ts';
import { Toy } from '../items/toy.ts';
import { Vec3 } from '../math/vec3.ts';
import type { ViewSettings } from '../settings.ts';
import { TEAMS } from '../teams.ts';
import { LOSER_SCALE, type Place, podiumPlaces, STEP_RADIUS } from './places.ts';
import type { Showroom } from './showroom.ts';
import './podium.css';

/** What the winners do in turn, each from their own point in it. 0 is a cheer. */
const ROUTINE = [Call.Dance, 0, Call.Dance, Call.Wave, Call.Dance, Call.Laugh, 0, Call.Bow];
const MOVE_SECONDS = 2;
const CONFETTI: Spray = {
  look: Look.Shard,
  count: 1,
  seconds: 6,
  size: [4, 4],
  speed: 40,
  gravity: 60,
  drag: 1,
};
const CONFETTI_SECONDS = 0.04;
const UP = new Vec3(0, 0, 1);

const point = new Vec3();

function createStepsShape(places: Place[], color: number, reach: number): Shape {
  const builder = new MeshBuilder();
  const floe = () => at(-40, 0, 0).scale(135 / reach, 1, 1);
  builder.lathe(floe(), (along) => [reach * (1 - along), 0], { color: 0xffffff, bone: 0, gloss: 0 }, 14, 1);
  builder.lathe(
    floe(),
    (along) => [reach * (0.93 + 0.07 * along), 16 * along - 16],
    { color: 0x6fc8f8, bone: 0 },
    14,
    1,
  );
  for (const { feet } of places.filter(({ hasWon }) => hasWon)) {
    const { y, z } = feet;
    builder.lathe(
      at(0, y, 0),
      (along) => [STEP_RADIUS - 2, along * z],
      { color, bone: 0, gloss: 0.6 },
      24,
      1,
    );
    builder.lathe(
      at(0, y, z),
      (along) => [STEP_RADIUS * (1 - along) - 1, 0],
      { color: CREAM, bone: 0 },
      24,
      1,
    );
    for (const height of [2, z - 2])
      builder.ring(at(0, y, height), STEP_RADIUS - 2, 2.4, { color: GOLD, bone: 0, gloss: 1 });
  }
  return builder.build();
}

/** The end of a match: the winners dance on their steps under confetti, and the losers look on from their ice. */
export class Podium {
  private readonly labels = Array.from({ length: MAX_SEATS }, () => new Widget('hud-name'));
  private readonly pins = this.labels.map((label) => new Widget('podium-pin', label));
  readonly widget = new Widget('podium-names', ...this.pins);
  private readonly props = new Container3D();
  private readonly particles = new Particles();
  private readonly sprites = new Sprites(MAX_PARTICLES, Order.Sprites);
  private steps: Toy | undefined;
  private staged = '';
  private seconds = 0;
  private confettiOwed = 0;

  constructor(private readonly showroom: Showroom) {
    this.widget.show(false);
    this.props.visible = false;
    showroom.container.addChild(this.props).addChild(this.sprites.part);
  }

  /** The name in `frame.seat` stands out. */
  draw(world: World, frame: Frame, box: ScreenBox, settings: ViewSettings, realSeconds: number): void {
    const { showroom, props } = this;
    const { winner } = world.game;
    const places = podiumPlaces(world);
    // Whoever stands nearer to the camera is drawn further out.
    const reach = Math.max(...places.map(({ feet }) => Math.abs(feet.y) - Math.min(0, feet.x) / 4)) + 28;
    const seconds = settings.reducedMotion ? 0 : realSeconds;
    this.seconds += seconds;
    this.build(places, winner, reach);
    showroom.frame(box, 2 * reach, [places.length > 4 ? -34 : -20, 146]);
    for (const [seat, pin] of this.pins.entries()) pin.show(places.some((place) => place.seat === seat));
    for (const [rank, place] of places.entries()) {
      showroom.penguins[place.seat].meshes.dress(world.players[place.seat]);
      this.pose(place, rank, seconds);
      this.label(place, frame);
    }
    this.emitConfetti(winner, reach, seconds);
    props.visible = true;
    showroom.render(TEAM_COLORS[winner], this.seconds, settings);
    props.visible = false;
    showroom.clear();
  }

  private build(places: Place[], winner: number, reach: number): void {
    const staged = `${winner} ${places.length}`;
    if (staged === this.staged) return;
    this.staged = staged;
    this.steps?.destroy(true);
    this.steps = this.props.addChild(new Toy(createStepsShape(places, TEAMS[winner].color, reach + 16)));
  }

  /** With no time passing, as under reduced motion, the winners hold a wave. */
  private pose({ seat, feet, hasWon }: Place, rank: number, seconds: number): void {
    const penguin = this.showroom.penguins[seat];
    const { gait, meshes } = penguin;
    const move = ROUTINE[(Math.floor(this.seconds / MOVE_SECONDS) + rank * 3) % ROUTINE.length];
    gait.seconds = 1 + rank * 0.9 + this.seconds;
    if (this.seconds === 0) gait.express(Call.Wave, false, false, Number.POSITIVE_INFINITY);
    else gait.express(move, move === 0, false, seconds);
    meshes.ice.renderSortOrder = Order.Ice - feet.x / 1000;
    penguin.stand(feet, feet.y / 450, !hasWon, hasWon ? 1 : LOSER_SCALE);
    point.copy(feet).z += 1;
    this.sprites.add(Look.Blot, point, UP, hasWon ? 20 : 30, COLORS.shadow, 0.25);
  }

  /** A winner's name is over their head, and a loser's at their feet. None is wider than a step. */
  private label({ seat, feet, hasWon }: Place, frame: Frame): void {
    const project = (aside: number) =>
      this.showroom.project(point.set(feet.x - (hasWon ? 0 : 30), feet.y - aside, hasWon ? feet.z + 80 : -2));
    const { x, y } = project(0);
    this.pins[seat].moveTo(x, y);
    this.labels[seat].setText(seatName(frame, seat)).setMode(frame.seat === seat ? 'yours' : 'theirs');
    this.labels[seat].setAmount(project(2.1 * STEP_RADIUS).x - x);
  }

  private emitConfetti(winner: number, reach: number, seconds: number): void {
    const colors = [TEAM_COLORS[winner], COLORS.warm, COLORS.snow];
    for (this.confettiOwed += seconds; this.confettiOwed > 0; this.confettiOwed -= CONFETTI_SECONDS) {
      point.set(Math.random() * 160 - 40, (Math.random() * 2 - 1) * reach * 1.7, 60 + Math.random() * 190);
      this.particles.emit(CONFETTI, point, colors[Math.floor(Math.random() * colors.length)]);
    }
    this.particles.draw(this.sprites, seconds);
    this.sprites.flush();
  }
}
