import { type Signal, signal } from '@preact/signals';
import type { SignallingState } from '../../net/peerjs/index.ts';
import type { Reach } from '../../net/peerjs/reach.ts';
import type { Member, Room } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import { startingTeam } from '../../sim/seats.ts';
import { NEW_EVENING } from '../evening/record.ts';
import { suggestName } from '../settings/names.ts';
import type { SettingsStore } from '../settings/store.ts';
import { notify } from '../ui/notices.tsx';
import { changesBetween } from './changes.ts';
import { Chat } from './chat.ts';
import { Levels } from './levels.ts';
import { RoomNews } from './news.ts';
import { factsOf, freeSeatOf, holderOf, peopleIn, type RoomFacts, seatsOf } from './room-facts.ts';
import { arenaChoice, type Choices, setupFor } from './setup.ts';
import { StartGate } from './start-gate.ts';

/** Pings and downloads change without an event. */
const PING_REFRESH_MS = 1000;

/** How others get into a room. */
export interface Invitation {
  code: string;
  link: string;
  reach: Reach;
  /** Whether the link leads to the room just now. */
  signalling: Signal<SignallingState>;
}

export function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
}

/** One stay in a room, as the screens see it: its state in signals, and what the player can do there. */
export class Stay {
  readonly chat: Chat;
  readonly news: RoomNews;
  readonly levels: Levels;
  readonly startGate = new StartGate();
  /** Whether the player chose to watch. Anyone else without a seat is waiting for one. */
  prefersToWatch = false;
  hasSeenLobby = false;
  /** While true, the room is in its lobby only to change seats, and nobody is to be shown that. */
  isPassingThrough = false;
  private readonly staying = new AbortController();
  /** Aborts when the room closes. */
  readonly signal = this.staying.signal;
  private readonly latest: Signal<RoomFacts>;
  private withdrawOffer: (() => void) | undefined;

  /** Practice has no invitation. */
  constructor(
    readonly room: Room<Match>,
    readonly settings: SettingsStore,
    readonly invitation: Invitation | null,
  ) {
    this.latest = signal(factsOf(room));
    this.chat = new Chat(room);
    this.news = new RoomNews(room, this.chat);
    this.levels = new Levels(room, this.signal);
    const timer = setInterval(() => this.read(), PING_REFRESH_MS);
    room.on('joined', () => {
      this.follow();
      this.avoidNamesake();
    });
    room.on('change', () => this.follow());
    room.on('closed', () => {
      clearInterval(timer);
      this.withdrawOffer?.();
      this.staying.abort();
    });
  }

  /** A component that reads this follows it. */
  get facts(): RoomFacts {
    return this.latest.value;
  }

  /** The lobby's choices, or until there are any, those that this player made last. */
  get choices(): Choices {
    const { arena, rules } = this.settings.current;
    return this.facts.choices ?? { level: arenaChoice(arena), rules, handicaps: {}, evening: NEW_EVENING };
  }

  /** Changes the room's settings. Only the host can. */
  publish(changes: Partial<Choices>): Choices {
    const choices = { ...this.choices, ...changes };
    this.room.configure(choices, choices.rules.teamSize * 2);
    return choices;
  }

  /** The same, for choices that the player's next room should start from too. */
  choose(changes: Partial<Choices>): void {
    const { level, rules } = this.publish(changes);
    this.settings.change(level.hash === null ? { rules, arena: level.name } : { rules });
  }

  start(): void {
    this.startGate.pass(() =>
      this.room.start(setupFor(this.choices, this.room.members, (secureRandom() * 2 ** 32) | 0)),
    );
  }

  /** From one match straight to the next. `teams` is as for `seatTeams`. */
  startWithTeams(teams?: readonly number[]): void {
    if (teams) {
      this.isPassingThrough = true;
      this.room.returnToLobby();
      this.seatTeams(teams);
      this.isPassingThrough = false;
    }
    this.start();
  }

  /** In the lobby: puts each of `peopleIn` on the team that is listed for them. */
  seatTeams(teams: readonly number[]): void {
    const { facts } = this;
    const seats = [seatsOf(facts, 0), seatsOf(facts, 1)];
    for (const [at, { id }] of peopleIn(facts).entries())
      this.room.assignSeat(id, seats[teams[at]].shift() ?? null);
  }

  /** Asks for a seat, or with null to watch. */
  sit(seat: number | null): void {
    this.prefersToWatch = seat === null;
    this.room.chooseSeat(seat);
  }

  /** Where a seated member would go on the other team. Only if it is full is that someone else's seat. */
  seatAcross({ seat }: Member): number {
    const { facts } = this;
    const team = 1 - startingTeam(seat ?? 0);
    const seats = seatsOf(facts, team);
    const opposite = (seat ?? 0) ^ 1;
    const others = seats.filter((each) => !holderOf(facts, each)?.isMe);
    return freeSeatOf(facts, team) ?? (others.includes(opposite) ? opposite : (others[0] ?? opposite));
  }

  private read(): void {
    if (this.room.phase === 'closed' || this.isPassingThrough) return;
    const before = this.latest.peek();
    const after = factsOf(this.room);
    this.latest.value = after;
    for (const [words, topic] of changesBetween(before, after)) this.chat.announce(words, topic);
    if (before.me && after.isHost && !before.isHost) notify('You are the host now. The code still works.');
    const hadSeat = typeof before.me?.seat === 'number';
    if (hadSeat && after.me?.seat === null && !this.prefersToWatch)
      notify('There is no seat for you now. You get the next one that is free.');
  }

  private follow(): void {
    if (this.isPassingThrough) return;
    this.read();
    const { phase, isHost, choices } = this.facts;
    if (this.room.phase === 'closed') return;
    this.hasSeenLobby ||= phase === 'lobby';
    if (phase === 'lobby' && isHost && !choices) this.choose({});
    else this.seekSeat();
  }

  /** Whoever is waiting takes a free seat in the lobby. In a match they may have walked off, so it is offered. */
  private seekSeat(): void {
    const { facts } = this;
    const seat = facts.me?.seat === null && !this.prefersToWatch ? freeSeatOf(facts) : undefined;
    if (seat !== undefined && facts.phase === 'match') {
      const play = () => this.sit(freeSeatOf(this.facts) ?? seat);
      this.withdrawOffer ??= notify('A seat is free. You can also take it from the menu.', {
        label: 'Play',
        run: play,
      });
      return;
    }
    this.withdrawOffer?.();
    this.withdrawOffer = undefined;
    if (seat !== undefined && facts.phase === 'lobby') this.sit(seat);
  }

  /** Two tabs of one browser come with the same suggested name. */
  private avoidNamesake(): void {
    const { me, members } = this.facts;
    const hasNamesake = members.some(({ isMe, name }) => !isMe && name === me?.name);
    if (hasNamesake && this.settings.hasSuggestedName) this.room.rename(suggestName());
  }
}
