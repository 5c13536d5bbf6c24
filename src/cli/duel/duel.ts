// `stress --input duel`: each peer has the page's own timeline, camera, aimer and cues, with no renderer.

import type { LabSetup } from '../../lab/lab.ts';
import { MAX_SEATS } from '../../net/game.ts';
import type { Room } from '../../net/types.ts';
import type { Match } from '../../sim/match.ts';
import { createRules } from '../../sim/rules.ts';
import { MatchPresenter } from '../../view/match-presenter.ts';
import { isHitBy } from '../../view/timeline/cue-queue.ts';
import { freezeTagSetup, recordFreezeTag } from '../freeze-tag-lab.ts';
import { loadLevel } from '../load-level.ts';
import type { StressFlags } from '../stress/flags.ts';
import type { Subject } from '../stress/subject.ts';
import { Duellist } from './duellist.ts';
import { createRange, RANGE_RULES } from './range.ts';
import { createDuelCounts, type DuelCounts, Scorer } from './scorer.ts';

/** One peer's view of one match, and the player in front of it. */
class Screen {
  readonly view: MatchPresenter;
  readonly scorer: Scorer;
  private player: { seat: number; duellist: Duellist } | undefined;

  constructor({ world }: Match, counts: DuelCounts) {
    this.view = new MatchPresenter(world);
    this.scorer = new Scorer(counts);
  }

  draw(fraction: number): void {
    if (!this.player) return;
    const { cues } = this.view;
    this.player.duellist.watch(fraction);
    for (let cue = cues.take(); cue; cue = cues.take()) {
      if (isHitBy(cue, this.player.seat)) this.scorer.markerShown();
    }
  }

  duellistIn(seat: number, random: () => number): Duellist {
    if (this.player?.seat !== seat) this.player = { seat, duellist: new Duellist(this.view, seat, random) };
    return this.player.duellist;
  }
}

/** One run's players. `watch` must be given each room as it is made. */
function createDuel() {
  const counts = createDuelCounts();
  /** By predicted simulation, which is all that the lab tells a player of their room. */
  const screens = new WeakMap<Match, Screen>();

  function watch(room: Room<Match>): void {
    let screen: Screen | undefined;
    const reset = () => {
      if (!room.match) return;
      const { predicted, confirmed } = room.match;
      screen = screens.get(predicted) ?? new Screen(predicted, counts);
      screens.set(predicted, screen);
      screen.view.reset(predicted.world, confirmed.world);
      screen.scorer.forget();
    };
    room.on('matchStart', reset);
    room.on('snapshot', reset);
    room.on('predicted', ({ world }, _tick, resimulated) => {
      screen?.view.recordPredicted(world);
      if (!resimulated) screen?.draw(room.match?.fraction ?? 1);
    });
    room.on('confirmed', ({ world }) => {
      screen?.scorer.confirmed(screen.view.confirmed, world);
      screen?.view.recordConfirmed(world);
    });
  }

  const input: LabSetup<Match>['input'] = (seat, random) => (command, predicted, tick) => {
    const screen = screens.get(predicted);
    const target = screen?.duellistIn(seat, random).play(command, predicted, tick);
    if (target !== undefined) screen?.scorer.fired(tick, seat, target);
  };

  return { counts, watch, input };
}

/** On the range, two peers have nobody else about. On a map it is a real match, with bots in the spare seats. */
export function duelSubject({ map, name, peers, faults, claims }: StressFlags): Subject<Match> {
  const level = map === undefined ? createRange() : loadLevel(map, name);
  const seats = faults === 'chaos' ? MAX_SEATS : (peers ?? (faults === 'drop' ? 3 : 2));
  const rules = createRules({
    ...(map === undefined && RANGE_RULES),
    teamSize: Math.max(map === undefined ? 1 : 2, Math.ceil(seats / 2)),
    claimReach: claims ? undefined : 0,
  });
  return {
    prepare() {
      const { counts, watch, input } = createDuel();
      return { setup: { ...freezeTagSetup(level, rules), input }, counts, watch };
    },
    record: (room) => recordFreezeTag(room, level, rules),
  };
}
