/** A checker found that an invariant does not hold. */
export class LabFailure extends Error {}

export const failureAt = ({ name }: { name: string }, what: string, tick: number): LabFailure =>
  new LabFailure(`${name} ${what} at tick ${tick}`);
