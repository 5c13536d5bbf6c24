import { someOf } from './text.ts';

const NAMES_SHOWN = 6;

/** Gathers what a map asks for in vain: one line for each kind of problem, however many things have it. */
export class Warnings {
  private readonly subjects = new Map<string, Map<string, number>>();

  add(problem: string, subject: string, count = 1): void {
    const counts = this.subjects.get(problem) ?? new Map<string, number>();
    this.subjects.set(problem, counts.set(subject, (counts.get(subject) ?? 0) + count));
  }

  addAll(other: Warnings): void {
    for (const [problem, counts] of other.subjects)
      for (const [subject, count] of counts) this.add(problem, subject, count);
  }

  lines(namesShown = NAMES_SHOWN): string[] {
    return [...this.subjects].map(([problem, counts]) => {
      const subjects = [...counts].map(([subject, count]) => (count > 1 ? `${subject} (${count})` : subject));
      return `${problem}: ${someOf(subjects, namesShown)}`;
    });
  }
}
