import { readReplay } from '../../replay/freeze-tag/index.ts';
import { Playback } from '../../replay/freeze-tag/playback.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { EventKind } from '../../sim/events.ts';
import { seconds } from '../../sim/math/fixed.ts';
import { NONE } from '../../sim/seats.ts';
import { createFrame, seatName } from '../../view/frame.ts';
import { giveWay, SLICE_MS } from '../../view/give-way.ts';
import type { ViewSettings } from '../../view/settings.ts';
import { Playhead, type TickListener } from '../replays/playhead.ts';
import { hasClearView } from './clear-view.ts';

/** In ticks from the freeze. The run-up is at full speed, and the camera cuts from the attacker to the ice. */
const START = -seconds(1.8);
const SLOW_FROM = -seconds(0.5);
const CUT = seconds(0.15);
const END = seconds(0.9);
const SLOWEST = 0.25;
const AFTER_CUT = 0.5;

interface Freeze {
  tick: number;
  victim: number;
  /** NONE for someone who froze themselves. */
  attacker: number;
}

/** The last freeze of a match, played again from its replay in slow motion. It touches no DOM. */
export class LastFreeze {
  readonly frame = createFrame();
  readonly victim: string;
  readonly attacker: string | undefined;
  private readonly playhead: Playhead;
  /** Whom the camera follows until the cut: the attacker, unless something would hide the victim from there. */
  private readonly firstSeat: number;

  /** Undefined if the replay has no freeze, as for someone who has only just joined. */
  static async find(
    replayBytes: Uint8Array,
    level: CompiledLevel,
    view: TickListener & { settings: ViewSettings },
    until: AbortSignal,
  ): Promise<LastFreeze | undefined> {
    const playback = new Playback(readReplay(replayBytes), level);
    const { events } = playback.world;
    let last: Freeze | undefined;
    let sliceEndMs = performance.now() + SLICE_MS;
    while (!until.aborted && playback.step()) {
      for (let at = 0; at < events.count; at++) {
        const { kind, seat, other } = events.at(at);
        if (kind === EventKind.Freeze) last = { tick: playback.tick, victim: seat, attacker: other };
      }
      if (performance.now() < sliceEndMs) continue;
      await giveWay();
      sliceEndMs = performance.now() + SLICE_MS;
    }
    return last && new LastFreeze(playback, last, view);
  }

  private constructor(
    playback: Playback,
    private readonly freeze: Freeze,
    view: TickListener & { settings: ViewSettings },
  ) {
    const { frame } = this;
    const { attacker, victim } = freeze;
    playback.seek(freeze.tick + SLOW_FROM);
    const isClear =
      attacker !== NONE && hasClearView(playback, -SLOW_FROM, [attacker, victim], view.settings);
    this.firstSeat = isClear ? attacker : victim;
    playback.seek(freeze.tick + START);
    frame.camera = 'follow';
    frame.names = playback.names.map((name) => name ?? undefined);
    this.victim = seatName(frame, freeze.victim);
    this.attacker = freeze.attacker === NONE ? undefined : seatName(frame, freeze.attacker);
    this.playhead = new Playhead(playback, { tick: playback.lastTick }, view);
    this.playhead.seek(playback.tick);
  }

  get isOver(): boolean {
    return !this.playhead.isPlaying || this.playhead.tick >= this.freeze.tick + END;
  }

  /** Plays on, and brings `frame` up to date. */
  advance(elapsedMs: number): void {
    const { frame, playhead, freeze } = this;
    const at = playhead.tick - freeze.tick;
    frame.speed = playhead.speed = at < SLOW_FROM ? 1 : at < CUT ? SLOWEST : AFTER_CUT;
    frame.seat = at < CUT ? this.firstSeat : freeze.victim;
    playhead.advance(elapsedMs);
    frame.fraction = playhead.fraction;
  }
}
