import type { Member, Room } from '../../net/types.ts';
import { teamOf } from '../../sim/seats.ts';
import { BOT_NAMES, TEAMS } from '../../view/teams.ts';
import type { Session } from '../play/session.ts';
import { button, el, fill, userText } from '../ui/dom.ts';

const PING_REFRESH_MS = 1000;
const ROUTES = { direct: 'direct', relayed: 'relayed', forwarded: 'through a friend', unknown: '' };

function describe(member: Member): string {
  const ping = member.pingMs === null ? '' : `${Math.round(member.pingMs)} ms`;
  const link = member.present ? [ping, ROUTES[member.route]] : ['away'];
  return [member.isCoordinator && 'host', ...(member.isMe ? ['you'] : link)].filter(Boolean).join(' · ');
}

/** Who sits where, kept up to date until the signal aborts. */
export class Roster {
  readonly element = el('div', 'roster');

  private readonly room: Room;
  private readonly isOnline: boolean;
  private shownFacts = '';

  constructor({ room, invitation }: Session, signal: AbortSignal) {
    this.room = room;
    this.isOnline = invitation !== null;
    const stopListening = room.on('change', () => this.render());
    const timer = setInterval(() => this.showLinks(), PING_REFRESH_MS);
    signal.addEventListener('abort', () => {
      stopListening();
      clearInterval(timer);
    });
    this.render();
  }

  private render(): void {
    // A button that is replaced between the press and the release gets no click.
    const { members, phase, locked, seatCount } = this.room;
    const people = members.map(({ id, name, seat, present, isCoordinator }) => [
      id,
      name,
      seat,
      present,
      isCoordinator,
    ]);
    const facts = JSON.stringify([people, phase, locked, seatCount]);
    if (facts === this.shownFacts) return;
    this.shownFacts = facts;

    const buttons = () => [...this.element.querySelectorAll('button')];
    const focused = this.element.querySelector('button:focus')?.ariaLabel;
    fill(this.element, ...TEAMS.map((_, team) => this.team(team)), this.spectators());
    this.showLinks();
    if (focused) (buttons().find(({ ariaLabel }) => ariaLabel === focused) ?? buttons().at(-1))?.focus();
  }

  private showLinks(): void {
    for (const line of this.element.querySelectorAll<HTMLElement>('[data-member]')) {
      const member = this.room.members.find(({ id }) => id === line.dataset.member);
      if (member) line.textContent = describe(member);
    }
  }

  private team(team: number): HTMLElement {
    const { room } = this;
    const { name, shape } = TEAMS[team];
    const seats = Array.from({ length: room.seatCount }, (_, seat) => seat).filter(
      (seat) => teamOf(seat) === team,
    );
    const sitters = seats.map((seat) => room.members.find((member) => member.seat === seat));
    const freeSeat = seats.find((_, index) => !sitters[index]);
    const mayMove =
      room.me?.seat === null || (room.phase === 'lobby' && !sitters.some((member) => member?.isMe));
    const join =
      mayMove &&
      freeSeat !== undefined &&
      action('Play here', `Play for ${name}`, () => room.chooseSeat(freeSeat));
    return el(
      'section',
      `team team${team}`,
      el('header', 'row', el('h3', 'grow', el('span', `badge ${shape}`), name), join),
      el('ul', 'list', ...sitters.map((member, index) => (member ? this.row(member) : botRow(seats[index])))),
    );
  }

  private spectators(): HTMLElement {
    const { room } = this;
    const watching = room.members.filter((member) => member.seat === null);
    const mayWatch = room.phase === 'lobby' && room.me?.seat !== null;
    const lockText = room.locked ? 'Unlock room' : 'Lock room';
    const lock =
      this.isOnline && room.isCoordinator && action(lockText, lockText, () => room.setLocked(!room.locked));
    const facts = [
      room.locked && 'The room is locked.',
      watching.length > 0 && `${watching.length} watching.`,
    ];
    const summary = facts.filter(Boolean).join(' ') || 'Bots fill the empty seats.';
    return el(
      'section',
      'spectators',
      el(
        'header',
        'row',
        el('span', 'muted grow', summary),
        mayWatch && action('Watch', 'Watch', () => room.chooseSeat(null)),
        lock,
      ),
      watching.length > 0 && el('ul', 'list', ...watching.map((member) => this.row(member))),
    );
  }

  private row(member: Member): HTMLElement {
    const { room } = this;
    const mayManage = room.isCoordinator && !member.isMe;
    const { seat, id, name } = member;
    // Seats alternate between the teams, so the neighbouring seat is on the other one.
    const swap =
      seat !== null &&
      room.phase === 'lobby' &&
      action('⇄', `Move ${name} to the other team`, () => room.assignSeat(id, seat ^ 1));
    return el(
      'li',
      member.isMe ? 'me' : member.present ? '' : 'away',
      el('span', 'face'),
      el('div', 'grow who', userText(name), el('span', { className: 'muted', 'data-member': id })),
      mayManage && swap,
      mayManage && action('×', `Remove ${name}`, () => room.remove(id)),
    );
  }
}

function botRow(seat: number): HTMLElement {
  return el('li', 'bot', el('span', 'face'), el('span', 'grow', BOT_NAMES[seat]), el('small', {}, 'bot'));
}

function action(text: string, name: string, run: () => void): HTMLElement {
  return Object.assign(button(text, run, text.length === 1 ? 'small icon' : 'small'), {
    ariaLabel: name,
    title: name,
  });
}
