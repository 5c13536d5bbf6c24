import { fullWarmth, isGhost, type Player, Status } from '../../sim/body.ts';
import { findTagTarget, isBehind } from '../../sim/game/attacks.ts';
import { findSwap } from '../../sim/game/ghosts.ts';
import { isRescuing } from '../../sim/game/thaw.ts';
import { TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { isUnarmed } from '../../sim/modes/index.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { Phase, type World } from '../../sim/world.ts';
import { seatName } from '../frame.ts';
import { viewOf } from '../modes/index.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { icon, Widget } from './widget.ts';

/** Breath is shown once this share of it has gone. */
const BREATH_WARNING = 0.25;
/** Ice that melts this soon is counted down. */
const SOON_SECONDS = 10;

class Prompt {
  private readonly key = new Widget('hud-key');
  private readonly words = new Widget('');
  readonly widget = new Widget('hud-prompt', this.key, this.words);

  /** With no words it is hidden. */
  offer(key: string, words: string | false): void {
    if (!this.widget.show(words !== false) || !words) return;
    this.key.setText(key).setMode(key);
    this.words.setText(words);
  }
}

/** The bottom of the screen: warmth, a thaw in progress, and what a ghost can do. */
export class Vitals {
  private readonly number = new Widget('hud-number');
  private readonly warmth = new Widget('hud-warmth', icon('flame'), new Widget('hud-meter'), this.number);
  private readonly state = new Widget('');
  private readonly who = new Widget('hud-name');
  private readonly status = new Widget('hud-status', this.state, this.who);
  private readonly follow = new Prompt();
  private readonly fly = new Prompt();
  private readonly swap = new Prompt();
  private readonly call = new Prompt();
  private readonly tag = new Prompt();
  private readonly doing = new Widget('');
  private readonly patient = new Widget('hud-name');
  private readonly progress = new Widget(
    'hud-progress',
    new Widget('hud-ring', icon('flame')),
    this.doing,
    this.patient,
  );
  private readonly prompts = new Widget(
    'hud-prompts',
    this.call.widget,
    this.swap.widget,
    this.follow.widget,
    this.fly.widget,
  );
  readonly widget = new Widget(
    'hud-layer',
    new Widget('hud-action', this.progress, this.tag.widget),
    new Widget('hud-vitals', this.status, this.prompts, this.warmth),
  );

  update(hud: HudFrame): void {
    const { viewer } = hud.director;
    const world = hud.timeline.current;
    if (!this.widget.show(viewer !== NONE)) return;
    const player = world.players[viewer];
    const isAlive = player.status === Status.Alive;
    if (this.warmth.show(isAlive)) {
      const share = player.warmth / fullWarmth(world.rules, player.seat);
      this.warmth.setAmount(share).setMode(share < 0.4 ? 'cold' : 'warm');
      this.number.setText(String(player.warmth));
    }
    this.showStatus(hud, player);
    this.showProgress(hud, player);
    const isPlaying = isYou(hud, viewer) && world.game.phase === Phase.Play;
    const canTag = isAlive && isPlaying && player.attackCooldown === 0 && !isUnarmed(world, player);
    const target = canTag && world.players[findTagTarget(world, player)];
    this.tag.offer(hud.keys.tag, !!target && (isBehind(world, player, target) ? 'Tag to freeze!' : 'Tag!'));
    if (!this.prompts.show(isPlaying && player.status === Status.Frozen)) return;
    const isFlying = isGhost(player, world.rules);
    const isFollowing = player.following !== NONE;
    this.call.offer(hud.keys.ping, world.rules.teamSize > 1 && 'Thaw me!');
    this.swap.offer(hud.keys.tag, isFlying && findSwap(world, player) !== NONE && 'Swap with a bot');
    this.follow.offer(hud.keys.beam, isFlying && (isFollowing ? 'Next teammate' : 'Follow a teammate'));
    this.fly.offer(hud.keys.snowball, isFollowing && 'Fly');
  }

  private showStatus(hud: HudFrame, player: Player): void {
    const { rules, game } = hud.timeline.current;
    const watched =
      player.following !== NONE ? player.following : isYou(hud, player.seat) ? NONE : player.seat;
    const meltSeconds = Math.ceil((rules.meltTicks - player.statusTicks) / TICKS_PER_SECOND);
    let words = '';
    if (watched !== NONE) words = 'Watching';
    else if (player.status === Status.Down) words = 'Back in a moment…';
    else if (player.status === Status.Frozen && game.phase === Phase.Play)
      words =
        meltSeconds <= SOON_SECONDS
          ? `Frozen! You melt in ${meltSeconds} s`
          : 'Frozen! A teammate can thaw you';
    else if (player.ticksWithoutAir > rules.breathTicks * BREATH_WARNING) words = 'Swim up for air!';
    else if (hud.timeline.bodies[player.seat].isCarrying && game.phase === Phase.Play)
      words = viewOf(hud.confirmed).carrying ?? '';
    if (!this.status.show(words !== '')) return;
    this.state.setText(words);
    if (this.who.show(watched !== NONE)) this.who.setText(seatName(hud.frame, watched));
  }

  private showProgress(hud: HudFrame, player: Player): void {
    const world = hud.timeline.current;
    const block = player.thawProgress > 0 ? player : findPatient(world, player);
    if (!this.progress.show(block !== undefined && world.game.phase === Phase.Play) || !block) return;
    const { isCooling } = hud.timeline.bodies[block.seat];
    this.progress
      .setAmount(block.thawProgress / world.rules.thawTicks)
      .setMode(isCooling ? 'cooling' : 'warming');
    this.doing.setText(block !== player ? 'Thawing' : isCooling ? 'Freezing over…' : 'Being thawed…');
    if (this.patient.show(block !== player)) this.patient.setText(seatName(hud.frame, block.seat));
  }
}

function findPatient(world: World, rescuer: Player): Player | undefined {
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const block = world.players[seat];
    if (block.thawProgress > 0 && isRescuing(world, rescuer, block)) return block;
  }
  return undefined;
}
