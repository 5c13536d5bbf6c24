import { signal } from '@preact/signals';
import type { MatchView, Member } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import { seconds, TICKS_PER_SECOND } from '../../sim/math/fixed.ts';
import { profileOf } from '../play/profile.ts';
import { peopleIn } from '../play/room-facts.ts';
import { type RoomModel, secureRandom } from '../play/room-model.ts';
import { arenaChoice } from '../play/setup.ts';
import { dealCards, leadingChoice } from './cards.ts';
import { isRout, newTeams } from './new-teams.ts';
import type { Result } from './result.ts';
import { type Ballot, CARD_COUNT, FOR_LOBBY } from './series.ts';
import { add, countMatch } from './standings.ts';

const UPDATE_MS = 250;
/** From the first vote, and from the last. */
const OPEN_TICKS = seconds(20);
const LAST_CALL_TICKS = seconds(2);
/** The simulation would start a rematch by itself in the end. This long before, the room goes to the lobby. */
const GIVE_UP_TICKS = seconds(30);

/**
 * The vote after a match. A player's choice is in their profile. Every peer runs one, and whichever is the host just
 * then does what the room's settings show is still to do: count the match, deal the cards and start the next.
 */
export class Vote {
  /** Null until the first vote. */
  readonly secondsLeft = signal<number | null>(null);

  constructor(
    private readonly model: RoomModel,
    private readonly match: MatchView<Match>,
    private readonly result: Result,
    until: AbortSignal,
  ) {
    const timer = setInterval(() => this.update(), UPDATE_MS);
    until.addEventListener('abort', () => clearInterval(timer));
    this.update();
  }

  /** Undefined until the host has dealt the cards. */
  get ballot(): Ballot | undefined {
    const { ballot } = this.model.choices.series;
    return ballot?.match === this.match.id ? ballot : undefined;
  }

  /** The choice of someone who is here, or is keeping a seat. */
  choiceOf(member: Member): number | undefined {
    const vote = member.present || member.seat !== null ? profileOf(member)?.vote : undefined;
    return vote?.match === this.match.id ? vote.choice : undefined;
  }

  /** On a split screen it is the vote of whoever pressed the button. */
  cast(choice: number): void {
    this.model.share({ vote: { match: this.match.id, choice } }, this.model.splitScreen.value?.acting);
    this.update();
  }

  /** The host's: starts the card that leads, whoever would rather go to the lobby. */
  startNow(): void {
    this.close(CARD_COUNT);
  }

  private close(choiceCount: number): void {
    const { model, ballot } = this;
    const { me, members } = model.facts;
    if (!ballot || !me || !this.isMineToRun) return;
    const choice = leadingChoice(
      members.map((member) => this.choiceOf(member)),
      this.choiceOf(me),
      choiceCount,
    );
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
      closesAt: null,
      newTeams: isRout(result) && newTeams(people, result) !== undefined,
    };
    const table = countMatch(choices.series.table, result, facts.members);
    model.publish({ series: { matches: add(choices.series.matches, 1), table, ballot } });
  }

  private keepTime(): void {
    const { ballot, match } = this;
    const { facts, room } = this.model;
    if (!ballot) return;
    const hasVoted = (member: Member) => this.choiceOf(member) !== undefined;
    if (ballot.closesAt === null && !facts.members.some(hasVoted)) {
      if (match.confirmed.world.game.ticksLeft <= GIVE_UP_TICKS) room.returnToLobby();
      return;
    }
    const isAlone = facts.members.filter(({ present }) => present).length === 1;
    const ticksLeft = peopleIn(facts).every(hasVoted) ? LAST_CALL_TICKS : OPEN_TICKS;
    const closesAt = Math.min(ballot.closesAt ?? Infinity, match.confirmedTick + ticksLeft);
    if (isAlone || match.confirmedTick >= closesAt) this.close(FOR_LOBBY + 1);
    else if (closesAt !== ballot.closesAt)
      this.model.publish({ series: { ...this.model.choices.series, ballot: { ...ballot, closesAt } } });
  }
}
