import { EventKind } from '../../sim/events.ts';
import { Harm } from '../../sim/game/harm.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import { seatName } from '../frame.ts';
import { viewOf } from '../modes/index.ts';
import type { Cue } from '../timeline/cue-queue.ts';
import { type HudFrame, isYou } from './hud-frame.ts';
import { badge, icon, teamClass, Widget } from './widget.ts';

const MOST_LINES = 5;
const LINE_SECONDS = 6;

const MISHAPS = [
  [Harm.Drowning, 'drowned'],
  [Harm.Crushing, 'was squashed'],
  [Harm.Telefrag, 'stood on a teleporter'],
  [Harm.Falling, 'landed badly'],
  [Harm.Trigger, 'fell out'],
  [Harm.RespawnCommand, 'started afresh'],
] as const;

function person(hud: HudFrame, seat: number): Widget {
  const { team } = hud.confirmed.players[seat];
  return new Widget(
    `hud-person ${teamClass(team)}`,
    badge(team),
    new Widget('hud-name', seatName(hud.frame, seat)),
  );
}

function people(hud: HudFrame, seats: number): Widget[] {
  return Array.from({ length: MAX_SEATS }, (_, seat) => seat)
    .filter((seat) => seats & (1 << seat))
    .map((seat) => person(hud, seat));
}

function wordsFor(hud: HudFrame, cue: Cue): (Widget | Node | string)[] {
  const { kind, seat, other, value } = cue;
  const who = person(hud, seat);
  const news = viewOf(hud.confirmed).news?.(cue);
  if (news) return [who, ...news];
  if (kind === EventKind.Swap) return [who, icon('swap'), 'swapped with', person(hud, other)];
  if (kind === EventKind.Knockout) {
    if (other !== NONE) return [person(hud, other), icon('star'), 'knocked out', who];
    return [who, icon('star'), MISHAPS.find(([harm]) => value & harm)?.[1] ?? 'was knocked out'];
  }
  const deed = kind === EventKind.Freeze ? [icon('flake'), 'froze'] : [icon('flame'), 'thawed'];
  return value === 0 ? [who, ...deed] : [...people(hud, value), ...deed, who];
}

/** Who froze and thawed whom. It is given only what is confirmed. */
export class Feed {
  readonly widget = new Widget('hud-feed');
  private readonly expiries: number[] = [];
  private seconds = 0;

  constructor() {
    this.widget.element.role = 'log';
  }

  add(hud: HudFrame, cue: Cue): void {
    const line = new Widget('hud-line', ...wordsFor(hud, cue));
    if (isYou(hud, cue.seat) || isYou(hud, cue.other)) line.setMode('yours');
    this.widget.element.append(line.element);
    if (this.expiries.push(this.seconds + LINE_SECONDS) > MOST_LINES) this.dropOldest();
  }

  update({ seconds }: HudFrame): void {
    this.seconds += seconds;
    while (this.expiries.length > 0 && this.expiries[0] <= this.seconds) this.dropOldest();
  }

  clear(): void {
    while (this.expiries.length > 0) this.dropOldest();
  }

  private dropOldest(): void {
    this.expiries.shift();
    this.widget.element.firstElementChild?.remove();
  }
}
