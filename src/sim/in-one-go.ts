/** Runs work that is written in steps, so that a page can pause between them, to its end. */
export function inOneGo<Result>(work: Iterator<unknown, Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
