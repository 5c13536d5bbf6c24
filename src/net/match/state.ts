// The states of one peer's part in a match, and every way from one to another.

export type MatchState =
  /** The game is being built. */
  | 'loading'
  /** The game is at tick 0, and the leader is waiting for the other players. */
  | 'awaitingStart'
  /** The match began without this peer, which has no state to run yet. */
  | 'awaitingSnapshot'
  | 'running'
  /** This peer's history is not the room's. It plays on, but confirms nothing until its snapshot comes. */
  | 'resyncing';

export type MatchEvent =
  'loadedInTime' | 'loadedLate' | 'started' | 'diverged' | 'snapshotCame' | 'wentAlone';

const TRANSITIONS: Record<MatchState, Partial<Record<MatchEvent, MatchState>>> = {
  loading: { loadedInTime: 'awaitingStart', loadedLate: 'awaitingSnapshot' },
  awaitingStart: { started: 'running', diverged: 'awaitingSnapshot' },
  awaitingSnapshot: { snapshotCame: 'running' },
  running: { diverged: 'resyncing' },
  resyncing: { snapshotCame: 'running', wentAlone: 'running' },
};

/** An event that a state does not list leaves it as it is. */
export function nextState(state: MatchState, event: MatchEvent): MatchState {
  return TRANSITIONS[state][event] ?? state;
}

/** Whether the peer has a simulation that it could go on from. */
export const hasState = (state: MatchState): boolean => isOnRoomHistory(state) || state === 'resyncing';

export const isOnRoomHistory = (state: MatchState): boolean =>
  state === 'awaitingStart' || state === 'running';

export const needsSnapshot = (state: MatchState): boolean =>
  state === 'awaitingSnapshot' || state === 'resyncing';
