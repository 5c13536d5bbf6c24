import { signal } from '@preact/signals';
import type { MatchView, Member } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import { seconds, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { keptFor, peopleIn } from '../play/room-facts.ts';
import { arenaChoice } from '../play/setup.ts';
import { type Stay, secureRandom } from '../play/stay.ts';
import { dealCards, leadingChoice } from './cards.ts';
import { isRout, newTeams } from './new-teams.ts';
import { type Ballot, CARD_COUNT, FOR_LOBBY, VOTE_LINE } from './record.ts';
import type { Result } from './result.ts';
import { add, countMatch } from './standings.ts';

const UPDATE_MS = 250;
/** From the first vote, and from the last. */
const OPEN_TICKS = seconds(20);
const LAST_CALL_TICKS = seconds(2);
/** A vote that the ballot does not show is sent again: the host may have changed, or the chat been too busy. */
const RESEND_TICKS = seconds(1.5);
/** The simulation would start a rematch by itself in the end. This long before, the room goes to the lobby. */
const GIVE_UP_TICKS = seconds(30);

/**
 * The vote after a match. Every peer runs one, and whichever is the host just then does what the room's settings
 * show is still to do: count the match, deal the cards, enter the votes and start the next.
 */
export class Vote {
  /** Null until the first vote. */
  readonly secondsLeft = signal<number | null>(null);
  private readonly wish = signal<number | undefined>(undefined);
  private sentAtTick = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly stay: Stay,
    private readonly match: MatchView<Match>,
    private readonly result: Result,
    until: AbortSignal,
  ) {
    const timer = setInterval(() => this.update(), UPDATE_MS);
    const stopListening = stay.room.on('chat', (from, text) => this.hear(from, text));
    until.addEventListener('abort', () => {
      clearInterval(timer);
      stopListening();
    });
    this.update();
  }

  /** Undefined until the host has dealt the cards. */
  get ballot(): Ballot | undefined {
    const { ballot } = this.stay.choices.evening;
    return ballot?.match === this.match.id ? ballot : undefined;
  }

  /** A member's choice. The player's own shows before the host has entered it. */
  choiceOf({ id, isMe }: Member): number | undefined {
    return (isMe ? this.wish.value : undefined) ?? this.ballot?.votes[id];
  }

  cast(choice: number): void {
    this.wish.value = choice;
    this.sentAtTick = Number.NEGATIVE_INFINITY;
    this.update();
  }

  /** The host's: starts the card that leads, whoever would rather go to the lobby. */
  startNow(): void {
    this.close(CARD_COUNT);
  }

  private close(choiceCount: number): void {
    const { stay, ballot } = this;
    const { me } = stay.facts;
    if (!ballot || !me || !this.isMineToRun) return;
    const choice = leadingChoice(ballot, me.id, choiceCount);
    if (choice === FOR_LOBBY) {
      stay.room.returnToLobby();
      return;
    }
    const { arena, mode } = ballot.cards[choice];
    const { level, rules } = stay.choices;
    stay.publish({ level: arena ? arenaChoice(arena) : level, rules: { ...rules, mode } });
    stay.startWithTeams(ballot.newTeams ? newTeams(peopleIn(stay.facts), this.result) : undefined);
  }

  private get isMineToRun(): boolean {
    const { room } = this.stay;
    return room.isCoordinator && room.match?.id === this.match.id;
  }

  private update(): void {
    if (this.isMineToRun && !this.ballot) this.open();
    this.sendWish();
    if (this.isMineToRun) this.keepTime();
    const closesAt = this.ballot?.closesAt ?? null;
    this.secondsLeft.value =
      closesAt === null
        ? null
        : Math.max(0, Math.ceil((closesAt - this.match.confirmedTick) / TICKS_PER_SECOND));
  }

  private open(): void {
    const { stay, result } = this;
    const { choices, facts } = stay;
    const people = peopleIn(facts);
    const ballot = {
      match: this.match.id,
      cards: dealCards(choices, people.length, secureRandom),
      votes: {},
      closesAt: null,
      newTeams: isRout(result) && newTeams(people, result) !== undefined,
    };
    const table = countMatch(choices.evening.table, result, facts.members);
    stay.publish({ evening: { matches: add(choices.evening.matches, 1), table, ballot } });
  }

  private sendWish(): void {
    const { room, facts } = this.stay;
    const { confirmedTick, id } = this.match;
    const wish = this.wish.value;
    if (wish === undefined || !facts.me || this.ballot?.votes[facts.me.id] === wish) return;
    if (this.isMineToRun) this.enter(facts.me, wish);
    else if (confirmedTick - this.sentAtTick >= RESEND_TICKS && room.chat(`/vote ${id} ${wish}`))
      this.sentAtTick = confirmedTick;
  }

  private hear(from: Member, text: string): void {
    const [, matchId, choice] = VOTE_LINE.exec(text) ?? [];
    if (Number(matchId) === this.match.id && this.isMineToRun) this.enter(from, Number(choice));
  }

  private enter({ id }: Member, choice: number): void {
    const { ballot, stay } = this;
    if (!ballot || ballot.votes[id] === choice) return;
    const closesAt = ballot.closesAt ?? this.match.confirmedTick + OPEN_TICKS;
    this.amend({ ...ballot, votes: keptFor(stay.facts, { ...ballot.votes, [id]: choice }), closesAt });
  }

  private keepTime(): void {
    const { ballot, match } = this;
    const { facts, room } = this.stay;
    if (!ballot) return;
    if (ballot.closesAt === null) {
      if (match.confirmed.world.game.ticksLeft <= GIVE_UP_TICKS) room.returnToLobby();
      return;
    }
    const isAlone = facts.members.every(({ isMe, present }) => isMe || !present);
    const lastCall = match.confirmedTick + LAST_CALL_TICKS;
    if (isAlone || match.confirmedTick >= ballot.closesAt) this.close(FOR_LOBBY + 1);
    else if (lastCall < ballot.closesAt && peopleIn(facts).every(({ id }) => id in ballot.votes))
      this.amend({ ...ballot, closesAt: lastCall });
  }

  private amend(ballot: Ballot): void {
    this.stay.publish({ evening: { ...this.stay.choices.evening, ballot } });
  }
}
