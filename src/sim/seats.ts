export const MAX_SEATS = 8;
/** In place of a seat, a team or an index. */
export const NONE = -1;

/** Seats alternate between the teams, so the first two people to sit down are opponents. */
export function teamOf(seat: number): number {
  return seat & 1;
}

export function areTeammates(seat: number, other: number): boolean {
  return teamOf(seat) === teamOf(other);
}
