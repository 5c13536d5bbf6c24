/** The version that new matches play by. Replays record it, and an older release refuses a higher one. */
export const SIMULATION_VERSION: number = 3;

/**
 * What differs between versions of the simulation, each with the version that it began in. A world plays by one
 * version, so that an old replay ends as it did. To fix a fault, add a switch here that begins after the released
 * versions, and test it as `world.version.name`.
 */
const SWITCHES = {
  /** A command may claim the body that its attack was aimed at. */
  hitClaims: 2,
  /** A person who takes a seat from a bot starts with no freezes or thaws. */
  freshTallies: 2,
  /** Hits, jumps and the like are counted, beside freezes and thaws. */
  fullTallies: 2,
  /** Checksums and snapshots hold each player's team. */
  recordsTeams: 2,
  /** A block that is shoved into another shoves that one too. */
  chainShoves: 2,
  /** Tallies last while their person holds the seat, leave out a stand-in's play, and are fixed when the match ends. */
  personalTallies: 3,
  /** A round does not count if it ends soon after a side's last person dropped. */
  dropGrace: 3,
  /** A jump just after standing up from a dive still has the dive's speed. */
  lateHops: 3,
};

export interface SimulationVersion extends Readonly<Record<keyof typeof SWITCHES, boolean>> {
  readonly number: number;
  /** How many seats it has. All the words of any further seat stay zero, and so out of the checksum. */
  readonly seats: number;
}

export const SIMULATION_VERSIONS = Array.from({ length: SIMULATION_VERSION }, (_, earlier) => {
  const switches = Object.entries(SWITCHES).map(([name, since]) => [name, since <= earlier + 1]);
  return { number: earlier + 1, seats: 8, ...Object.fromEntries(switches) } as SimulationVersion;
});

export function simulationVersion(number = SIMULATION_VERSION): SimulationVersion {
  const version = SIMULATION_VERSIONS[number - 1];
  if (!version) throw new RangeError(`there is no simulation version ${number}`);
  return version;
}
