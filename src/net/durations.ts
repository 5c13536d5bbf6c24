// The durations that a room is built on. Most others are worked out from these, beside the code that uses them.

/** A link at full pace that has been silent this long is not relied on. Random loss does not last so long. */
export const QUIET_MS = 250;
/** A command counts if the leader has it this soon after its tick. */
export const LATE_MS = 900;
/** The longest that a room supports. It is assumed until one has been measured. */
export const MAX_ROUND_TRIP_MS = 1000;
/** A member who has been silent this long, and a round trip more, is away. A gap of 4 s fits well inside. */
export const AWAY_MS = 5000;
/** How far prediction may run ahead of confirmation. */
export const WINDOW_MS = 10_000;
/** An absent player keeps their seat for this long, and the parts of a split room stay one room. */
export const KEEP_SEAT_MS = 120_000;
/** How often a link is measured, and chores that need not follow each tick are done. */
export const UPKEEP_MS = 100;
/** How soon a message on the lossy channel is sent again, until it has its effect. */
export const REPEAT_MS = 60;

/** A link that has been silent for longer than any round trip is dark. A page that stopped for so long was paused. */
export const DARK_MS = MAX_ROUND_TRIP_MS;
/** A member whose link was closed is away after this. If it is alive, another member has reported so by then. */
export const CLOSED_TAB_MS = 3 * QUIET_MS;
/** How long a page may be silent while it loads, or a player be late, with time left before the window fills. */
export const GIVE_UP_MS = WINDOW_MS - 2 * DARK_MS;
