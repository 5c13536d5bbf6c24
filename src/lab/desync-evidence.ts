import { inputAt } from '../net/command-fields.ts';
import type { AnySimulation } from '../net/game.ts';
import { desyncReport } from '../net/match/desync-report.ts';
import { differenceOf } from '../net/rollback/audit.ts';
import { traceRandomCalls, withRandomCalls } from '../net/rollback/random-calls.ts';
import type { RollbackSession } from '../net/rollback/session.ts';
import type { DesyncReport } from '../net/types.ts';
import type { Page } from './page.ts';
import type { VirtualClock } from './virtual-clock.ts';

export interface DesyncEvidence {
  /** The first tick whose state differs, and its fields, if the failure was a desync. */
  readonly desync: DesyncReport<AnySimulation> | null;
  /** The commands that led to that tick, by seat and field, with null where no person played. */
  readonly commands: readonly (Record<string, number> | null)[] | null;
}

/** The confirmed state at `tick`. Of a large state only some ticks are kept, so it may have to be run up to. */
function simulationAt(session: RollbackSession<AnySimulation>, tick: number): AnySimulation | null {
  if (tick === session.confirmedTick) return session.confirmed;
  for (let from = tick; session.checksumAt(from) !== null; from--) {
    const saved = session.confirmedStateAt(from);
    if (!saved) continue;
    const simulation = session.game.createFrom(saved);
    for (; from < tick; from++) session.replay(simulation, from);
    return simulation;
  }
  return null;
}

function commandsBefore(
  { game, log }: RollbackSession<AnySimulation>,
  tick: number,
): DesyncEvidence['commands'] {
  if (tick === 0) return null;
  const { commandFields: fields, seats } = game;
  const words = game.createCommands();
  const humans = log.read(tick - 1, words);
  const commandOf = (seat: number) => inputAt(fields, words, seat * fields.length);
  return Array.from({ length: seats }, (_, seat) => (humans & (1 << seat) ? commandOf(seat) : null));
}

/** A checker ends a run before the rooms can diagnose a desync. This does it for them, from what they hold. */
export class DesyncDiagnosis<S extends AnySimulation> {
  private readonly pages: Page<S>[] = [];
  /** The page of the last event that a checker may have objected to. */
  private suspect: Page<S> | undefined;
  private suspectAtMs = -1;
  private report: DesyncReport<AnySimulation> | null = null;

  constructor(private readonly clock: VirtualClock) {}

  watch(page: Page<S>): void {
    const note = (report: DesyncReport<S> | null) => {
      this.suspect = page;
      this.suspectAtMs = this.clock.nowMs;
      this.report = report as DesyncReport<AnySimulation> | null;
    };
    this.pages.push(page);
    page.room.on('confirmed', () => note(null));
    page.room.on('desync', note);
  }

  /** Call it at the moment of the failure. */
  examine(): DesyncEvidence {
    const { suspect } = this;
    const session = this.suspectAtMs === this.clock.nowMs && suspect?.room.play?.live?.session;
    const desync = session ? (this.report ?? this.compareWithOthers(suspect, session)) : null;
    return { desync, commands: session && desync ? commandsBefore(session, desync.tick) : null };
  }

  private compareWithOthers(suspect: Page<S>, ours: RollbackSession<S>): DesyncReport<AnySimulation> | null {
    for (const { name, room } of this.pages) {
      const theirs = room.match?.id === suspect.room.match?.id && room.play?.live?.session;
      if (!theirs) continue;
      const differsAt = (tick: number) => {
        const [one, other] = [ours.checksumAt(tick), theirs.checksumAt(tick)];
        return one !== null && other !== null && one !== other;
      };
      let tick = ours.confirmedTick;
      if (!differsAt(tick)) continue;
      while (differsAt(tick - 1)) tick--;
      const [local, remote] = [simulationAt(ours, tick), simulationAt(theirs, tick)];
      if (!local || !remote) continue;
      const calls = [traceRandomCalls(ours, tick), traceRandomCalls(theirs, tick)] as const;
      const difference = withRandomCalls(differenceOf(tick, local, remote), ...calls);
      return desyncReport(difference, { local: suspect.name, remote: name });
    }
    return null;
  }
}
