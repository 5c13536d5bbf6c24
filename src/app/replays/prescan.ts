import type { Playback } from '../../replay/freeze-tag/playback.ts';
import { Verifier } from '../../replay/verify.ts';
import { EventKind } from '../../sim/events.ts';

export interface Mark {
  tick: number;
  kind: 'freeze' | 'round';
  /** Who froze, or who won. NONE for a draw. */
  team: number;
}

/** Plays a replay through ahead of the viewer: to check it, to find its marks, and so that seeks are quick. */
export class Prescan {
  readonly marks: Mark[] = [];
  readonly verifier: Verifier;
  private readonly playback: Playback;

  constructor(watched: Playback) {
    this.playback = watched.fork();
    this.verifier = new Verifier(this.playback);
  }

  get tick(): number {
    return this.playback.tick;
  }

  get isDone(): boolean {
    return this.tick === this.playback.lastTick;
  }

  advance(hasTime: () => boolean): void {
    const { playback, marks } = this;
    const { events, players } = playback.world;
    while (hasTime() && playback.step()) {
      for (let at = 0; at < events.count; at++) {
        const { kind, seat, value } = events.at(at);
        if (kind === EventKind.Freeze)
          marks.push({ tick: this.tick, kind: 'freeze', team: players[seat].team });
        if (kind === EventKind.RoundEnd) marks.push({ tick: this.tick, kind: 'round', team: value });
      }
    }
  }
}
