/** Its `cause` is what a game threw while it was being stepped, saved or loaded. */
export class GameError extends Error {
  constructor(cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
