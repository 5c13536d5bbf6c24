/** How many seats every world has room for, whatever the size of its teams. */
export const MAX_SEATS = 8;
/** In place of a seat, a team or an index. */
export const NONE = -1;

/**
 * Seats alternate between the teams, so the first two people to sit down are opponents. Once there is a world,
 * ask `player.team`.
 */
export function startingTeam(seat: number): number {
  return seat & 1;
}

/** The lowest seat in a set with a bit for each, or NONE. */
export function firstSeatIn(seats: number): number {
  return 31 - Math.clz32(seats & (0 - seats));
}
