import { EventKind } from '../../sim/events.ts';
import { NONE } from '../../sim/seats.ts';
import { Vec3 } from '../math/vec3.ts';
import { type Cue, isHitBy } from '../timeline/cue-queue.ts';
import type { HudFrame } from './hud-frame.ts';
import { icon, Widget } from './widget.ts';

/** The ring fills in steps, since each change has the page styled and painted again. */
const COOLDOWN_STEPS = 16;
const HIT_SECONDS = 0.35;
const FREEZE_SECONDS = 0.7;
const DAMAGE_SECONDS = 1.4;
const DAMAGE_ARCS = 3;

const onScreen = new Vec3();

/** An arc round the crosshair that keeps pointing at where a hit came from. */
class DamageArc {
  readonly widget = new Widget('hud-damage');
  readonly source = new Vec3();
  secondsLeft = 0;

  update({ director: { lens, subject }, seconds }: HudFrame): void {
    if (this.widget.show(this.secondsLeft > 0 && subject !== undefined) && subject) {
      const bearing = Math.atan2(this.source.y - subject.position.y, this.source.x - subject.position.x);
      this.widget.setAmount(Math.min(1, this.secondsLeft * 2)).element.style.rotate =
        `${lens.yaw - bearing}rad`;
    }
    this.secondsLeft -= seconds;
  }
}

/** The middle of the screen: crosshair, cooldown, hit marker, damage direction and the blocked-shot marker. */
export class Reticle {
  private readonly cooldown = new Widget('hud-cooldown');
  private readonly crosshair = new Widget('hud-crosshair', this.cooldown);
  private readonly hit = new Widget('hud-hit', icon('ticks'));
  private readonly blocked = new Widget('hud-blocked', icon('cross'));
  private readonly arcs = Array.from({ length: DAMAGE_ARCS }, () => new DamageArc());
  readonly widget = new Widget(
    'hud-layer',
    ...this.arcs.map((arc) => arc.widget),
    this.crosshair,
    this.hit,
    this.blocked,
  );
  private nextArc = 0;
  private hitSecondsLeft = 0;
  private longestCooldown = 1;

  play(cue: Cue, shooter: number): void {
    if (cue.confirmed || shooter === NONE) return;
    if (isHitBy(cue, shooter)) {
      this.hitSecondsLeft = HIT_SECONDS;
      this.hit.setMode('hurt');
    } else if (cue.kind === EventKind.Freeze && cue.value & (1 << shooter)) {
      this.hitSecondsLeft = FREEZE_SECONDS;
      this.hit.setMode('froze');
    } else if (
      cue.kind === EventKind.Hurt &&
      cue.seat === shooter &&
      cue.other !== NONE &&
      cue.other !== shooter
    ) {
      const arc = this.arcs[this.nextArc++ % DAMAGE_ARCS];
      arc.source.copy(cue.end);
      arc.secondsLeft = DAMAGE_SECONDS;
    }
  }

  update(hud: HudFrame): void {
    const { subject, lens } = hud.director;
    const { crosshair } = hud;
    for (const arc of this.arcs) arc.update(hud);
    if (this.hit.show(this.hitSecondsLeft > 0))
      this.hit.setAmount(Math.min(1, this.hitSecondsLeft / HIT_SECONDS));
    this.hitSecondsLeft -= hud.seconds;

    const isAiming = this.crosshair.show(subject?.isAlive === true && !subject.isUnarmed);
    if (
      this.blocked.show(isAiming && crosshair.isBlocked && lens.project(crosshair.impact, onScreen).z > 0)
    ) {
      this.blocked.moveTo(((1 + onScreen.x) * hud.width) / 2, ((1 - onScreen.y) * hud.height) / 2);
    }
    if (!isAiming || !subject) return;
    const { team, attackCooldown } = subject.player;
    const isOnEnemy =
      crosshair.seat !== NONE &&
      hud.confirmed.players[crosshair.seat].team !== team &&
      hud.timeline.bodies[crosshair.seat].isAlive;
    this.crosshair.setMode(crosshair.isBlocked ? 'blocked' : isOnEnemy ? 'enemy' : 'clear');
    this.longestCooldown = attackCooldown === 0 ? 1 : Math.max(this.longestCooldown, attackCooldown);
    if (this.cooldown.show(attackCooldown > 0))
      this.cooldown.setAmount(
        1 - Math.round((COOLDOWN_STEPS * attackCooldown) / this.longestCooldown) / COOLDOWN_STEPS,
      );
  }

  clear(): void {
    this.hitSecondsLeft = 0;
    for (const arc of this.arcs) arc.secondsLeft = 0;
  }
}
