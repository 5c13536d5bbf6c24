import { type Signal, signal } from '@preact/signals';
import type { Member, Room, SignallingState } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import { startingTeam } from '../../sim/seats.ts';
import { outfitOf } from '../../view/outfits.ts';
import { distinctName, suggestName } from '../settings/names.ts';
import type { SettingsStore } from '../settings/store.ts';
import { notify } from '../ui/notices.tsx';
import { changesBetween } from './changes.ts';
import { Chat } from './chat.ts';
import { Levels } from './levels.ts';
import { lineUp, seatsForTeams, waitingIn, withSeats } from './line-up.ts';
import { RoomNews } from './news.ts';
import { type Profile, profileOf } from './profile.ts';
import { factsOf, freeSeatOf, holderOf, type RoomFacts, seatsOf } from './room-facts.ts';
import { arenaChoice, type Choices, FIRST_CHOICES, parseChoices, setupFor } from './setup.ts';
import type { SplitScreenApi } from './split-screen-api.ts';
import { StartGate } from './start-gate.ts';

/** Pings and downloads change without an event. */
const PING_REFRESH_MS = 1000;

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
  /** There is none until a player is added. */
  readonly splitScreen = signal<SplitScreenApi | undefined>(undefined);
  loadSplitScreen = async (): Promise<SplitScreenApi | undefined> => this.splitScreen.value;
  /** Each local player's gamepad, once the screen has been split. */
  pads: readonly (string | null)[] = [];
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
    const shareOutfit = () => room.me && this.share({});
    settings.watch(shareOutfit, this.signal);
    room.on('joined', () => {
      this.follow();
      this.share({ hasSeenUpdate: false });
    });
    room.on('change', () => this.follow());
    room.on('closed', () => {
      clearInterval(timer);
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

  /** The same, before a listener has heard of the change. */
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

  /** Tells the room of a local player. The first one's outfit, and whether they watch, go with any other change. */
  share(changes: Partial<Profile>, local = 0): void {
    const me = this.room.members.find((member) => member.isMe && member.local === local);
    const { hat, scarf } = this.settings.current;
    const own = local === 0 && { outfit: outfitOf(hat, scarf), watches: this.prefersToWatch };
    this.room.setData({ ...(me && profileOf(me)), ...own, ...changes }, local);
  }

  /** Starts a match. `seating` is the room with other seats than it has now. */
  start(seating?: RoomFacts): void {
    this.startGate.pass(() => {
      const members = seating?.members ?? this.room.members;
      const seats = seating && seatsOf(seating).map((seat) => holderOf(seating, seat)?.id ?? null);
      this.room.start(setupFor(this.newestChoices, members, (secureRandom() * 2 ** 32) | 0), { seats });
    });
  }

  /** From one match straight to the next. `teams` is as for `seatTeams`. */
  startWithTeams(teams?: readonly number[]): void {
    const facts = factsOf(this.room);
    this.start(this.makeRoomForWaiting(teams ? withSeats(facts, seatsForTeams(facts, teams)) : facts));
  }

  /** In the lobby: puts each of `peopleIn` on the team that is listed for them. */
  seatTeams(teams: readonly number[]): void {
    for (const [id, seat] of seatsForTeams(this.facts, teams)) this.room.assignSeat(id, seat);
  }

  /** Asks for a seat, or with null to watch. */
  sit(seat: number | null): void {
    this.prefersToWatch = seat === null;
    this.share({});
    this.room.chooseSeat(seat);
  }

  /** For someone who was watching, when no seat is free. */
  waitForSeat(): void {
    this.prefersToWatch = false;
    this.share({});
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
    if (this.room.phase === 'closed') return;
    const before = this.latest.peek();
    const after = factsOf(this.room);
    this.latest.value = after;
    for (const { id } of after.isHost ? waitingIn(after) : []) {
      const earlier = before.members.find((member) => member.id === id);
      if (!earlier || profileOf(earlier)?.watches !== false) this.newcomers.add(id);
    }
    for (const [words, topic] of changesBetween(before, after)) this.chat.announce(words, topic);
    if (before.me && after.isHost && !before.isHost) notify('You are the host now. The code still works.');
    const hadSeat = typeof before.me?.seat === 'number';
    if (hadSeat && after.me?.seat === null && !this.prefersToWatch)
      notify('There is no seat for you now. You get one after the next match, or sooner.');
  }

  private follow(): void {
    this.read();
    const { phase, isHost, choices } = this.facts;
    if (this.room.phase === 'closed') return;
    this.hasSeenLobby ||= phase === 'lobby';
    this.avoidNamesake();
    if (phase === 'lobby' && isHost && !choices) this.choose({});
    else if (phase === 'lobby' && isHost) this.seatWaiting();
    this.seekSeat();
  }

  /** The host's: teams grow for newcomers, and after a match whoever still waits takes a turn. Returns the new seating. */
  private makeRoomForWaiting(facts: RoomFacts): RoomFacts {
    const { rules, series, rotatedAfter } = this.newestChoices;
    const newcomers = waitingIn(facts).filter(({ id }) => this.newcomers.has(id)).length;
    const isAfterMatch = series.matches !== rotatedAfter;
    this.newcomers.clear();
    if (newcomers === 0 && !isAfterMatch) return facts;
    const seating = lineUp(facts, newcomers, isAfterMatch);
    this.publish({ rules: { ...rules, teamSize: seating.seatCount / 2 }, rotatedAfter: series.matches });
    return seating;
  }

  private seatWaiting(): void {
    const { facts } = this;
    const seating = this.makeRoomForWaiting(facts);
    for (const { id } of waitingIn(facts)) {
      const seat = seating.members.find((member) => member.id === id)?.seat ?? null;
      if (seat !== null) this.room.assignSeat(id, seat);
    }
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
      .filter(({ isMe, local, present, seat }) => (!isMe || local > 0) && (present || seat !== null))
      .map(({ name }) => name);
  }
}
