/**
 * What a room needs from a network. The browser supplies it over PeerJS and the lab under a virtual clock.
 *
 * Nothing here throws, and no callback runs before the call that caused it has returned. Retrying is the
 * room's job, except for staying registered with signalling and for claiming the code.
 */
export interface Transport {
  /** This peer's address: random, new for each page load, at most 64 characters. */
  readonly id: string;
  /**
   * Starts accepting links. Called once, before anything else. A transport may tell `onCall` who has dialled the
   * room code, before their link opens. If it never does open, the room then finds them another way in.
   */
  listen(onLink: (link: Link) => void, onCall?: (peerId: string) => void): void;
  /** Opens a link. Calls `done` exactly once, within a minute, unless the transport is closed first. */
  dial(target: DialTarget, done: (result: Link | DialFailure) => void): void;
  /**
   * Makes the room code lead to this peer, and keeps trying until `releaseCode`, through a signalling
   * outage too, with back-off. `report` hears the outcome of every attempt.
   */
  claimCode(report: (outcome: ClaimOutcome) => void): void;
  /** Links that came in through the code stay open. */
  releaseCode(): void;
  /** Closes every link and releases the code. */
  close(): void;
}

/** A peer by its id, or whoever holds the room code. */
export type DialTarget = { readonly peerId: string } | 'code';

export type DialFailure =
  /** Signalling answered that nobody has this code or id. */
  | 'not-found'
  | 'signalling-unreachable'
  /** Signalling answered that this network has tried too many codes, or holds too many connections. */
  | 'rate-limited'
  /** Signalling has the code or id, but whoever holds it said nothing: it has hung, or has just died. */
  | 'no-answer'
  /** The other peer exists, but no connection opened. */
  | 'never-opened'
  /** As `never-opened`, and no relay was configured that could have helped. */
  | 'relay-needed';

export type ClaimOutcome = 'claimed' | 'taken' | 'signalling-unreachable' | 'rate-limited';

/** Two open channels to one peer. Two peers may briefly have more than one link. */
export interface Link {
  /** The other end's own `Transport.id`, also when it was reached through the room code. */
  readonly peerId: string;
  /** It may change while the link is open. `relayed` is through TURN, or through the signalling server. */
  readonly route: 'direct' | 'relayed' | 'unknown';
  /** Reliable bytes not yet on the network. Senders hold back while this is high. */
  readonly bufferedBytes: number;
  /** Ordered and retransmitted. The link may keep `bytes`; a closed link ignores them. */
  sendReliable(bytes: Uint8Array): void;
  /** Unordered, never retransmitted, and dropped rather than queued behind a backlog. */
  sendLossy(bytes: Uint8Array): void;
  /** Hears both channels. The room sets it as soon as it is handed the link. */
  onMessage: (bytes: Uint8Array) => void;
  /** The other end closed the link, or it failed. A dead peer may never cause this. */
  onClose: () => void;
  close(): void;
}
