/**
 * What differs between versions of the simulation. A world plays by one of them, so that an old replay ends as it
 * did. To fix a fault, add a switch here that is off in the released versions, and test it as `world.version.name`.
 */
export interface SimulationVersion {
  readonly number: number;
  /** How many seats it has. All the words of any further seat stay zero, and so out of the checksum. */
  readonly seats: number;
  /** A command may claim the body that its attack was aimed at. */
  readonly hitClaims: boolean;
  /** A person who takes a seat from a bot starts with no freezes or thaws. */
  readonly freshTallies: boolean;
  /** Hits, jumps and the like are counted, beside freezes and thaws. */
  readonly fullTallies: boolean;
  /** Checksums and snapshots hold each player's team. */
  readonly recordsTeams: boolean;
  /** A block that is shoved into another shoves that one too. */
  readonly chainShoves: boolean;
  /** Tallies last while their person holds the seat, leave out a stand-in's play, and are fixed when the match ends. */
  readonly personalTallies: boolean;
  /** A round does not count if it ends soon after a side's last person dropped. */
  readonly dropGrace: boolean;
  /** A jump just after standing up from a dive still has the dive's speed. */
  readonly lateHops: boolean;
}

/** In order, from version 1. A released row never changes, except to gain a switch that is off. */
export const SIMULATION_VERSIONS: readonly SimulationVersion[] = [
  {
    number: 1,
    seats: 8,
    hitClaims: false,
    freshTallies: false,
    fullTallies: false,
    recordsTeams: false,
    chainShoves: false,
    personalTallies: false,
    dropGrace: false,
    lateHops: false,
  },
  {
    number: 2,
    seats: 8,
    hitClaims: true,
    freshTallies: true,
    fullTallies: true,
    recordsTeams: true,
    chainShoves: true,
    personalTallies: false,
    dropGrace: false,
    lateHops: false,
  },
  {
    number: 3,
    seats: 8,
    hitClaims: true,
    freshTallies: true,
    fullTallies: true,
    recordsTeams: true,
    chainShoves: true,
    personalTallies: true,
    dropGrace: true,
    lateHops: true,
  },
];

/** The version that new matches play by. Replays record it, and an older release refuses a higher one. */
export const SIMULATION_VERSION = SIMULATION_VERSIONS.length;

export function simulationVersion(number = SIMULATION_VERSION): SimulationVersion {
  const version = SIMULATION_VERSIONS[number - 1];
  if (!version) throw new RangeError(`there is no simulation version ${number}`);
  return version;
}
