import { signal } from '@preact/signals';
import type { MatchView, Member } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import { seconds, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { keptFor, peopleIn } from '../play/room-facts.ts';
import { type RoomModel, secureRandom } from '../play/room-model.ts';
import { arenaChoice } from '../play/setup.ts';
import { dealCards, leadingChoice } from './cards.ts';
import { isRout, newTeams } from './new-teams.ts';
import type { Result } from './result.ts';
import { type Ballot, CARD_COUNT, FOR_LOBBY, VOTE_LINE } from './series.ts';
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
  private readonly ownVote = signal<number | undefined>(undefined);
  private sentAtTick = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly model: RoomModel,
    private readonly match: MatchView<Match>,
    private readonly result: Result,
    until: AbortSignal,
  ) {
    const timer = setInterval(() => this.update(), UPDATE_MS);
    const stopListening = model.room.on('chat', (from, text) => this.hear(from, text));
    until.addEventListener('abort', () => {
      clearInterval(timer);
      stopListening();
    });
    this.update();
  }

  /** Undefined until the host has dealt the cards. */
  get ballot(): Ballot | undefined {
    const { ballot } = this.model.choices.series;
    return ballot?.match === this.match.id ? ballot : undefined;
  }

  /** A member's choice. The player's own shows before the host has entered it. */
  choiceOf({ id, isMe }: Member): number | undefined {
    return (isMe ? this.ownVote.value : undefined) ?? this.ballot?.votes[id];
  }

  cast(choice: number): void {
    this.ownVote.value = choice;
    this.sentAtTick = Number.NEGATIVE_INFINITY;
    this.update();
  }

  /** The host's: starts the card that leads, whoever would rather go to the lobby. */
  startNow(): void {
    this.close(CARD_COUNT);
  }

  private close(choiceCount: number): void {
    const { model, ballot } = this;
    const { me } = model.facts;
    if (!ballot || !me || !this.isMineToRun) return;
    const choice = leadingChoice(ballot, me.id, choiceCount);
    if (choice === FOR_LOBBY) {
      model.room.returnToLobby();
      return;
    }
    const { arena, mode } = ballot.cards[choice];
    const { level, rules } = model.choices;
    model.publish({ level: arena ? arenaChoice(arena) : level, rules: { ...rules, mode } });
    model.startWithTeams(ballot.newTeams ? newTeams(peopleIn(model.facts), this.result) : undefined);
  }

  private get isMineToRun(): boolean {
    const { room } = this.model;
    return room.isCoordinator && room.match?.id === this.match.id;
  }

  private update(): void {
    if (this.isMineToRun && !this.ballot) this.open();
    this.sendVote();
    if (this.isMineToRun) this.keepTime();
    const closesAt = this.ballot?.closesAt ?? null;
    this.secondsLeft.value =
      closesAt === null
        ? null
        : Math.max(0, Math.ceil((closesAt - this.match.confirmedTick) / TICKS_PER_SECOND));
  }

  private open(): void {
    const { model, result } = this;
    const { choices, facts } = model;
    const people = peopleIn(facts);
    const ballot = {
      match: this.match.id,
      cards: dealCards(choices, people.length, secureRandom),
      votes: {},
      closesAt: null,
      newTeams: isRout(result) && newTeams(people, result) !== undefined,
    };
    const table = countMatch(choices.series.table, result, facts.members);
    model.publish({ series: { matches: add(choices.series.matches, 1), table, ballot } });
  }

  private sendVote(): void {
    const { room, facts } = this.model;
    const { confirmedTick, id } = this.match;
    const ownVote = this.ownVote.value;
    if (ownVote === undefined || !facts.me || this.ballot?.votes[facts.me.id] === ownVote) return;
    if (this.isMineToRun) this.enter(facts.me, ownVote);
    else if (confirmedTick - this.sentAtTick >= RESEND_TICKS && room.chat(`/vote ${id} ${ownVote}`))
      this.sentAtTick = confirmedTick;
  }

  private hear(from: Member, text: string): void {
    const [, matchId, choice] = VOTE_LINE.exec(text) ?? [];
    if (Number(matchId) === this.match.id && this.isMineToRun) this.enter(from, Number(choice));
  }

  private enter({ id }: Member, choice: number): void {
    const { ballot, model } = this;
    if (!ballot || ballot.votes[id] === choice) return;
    const closesAt = ballot.closesAt ?? this.match.confirmedTick + OPEN_TICKS;
    this.amend({ ...ballot, votes: keptFor(model.facts, { ...ballot.votes, [id]: choice }), closesAt });
  }

  private keepTime(): void {
    const { ballot, match } = this;
    const { facts, room } = this.model;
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
    this.model.publish({ series: { ...this.model.choices.series, ballot } });
  }
}
