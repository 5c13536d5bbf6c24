import { signal } from '@preact/signals';
import { Status } from '../../sim/body.ts';
import { Phase, type World } from '../../sim/world.ts';
import type { InputState } from '../input/input-state.ts';
import type { Lesson } from '../settings/settings.ts';
import type { SettingsStore } from '../settings/store.ts';

/** A hint stays at least this long, to be read, and no longer than this if it is ignored during a round. */
const SHORTEST_MS = 3500;
const LONGEST_MS = 15_000;
const IN_ORDER = ['move', 'attack', 'slide', 'menu'] as const;

/** Chooses the first-time hint to show. Each goes for good once the player has done what it says. */
export class Hints {
  readonly lesson = signal<Lesson | undefined>(undefined);
  private taught: Lesson | undefined;
  private shownMs = 0;
  private ignoredMs = 0;
  private isDone = false;

  constructor(
    private readonly input: InputState,
    private readonly settings: SettingsStore,
  ) {}

  /** `seat` is null while the player is not playing, or would not see a hint. */
  update(world: World, seat: number | null, elapsedMs: number): void {
    const lesson = seat === null ? undefined : this.lessonFor(world, seat);
    this.lesson.value = lesson;
    if (!lesson || seat === null) return;
    if (lesson !== this.taught)
      Object.assign(this, { taught: lesson, shownMs: 0, ignoredMs: 0, isDone: false });
    this.shownMs += elapsedMs;
    if (world.game.phase === Phase.Play) this.ignoredMs += elapsedMs;
    this.isDone ||= this.isDoing(lesson, world, seat);
    if (this.isDone ? this.shownMs < SHORTEST_MS : this.ignoredMs < LONGEST_MS) return;
    this.taught = undefined;
    this.settings.change({ learned: [...this.settings.current.learned, lesson] });
  }

  private lessonFor({ players, game }: World, seat: number): Lesson | undefined {
    if (players[seat].status !== Status.Alive || game.phase > Phase.Play) return undefined;
    const { learned } = this.settings.current;
    const needsRescue = players.some(
      (other) => other.status === Status.Frozen && other.team === players[seat].team,
    );
    if (needsRescue && !learned.includes('thaw')) return 'thaw';
    const next = IN_ORDER.find((lesson) => !learned.includes(lesson));
    // Before the round there is only moving to learn, and the rest would be gone by the time it is needed.
    return game.phase === Phase.Play || next === 'move' ? next : undefined;
  }

  private isDoing(lesson: Lesson, world: World, seat: number): boolean {
    const { input } = this;
    const player = world.players[seat];
    if (lesson === 'move')
      return world.game.phase !== Phase.Countdown && (input.forward !== 0 || input.right !== 0);
    if (lesson === 'attack') return player.attackCooldown > 0;
    if (lesson === 'menu') return input.isHeld('scores');
    return lesson === 'slide' ? player.sliding !== 0 : player.thaws > 0;
  }
}
