import { EventKind } from '../../../sim/events.ts';
import { fishPoints } from '../../../sim/modes/fish/play.ts';
import { isYou } from '../../hud/hud-frame.ts';
import { icon } from '../../hud/widget.ts';
import { TEAMS } from '../../teams.ts';
import type { ModeView } from '../mode-view.ts';
import { FishHud } from './hud.ts';
import { FishProp } from './prop.ts';

/** A team is announced this many seconds before the fish wins it the round. */
const WARNING_SECONDS = 5;

export const fishView: ModeView = {
  goal: ({ rules }) => `Hold the fish for ${rules.fishGoalSeconds} s`,
  result(world) {
    const held = TEAMS.map((_, team) => fishPoints(world, team));
    return `Held the fish ${Math.max(...held)} s to ${Math.min(...held)} s`;
  },
  carrying: 'Keep the fish! You cannot attack',
  remark(hud, { kind, seat, value }) {
    const team = TEAMS[hud.confirmed.players[seat]?.team]?.name;
    if (kind === EventKind.FishTaken) return [isYou(hud, seat) ? 'You have' : `${team} has`, 'the fish'];
    if (kind === EventKind.FishDropped && !isYou(hud, seat)) return ['The fish is', 'loose!'];
    const isNearlyWon = value === hud.confirmed.rules.fishGoalSeconds - WARNING_SECONDS;
    return kind === EventKind.FishPoint && isNearlyWon
      ? [`${team} wins in`, `${WARNING_SECONDS} s`]
      : undefined;
  },
  news: ({ kind }) => (kind === EventKind.FishTaken ? [icon('fish'), 'took the fish'] : undefined),
  createHud: () => new FishHud(),
  createProps: () => new FishProp(),
};
