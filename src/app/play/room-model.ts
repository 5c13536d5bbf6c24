import { type Signal, signal } from '@preact/signals';
import type { SignallingState } from '../../net/peerjs/index.ts';
import type { Member, Room } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import { startingTeam } from '../../sim/seats.ts';
import { outfitOf } from '../../view/outfits.ts';
import { distinctName, suggestName } from '../settings/names.ts';
import type { SettingsStore } from '../settings/store.ts';
import { notify } from '../ui/notices.tsx';
import { changesBetween } from './changes.ts';
import { Chat } from './chat.ts';
import { Levels } from './levels.ts';
import { seatsForWaiting, teamSizeWith, waitingIn } from './line-up.ts';
import { RoomNews } from './news.ts';
import { PROFILE_LINE, packProfile, unpackProfile } from './profile.ts';
import { factsOf, freeSeatOf, holderOf, keptFor, peopleIn, type RoomFacts, seatsOf } from './room-facts.ts';
import { arenaChoice, type Choices, FIRST_CHOICES, parseChoices, setupFor } from './setup.ts';
import { StartGate } from './start-gate.ts';

/** Pings and downloads change without an event. */
const PING_REFRESH_MS = 1000;
/** A profile that the room does not show is sent again, slowly enough to leave most of the chat's allowance. */
const PROFILE_RESEND_MS = 2500;

/** How others get into a room. */
export interface Invitation {
  code: string;
  /** One for each of the server's networks, and the one that the player shares. */
  links: readonly string[];
  link: Signal<string>;
  /** Whether the link leads to the room just now. */
  signalling: Signal<SignallingState>;
}

export function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
}

/** A room as the screens see it: its state in signals, and what the player can do there. */
export class RoomModel {
  readonly chat: Chat;
  readonly news: RoomNews;
  readonly levels: Levels;
  readonly startGate = new StartGate();
  /** Whether the player chose to watch. Anyone else without a seat is waiting for one. */
  prefersToWatch = false;
  hasSeenLobby = false;
  /** While true, the room is in its lobby only to change seats, and nobody is to be shown that. */
  isPassingThrough = false;
  private readonly running = new AbortController();
  /** Aborts when the room closes. */
  readonly signal = this.running.signal;
  private readonly latest: Signal<RoomFacts>;
  private withdrawOffer: (() => void) | undefined;
  /** The host's: who has asked to play since seats were last given out. */
  private readonly newcomers = new Set<string>();
  private clashingName: string | undefined;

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
    const resender = setInterval(() => this.sendProfile(), PROFILE_RESEND_MS);
    room.on('joined', () => {
      this.follow();
      this.sendProfile();
    });
    room.on(
      'chat',
      (from, text) => PROFILE_LINE.test(text) && this.enterProfile(from, Number(text.split(' ')[1])),
    );
    room.on('change', () => this.follow());
    room.on('closed', () => {
      clearInterval(timer);
      clearInterval(resender);
      this.withdrawOffer?.();
      this.running.abort();
    });
  }

  /** A component that reads this follows it. */
  get facts(): RoomFacts {
    return this.latest.value;
  }

  /** The lobby's choices, or until there are any, those that this player made last. */
  get choices(): Choices {
    const { arena, rules } = this.settings.current;
    return this.facts.choices ?? { level: arenaChoice(arena), rules, ...FIRST_CHOICES };
  }

  /** The same, even while `facts` stand still. */
  private get newestChoices(): Choices {
    return parseChoices(this.room.settings) ?? this.choices;
  }

  /** Changes the room's settings. Only the host can. */
  publish(changes: Partial<Choices>): Choices {
    const choices = { ...this.newestChoices, ...changes };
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
      this.room.start(setupFor(this.newestChoices, this.room.members, (secureRandom() * 2 ** 32) | 0)),
    );
  }

  /** From one match straight to the next. `teams` is as for `seatTeams`. */
  startWithTeams(teams?: readonly number[]): void {
    if (teams || waitingIn(this.facts).length > 0) {
      this.isPassingThrough = true;
      this.room.returnToLobby();
      if (teams) this.seatTeams(teams);
      this.seatWaiting();
      this.isPassingThrough = false;
    } else this.publish({ rotatedAfter: this.choices.series.matches });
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
    this.sendProfile();
    this.room.chooseSeat(seat);
  }

  /** For someone who was watching, when no seat is free. */
  waitForSeat(): void {
    this.prefersToWatch = false;
    this.sendProfile();
  }

  rename(name: string): void {
    this.room.rename(distinctName(name, this.namesOf(this.facts.members)));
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
      notify('There is no seat for you now. You get one after the next match, or sooner.');
  }

  private follow(): void {
    if (this.isPassingThrough) return;
    this.read();
    const { phase, isHost, choices } = this.facts;
    if (this.room.phase === 'closed') return;
    this.hasSeenLobby ||= phase === 'lobby';
    this.avoidNamesake();
    if (phase === 'lobby' && isHost && !choices) this.choose({});
    else if (phase === 'lobby' && isHost) this.seatWaiting();
    this.seekSeat();
  }

  private sendProfile(): void {
    const { me, isHost, choices } = this.facts;
    const { hat, scarf } = this.settings.current;
    const packed = packProfile({ outfit: outfitOf(hat, scarf), watches: this.prefersToWatch });
    if (!me || choices?.profiles[me.id] === packed) return;
    if (isHost) this.enterProfile(me, packed);
    else this.room.chat(`/profile ${packed}`);
  }

  private enterProfile({ id }: Member, packed: number): void {
    const { profiles } = this.newestChoices;
    if (!this.room.isCoordinator || profiles[id] === packed) return;
    const hadAsked = id in profiles && !unpackProfile(profiles[id]).watches;
    if (!hadAsked && !unpackProfile(packed).watches) this.newcomers.add(id);
    this.publish({ profiles: keptFor(factsOf(this.room), { ...profiles, [id]: packed }) });
  }

  /** The host's, in the lobby: teams grow for newcomers, and after a match whoever still waits takes a turn. */
  private seatWaiting(): void {
    const facts = factsOf(this.room);
    const { rules, series, rotatedAfter } = this.newestChoices;
    const newcomers = waitingIn(facts).filter(({ id }) => this.newcomers.has(id)).length;
    const isAfterMatch = series.matches !== rotatedAfter;
    this.newcomers.clear();
    if (newcomers === 0 && !isAfterMatch) return;
    this.publish({
      rules: { ...rules, teamSize: teamSizeWith(facts, newcomers) },
      rotatedAfter: series.matches,
    });
    for (const [id, seat] of seatsForWaiting(factsOf(this.room), isAfterMatch))
      this.room.assignSeat(id, seat);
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

  /** Whoever came later gives way. Two tabs of one browser come with the same suggested name. */
  private avoidNamesake(): void {
    const { me, members } = this.facts;
    const earlier = this.namesOf(
      members.slice(
        0,
        members.findIndex(({ isMe }) => isMe),
      ),
    );
    const clashing = me && distinctName(me.name, earlier) !== me.name ? me.name : undefined;
    const isNew = clashing !== this.clashingName;
    this.clashingName = clashing;
    if (clashing && isNew) this.rename(this.settings.hasSuggestedName ? suggestName() : clashing);
  }

  private namesOf(members: readonly Member[]): string[] {
    return members
      .filter(({ isMe, present, seat }) => !isMe && (present || seat !== null))
      .map(({ name }) => name);
  }
}
