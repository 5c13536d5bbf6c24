import type { AnySimulation } from '../net/game.ts';
import { differingFields, fieldsOf } from '../net/state/saved-state.ts';

/** Of one tick. Only a state that nearly all changes on every tick has more. */
const MAX_CHANGES = 100_000;
const MAX_LISTED_FIELDS = 1000;

/** The same field of every item of a list or a Map counts as one, as in `ships[].score`. */
const patternOf = (field: string) =>
  field.replace(/\[\d+\]/g, '[]').replace(/\.get\((".*?"|[^)]*)\)/g, '.get()');

/** How much of a game the sync test's input has exercised. */
export class Coverage {
  private ticks = 0;
  private idleTicks = 0;
  private readonly seen = new Set<string>();
  private readonly changed = new Set<string>();

  get idleShare(): number {
    return this.ticks === 0 ? 0 : this.idleTicks / this.ticks;
  }

  get unchangedFields(): string[] {
    const changed = new Set([...this.changed].map(patternOf));
    const isUnchanged = (pattern: string) => !changed.has(pattern) && pattern !== '$random';
    return [...this.seen].filter(isUnchanged).slice(0, MAX_LISTED_FIELDS);
  }

  noteFields(simulation: AnySimulation): void {
    for (const field of Object.keys(fieldsOf(simulation))) this.seen.add(patternOf(field));
  }

  noteTick(before: AnySimulation, after: AnySimulation): void {
    const changes = differingFields(before, after, MAX_CHANGES, false);
    this.ticks++;
    if (changes.length === 0) this.idleTicks++;
    for (const { field } of changes)
      this.changed.add(this.changed.size < MAX_CHANGES ? field : patternOf(field));
  }
}
