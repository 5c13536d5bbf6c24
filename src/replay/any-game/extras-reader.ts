import { type Extras, NO_ACTIONS, type PackedPlayers } from '../../net/extras.ts';
import type { Segment } from '../format.ts';

/** Looks up the actions and the players of any tick. It is quickest going forwards. */
export class ExtrasReader {
  private readonly seated: PackedPlayers;
  private segment: Segment | undefined;
  private tick = 0;
  private players: PackedPlayers = [];

  constructor(seated: PackedPlayers) {
    this.seated = seated;
  }

  at(segment: Segment, tick: number): Extras {
    if (segment === this.segment && tick === this.tick + 1) this.takeUp(segment, tick);
    else if (segment !== this.segment || tick !== this.tick) {
      this.players = segment.reason === 'start' ? this.seated : [];
      for (const changedAt of segment.extras?.keys() ?? [])
        if (changedAt <= tick) this.takeUp(segment, changedAt);
    }
    this.segment = segment;
    this.tick = tick;
    return { actions: segment.extras?.get(tick)?.actions ?? NO_ACTIONS, players: this.players };
  }

  private takeUp({ extras }: Segment, tick: number): void {
    const changes = extras?.get(tick)?.players;
    if (changes) this.players = Object.assign([...this.players], changes);
  }
}
